#!/bin/sh
# Meson's way into cargo: cargo.sh SOURCE_DIR TARGET_DIR PROFILE OUTPUT CARGO
set -eu
target=${CARGO_TARGET_DIR:-$2}
# From the source folder, where a source archive has the settings that keep cargo offline.
(cd "$1" && "$5" build --locked --target-dir "$target" --profile "$3")
case $3 in dev) folder=debug ;; *) folder=$3 ;; esac
cp "$target/$folder/flagstone" "$4"
