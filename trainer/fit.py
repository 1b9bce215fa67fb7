"""Fits the weights of the solver's signs to files from its `rollouts` example. See docs/solver.md."""

import argparse
from pathlib import Path

import numpy as np

# SIGNS in engine/src/solver/signs.rs, after the five figures that the example puts first.
COLUMNS = 5 + 38
# About the mean score of a guess for each part of its safety.
OUTLOOK = 0.92
RIDGE = 100
# How noisy a rollout is, by the share of the board that is still unknown.
SHARES, NOISE = [0.3, 0.8, 0.93, 1], [0.85, 1.05, 1.25, 1.9]
TARGET = Path(__file__).parents[1] / "engine/src/solver/fitted.rs"

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("files", type=Path, nargs="+")
rows = np.concatenate([np.fromfile(file, "<f4") for file in parser.parse_args().files])
rows = rows.reshape(-1, COLUMNS).astype(float)
place, value, prospect, share, score = rows[:, :5].T
starts, position = np.flatnonzero(place == 0), np.cumsum(place == 0) - 1


# What the score misses, and the signs, each as it differs from the mean of a position's rivals.
table = np.column_stack([OUTLOOK * value / prospect - score, rows[:, 5:]])
table -= (np.add.reduceat(table, starts) / np.bincount(position)[:, None])[position]
table /= np.interp(share, SHARES, NOISE)[:, None]
missed, signs = table[:, 0], table[:, 1:]
weights = np.linalg.solve(signs.T @ signs + RIDGE * np.eye(COLUMNS - 5), signs.T @ missed)

lines = (
    " ".join(f"{weight:.5f}," for weight in weights[at : at + 8])
    for at in range(0, len(weights), 8)
)
TARGET.write_text(
    "//! The weights of the signs. `trainer/fit.py` writes this file.\n\n"
    "/// What each sign adds to a guess's score.\n"
    "#[rustfmt::skip]\n"
    "pub(super) const WEIGHTS: [f64; super::signs::SIGNS] = [\n"
    + "".join(f"    {line}\n" for line in lines)
    + "];\n"
)
print(f"Fitted to {len(rows)} guesses in {len(starts)} positions.")
