#!/usr/bin/env bash
# Runs cargo test with these arguments. Some tests need the public files in ../shared, or namespaces
# of their own, and are marked `ignore`: they run too where all of that is to be had.
set -euo pipefail
cd "$(dirname "$0")/.."

[[ " $* " == *" -- "* ]] || set -- "$@" --
if [ ! -d ../shared ]; then
    echo "There is no ../shared, so some tests are ignored." >&2
elif ! unshare -rnm true || [ ! -e /proc/net/if_inet6 ]; then
    echo "No network namespace with IPv6 can be made here, so its tests are left out." >&2
    set -- "$@" --include-ignored --skip in_a_namespace
else
    set -- "$@" --include-ignored
fi

# An outside reader of the EVF files that we write.
export PYTHON=$PWD/target/peers/bin/python
if [ -d ../shared ] && ! "$PYTHON" -c 'import ms_toollib' 2>/dev/null; then
    python3 -m venv target/peers
    "$PYTHON" -m pip install --quiet ms-toollib==1.5.20
fi
exec cargo test --locked "$@"
