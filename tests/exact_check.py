"""Checks the JSON lines of `flagstone drill` or `generate` against an independent solver.

Its arguments are the folder of `exact.py` and, for boards, their difficulty. It prints how many
lines passed.
"""

import json
import math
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


def fill(counts, cells, is_mine):
    """The mines of some layout in which `cells` are as given, and each set has its count.

    Sets of cells are bit masks.
    """
    mined, safe = (cells, 0) if is_mine else (0, cells)
    known = None
    while known != (known := mined | safe):
        for clue, count in counts:
            rest, count = clue & ~(mined | safe), count - (clue & mined).bit_count()
            if not 0 <= count <= rest.bit_count():
                return None
            safe |= rest if count == 0 else 0
            mined |= rest if count == rest.bit_count() else 0
    counts = [
        (it & ~known, count - (it & mined).bit_count()) for it, count in counts if it & ~known
    ]
    if not counts:
        return mined
    clue, _ = min(counts, key=lambda it: math.comb(it[0].bit_count(), it[1]))
    layouts = (fill(counts, clue & -clue, is_mine) for is_mine in (True, False))
    return next((mined | layout for layout in layouts if layout is not None), None)


def by_search(clues, mines, cells):
    """The cells that no layout has otherwise, for a cube that is too wide to be counted."""
    counts = [(sum(1 << cell for cell in clue), len(clue & mines)) for clue in clues]
    true, varied = sum(1 << cell for cell in mines), 0
    for cell in cells:
        other = None if varied >> cell & 1 else fill(counts, 1 << cell, cell not in mines)
        varied |= 0 if other is None else other ^ true
    return {cell for cell in cells if not varied >> cell & 1}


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
            left = set(range(len(cells))) - opened - found
            try:
                odds = exact.exact_probabilities(grid, exact.view(grid, board, opened), len(mines))
                decided = {cell for cell in left if odds[cell] in (0, 1)}
            except exact.TooComplexError:
                decided = by_search([*clues, frozenset(left)], mines & left, left)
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
