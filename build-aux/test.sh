#!/usr/bin/env bash
# Runs cargo test with these arguments. Two kinds of test are marked `ignore`, and each kind runs
# too where its own need is met: those named `in_a_namespace_…` need namespaces of their own, and
# all the others read the public files in ../shared.
set -euo pipefail
cd "$(dirname "$0")/.."

[[ " $* " == *" -- "* ]] || set -- "$@" --

can_make_namespace() {
    unshare -rnm true && [ -e /proc/net/if_inet6 ]
}
NO_NAMESPACE="No network namespace with IPv6 can be made here, so its tests do not run."

if [ -d ../shared ]; then
    # ms_toollib is an outside reader of the EVF files that we write.
    export PYTHON=$PWD/target/peers/bin/python
    if ! "$PYTHON" -c 'import ms_toollib' 2>/dev/null; then
        python3 -m venv target/peers
        "$PYTHON" -m pip install --quiet ms-toollib==1.5.20
    fi
    if ! can_make_namespace; then
        echo "$NO_NAMESPACE" >&2
        set -- "$@" --skip in_a_namespace
    fi
    exec cargo test --locked "$@" --include-ignored
fi

echo "There is no ../shared, so the tests that read it are ignored." >&2
if ! can_make_namespace; then
    echo "$NO_NAMESPACE" >&2
    exec cargo test --locked "$@"
fi

# Cargo cannot run some ignored tests and report the rest as ignored, so it runs twice. The second
# run has the ignored tests that the arguments choose, less those that read ../shared.
cargo test --locked "$@" --skip in_a_namespace
cargo_arguments=()
for argument; do
    [ "$argument" != -- ] || break
    cargo_arguments+=("$argument")
done
ignored=$(cargo test --locked "${cargo_arguments[@]}" -- --ignored --list | sed -n 's/: test$//p')
grep -q in_a_namespace <<<"$ignored" || exit 0
while read -r name; do
    [[ $name == *in_a_namespace* ]] || set -- "$@" --skip "$name"
done <<<"$ignored"
exec cargo test --locked "$@" --ignored
