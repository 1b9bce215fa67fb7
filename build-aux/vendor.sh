#!/bin/sh
# Puts the crates into the source archive, so that it builds offline.
set -eu
cd "$MESON_DIST_ROOT"
mkdir .cargo
cargo vendor --locked --quiet --respect-source-config >/dev/null
cat >.cargo/config.toml <<END
[source.crates-io]
replace-with = "vendored"

[source.vendored]
directory = "vendor"
END
