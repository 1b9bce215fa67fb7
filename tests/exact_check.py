"""Checks the JSON lines of `flagstone drill` or `generate` against an independent solver.

Its arguments are the folder of `exact.py` and, for boards, their difficulty. It prints how many
lines passed.
"""

import json
import sys

sys.path.insert(0, sys.argv[1])
import exact  # noqa: E402


def check_drill(line):
    odds = exact.exact_probabilities(line["grid"], line["position"], line["mines"])
    cells = "".join(line["position"].split())
    covered = [cell for cell, tile in enumerate(cells) if tile == "#"]
    lowest = min(odds[cell] for cell in covered)
    assert line["answer"] == [cell for cell in covered if odds[cell] == 0], line
    assert (lowest > 0) == (line["pattern"] == "guess"), line
    if lowest > 0:
        assert line["safest"] == [cell for cell in covered if odds[cell] == lowest], line


def difficulty(grid, board, start):
    """For a player who sees, at each hard spot, all that can be proven there."""
    shape, cells = exact.parse(board, "*.")
    around = exact.neighbours(grid, shape)
    mines = {cell for cell, tile in enumerate(cells) if tile == "*"}
    opened, found, pairs, spots = {start}, set(), False, 0
    while len(opened) + len(mines) < len(cells) and found != mines:
        clues = {frozenset(around[cell]) - opened - found for cell in opened} - {frozenset()}
        decided = {cell for clue in clues if len(clue & mines) in (0, len(clue)) for cell in clue}
        if not decided:
            pairs = True
            for high in clues:
                for low in clues:
                    if high & low and len(high & mines) - len(low & mines) == len(high - low):
                        decided |= high ^ low
        if not decided:
            spots += 1
            odds = exact.exact_probabilities(grid, exact.view(grid, board, opened), len(mines))
            decided = {cell for cell, risk in enumerate(odds) if risk in (0, 1)} - opened - found
            assert decided, "it needs a guess"
        opened |= decided - mines
        found |= decided & mines
    return "evil" if spots > 2 else "hard" if spots else "medium" if pairs else "easy"


lines = [json.loads(text) for text in sys.stdin]
for line in lines:
    if "answer" in line:
        check_drill(line)
    else:
        assert difficulty(line["grid"], line["board"], line["start"]) == sys.argv[2], line
print(len(lines))
