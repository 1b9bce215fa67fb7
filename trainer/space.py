"""Which cells of a batch touch, and which are on one board."""

from dataclasses import dataclass
from functools import cache

import torch
from torch import Tensor
from torch.nn.functional import conv2d


@dataclass(frozen=True)
class Space:
    """A batch of pictures, in which the layers of each cube follow one another."""

    grid: str
    games: int

    def total(self, values: Tensor) -> Tensor:
        """The sum over each board."""
        sums = values.sum((2, 3), keepdim=True)
        if self.grid != "cube":
            return sums
        sums = sums.view(self.games, -1)
        return (sums.sum(1, keepdim=True) + 0 * sums).view(-1, 1, 1, 1)

    def across(self, kernel: Tensor, values: Tensor) -> Tensor:
        """A convolution through the layers. The game's runtime has none in three dimensions."""
        _, channels, height, width = values.shape
        stacked = values.reshape(self.games, -1, channels, height * width).transpose(1, 2)
        mixed = conv2d(stacked, kernel, padding=(1, 0))
        return mixed.transpose(1, 2).reshape(-1, channels, height, width)

    def around(self, values: Tensor) -> Tensor:
        """The sum over each cell and those that touch it."""
        if self.games > 1:
            # The same sums, and far quicker to differentiate.
            cells = values.reshape(self.games, -1)
            return (cells @ touching(self.grid, cells.shape[1], values.shape[2:])).view_as(values)
        corner = float(self.grid != "hex")
        kernel = torch.tensor([[[[corner, 1, 1], [1, 1, 1], [1, 1, corner]]]])
        sums = conv2d(values, kernel, padding=1)
        return self.across(torch.ones(1, 1, 3, 1), sums) if self.grid == "cube" else sums


@cache
def touching(grid: str, cells: int, picture: torch.Size) -> Tensor:
    rows = (Space(grid, 1).around(row.view(-1, 1, *picture)) for row in torch.eye(cells))
    return torch.stack([row.flatten() for row in rows])
