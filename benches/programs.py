"""Building the engine's measuring programs, and timing programs in CPU time."""

from __future__ import annotations

import os
import resource
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def build_example(name: str) -> Path:
    options = ["--quiet", "--release", "-p", "flagstone-engine", "--example", name]
    subprocess.run(["cargo", "build", *options], cwd=ROOT, check=True)
    return ROOT / os.environ.get("CARGO_TARGET_DIR", "target") / "release/examples" / name


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime
