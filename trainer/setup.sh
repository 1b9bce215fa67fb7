#!/bin/sh
# Installs the trainer's Python packages under target/, unless they are there already.
set -eu
cd "$(dirname "$0")/.."
if ! cmp -s trainer/requirements.txt target/trainer/requirements.txt; then
    echo "Installing PyTorch, which takes some gigabytes" >&2
    python3 -m venv target/trainer
    target/trainer/bin/pip install --quiet --requirement trainer/requirements.txt
    cp trainer/requirements.txt target/trainer/
fi
