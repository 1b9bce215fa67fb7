"""Time Flagstone's exact probabilities beside ms_toollib's, in CPU time.

pip install ms-toollib==1.5.20
python benches/solver.py POSITIONS.jsonl

Each line has `grid`, `mines`, `position` and the expected `probabilities`. Only square
positions are used, since the peer knows no others.
"""

from __future__ import annotations

import argparse
import json
import subprocess
import time
from pathlib import Path
from typing import Any

import ms_toollib
from programs import build_example, children_seconds

COVERED = 10
REPEATS = 5
ROUNDS = 50
Case = dict[str, Any]


def time_flagstone(program: Path, cases: list[Case]) -> float:
    """Seconds for one pass, with a share of starting the process and of its JSON."""
    lines = "".join(json.dumps(case) + "\n" for case in cases)
    began = children_seconds()
    output = subprocess.check_output([str(program), str(ROUNDS)], input=lines, text=True)
    seconds = (children_seconds() - began) / ROUNDS
    for case, answer in zip(cases, map(json.loads, output.splitlines()), strict=True):
        pairs = zip(case["probabilities"], answer["probabilities"], strict=True)
        if not answer["exact"] or any(abs(a - b) > 1e-6 for a, b in pairs):
            raise SystemExit(f"wrong answer for\n{case['position']}")
    return seconds


def time_peer(case: Case) -> float:
    rows = [[COVERED if c == "#" else int(c) for c in row] for row in case["position"].split()]
    began = time.process_time()
    ms_toollib.cal_probability_onboard(rows, case["mines"])
    return time.process_time() - began


def compare(name: str, program: Path, cases: list[Case]) -> None:
    # The best of several calls leaves out the table that the peer builds on its first.
    peer = sum(min(time_peer(case) for _ in range(REPEATS)) for case in cases)
    ours = min(time_flagstone(program, cases) for _ in range(REPEATS))
    print(
        f"{name}: {len(cases)} positions, ms_toollib {peer * 1000:.1f} ms, "
        f"Flagstone {ours * 1000:.1f} ms, {peer / ours:.0f} times as fast"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description="Time exact probabilities beside ms_toollib.")
    parser.add_argument("positions", type=Path)
    lines = parser.parse_args().positions.read_text().splitlines()
    cases = [case for case in map(json.loads, lines) if case["grid"] == "square"]
    program = build_example("solver_speed")
    compare("all", program, cases)
    if expert := [case for case in cases if case["mines"] == 99]:
        compare("Expert", program, expert)


if __name__ == "__main__":
    main()
