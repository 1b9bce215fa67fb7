"""Batches of labelled positions from the tutor, which then plays the network's moves."""

import subprocess
from dataclasses import dataclass
from pathlib import Path

import torch
from torch import Tensor

from network import COVERED

# Of a batch of sheets, whose axes are game, sheet, layer, row and column. In axial coordinates,
# hexagons keep their neighbours only if both axes are mirrored at once.
MIRRORS = {
    "square": [[], [3], [4], [3, 4]],
    "hex": [[], [3, 4]],
    "cube": [[], [3], [4], [3, 4], [2], [2, 3], [2, 4], [2, 3, 4]],
}


@dataclass
class Lesson:
    facts: Tensor
    codes: Tensor
    odds: Tensor
    worth: Tensor


class Tutor:
    """Games on one grid. Each lesson is mirrored and turned at random."""

    def __init__(self, program: Path, grid: str, games: int, seed: int, stream: int) -> None:
        command = [str(part) for part in (program, grid, games, seed, stream)]
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.games = games
        self.shape = torch.Size(int(side) for side in self.read(3))
        self.mirrors = MIRRORS[grid.partition("-")[0]]
        self.mirror: list[int] = []
        self.turned = False

    def read(self, count: int) -> Tensor:
        assert self.process.stdout
        data = self.process.stdout.read(4 * count)
        if len(data) < 4 * count:
            raise SystemExit("The tutor has stopped.")
        return torch.frombuffer(bytearray(data), dtype=torch.float32)

    def lesson(self) -> Lesson:
        rows = self.read(self.games * (2 + 3 * self.shape.numel())).view(self.games, -1)
        self.mirror = self.mirrors[int(torch.randint(len(self.mirrors), ()))]
        self.turned = bool(torch.randint(2, ()))
        sheets = rows[:, 2:].reshape(-1, 3, *self.shape).flip(self.mirror)
        sheets = sheets.mT.contiguous() if self.turned else sheets
        # With many cells covered the exact count says little, so they pass for part of a board.
        roomy = (sheets[:, 0] == COVERED).flatten(1).sum(1) > 130
        whole = ~roomy | (torch.rand(self.games) > 0.2)
        facts = torch.cat([rows[:, :2], whole[:, None]], 1)
        return Lesson(facts, sheets[:, 0].int(), sheets[:, 1], sheets[:, 2])

    def answer(self, risk: Tensor, preference: Tensor) -> None:
        assert self.process.stdin
        sheets = torch.stack([risk, preference], 1).detach()
        sheets = (sheets.mT if self.turned else sheets).flip(self.mirror)
        self.process.stdin.write(sheets.contiguous().numpy().tobytes())
        self.process.stdin.flush()

    def close(self) -> None:
        self.process.terminate()
        self.process.communicate()
