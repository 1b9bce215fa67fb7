#!/bin/sh
# Lints and type-checks the Python benchmarks and the trainer, with tools kept under target/.
set -eu
tools=target/python-tools
if [ ! -x $tools/bin/mypy ]; then
    python3 -m venv $tools
    $tools/bin/pip install --quiet ruff==0.14.0 mypy==1.18.2
fi
$tools/bin/ruff check --no-cache --line-length 100 benches build-aux po tests trainer
$tools/bin/ruff format --no-cache --line-length 100 --check benches build-aux po tests trainer
# PyTorch is not installed here, so its classes are of unknown type.
$tools/bin/mypy --strict --ignore-missing-imports --allow-subclassing-any \
    --cache-dir target/mypy benches build-aux po trainer
