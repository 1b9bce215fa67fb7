"""Batches of labelled positions from the tutor, which then plays the network's moves."""

import subprocess
from dataclasses import dataclass
from pathlib import Path

import torch
from torch import Tensor


@dataclass
class Lesson:
    mines: Tensor
    codes: Tensor
    odds: Tensor
    best: Tensor


class Tutor:
    """Games on one grid. Each lesson is mirrored and turned at random."""

    def __init__(self, program: Path, grid: str, games: int, seed: int, stream: int) -> None:
        command = [str(part) for part in (program, grid, games, seed, stream)]
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.games = games
        self.height, self.width = (int(side) for side in self.read(2))
        # In axial coordinates, only a half turn gives a hex board again.
        self.square = grid.startswith("square")
        self.mirrors = [[], [2, 3], [2], [3]] if self.square else [[], [2, 3]]
        self.mirror: list[int] = []
        self.turned = False

    def read(self, count: int) -> Tensor:
        assert self.process.stdout
        data = self.process.stdout.read(4 * count)
        if len(data) < 4 * count:
            raise SystemExit("The tutor has stopped.")
        return torch.frombuffer(bytearray(data), dtype=torch.float32)

    def lesson(self) -> Lesson:
        rows = self.read(self.games * (1 + 3 * self.height * self.width)).view(self.games, -1)
        self.mirror = self.mirrors[int(torch.randint(len(self.mirrors), ()))]
        self.turned = self.square and bool(torch.randint(2, ()))
        sheets = rows[:, 1:].reshape(-1, 3, self.height, self.width).flip(self.mirror)
        sheets = sheets.mT.contiguous() if self.turned else sheets
        return Lesson(rows[:, 0], sheets[:, 0].int(), sheets[:, 1:2], sheets[:, 2:] > 0)

    def answer(self, risk: Tensor, preference: Tensor) -> None:
        assert self.process.stdin
        sheets = torch.cat([risk, preference], 1).detach()
        sheets = (sheets.mT if self.turned else sheets).flip(self.mirror)
        self.process.stdin.write(sheets.contiguous().numpy().tobytes())
        self.process.stdin.flush()

    def close(self) -> None:
        self.process.terminate()
        self.process.communicate()
