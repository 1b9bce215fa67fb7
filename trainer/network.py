"""The network: residual convolutions, with a tally of its own beliefs between them."""

from dataclasses import dataclass

import torch
from torch import Tensor, nn

from space import Space

CHANNELS = 32
BLOCKS = {"square": 8, "hex": 8, "cube": 6}
# The codes of neural/src/plane.rs. Numbers follow from ZERO.
OFF_BOARD, COVERED, MARKED, ZERO = range(4)
# A preference is this many times the logarithm of what a guess is worth.
SHARPNESS = 50


def code_planes() -> Tensor:
    """For each code: one-hot up to an 8, whether it is on the board and open, and its number."""
    codes = torch.arange(ZERO + 27)
    extra = [codes != OFF_BOARD, codes >= ZERO, (codes - ZERO).clamp(min=0) / 2]
    return torch.cat([torch.eye(len(codes))[:, 1 : ZERO + 9], torch.stack(extra, 1)], 1)


def in_float32() -> torch.autocast:
    """Sums over a board need more digits than bfloat16 has."""
    return torch.autocast("cpu", enabled=False)


@dataclass
class Board:
    covered: Tensor
    opened: Tensor
    # Each number less the marks around it, and the mine count less all marks.
    wanted: Tensor
    left: Tensor
    # 0 for a part of a board, whose mine count is only a share.
    whole: Tensor


class Block(nn.Module):
    def __init__(self, grid: str) -> None:
        super().__init__()
        self.first = nn.Conv2d(CHANNELS, CHANNELS, 3, padding=1)
        kernel = (3, 1) if grid == "cube" else (3, 3)
        self.second = nn.Conv2d(CHANNELS, CHANNELS, kernel, padding=1, bias=False)

    def forward(self, features: Tensor, space: Space) -> Tensor:
        seen = self.first(features).relu_()
        if space.grid == "cube":
            return space.across(self.second.weight, seen) + features
        change: Tensor = self.second(seen)
        return change.add_(features)


class Tally(nn.Module):
    """Drafts the odds, and tells every cell how far their sums are from the counts in view.

    No kernel could see that of the mine count, which ties together cells at any distance.
    """

    def __init__(self) -> None:
        super().__init__()
        self.draft = nn.Conv2d(CHANNELS, 1, 1)
        self.far = nn.Linear(4, CHANNELS, bias=False)
        self.near = nn.Conv2d(4, CHANNELS, 1, bias=False)

    def forward(self, features: Tensor, board: Board, space: Space) -> tuple[Tensor, Tensor]:
        draft = self.draft(features).float() * 3
        with in_float32():
            odds = draft.sigmoid() * board.covered
            spread = odds * (1 - odds)
            gap, doubt = board.left - space.total(odds), space.total(spread) + 0.5
            # Squashed, so that they stay in range on boards larger than any in training.
            news = [gap / doubt, gap / doubt.sqrt() / 2, 1 / doubt.sqrt(), 2 / (board.left + 1)]
            far = (torch.cat(news, 1).tanh() * board.whole).view(-1, len(news))
            gap = (board.wanted - space.around(odds)) * board.opened
            pull = (gap / (space.around(spread) + 0.1)).tanh() * 2
            near = torch.cat([gap * 2, pull, space.around(pull) * board.covered, odds], 1)
        return features + (self.near(near) + self.far(far).view(-1, CHANNELS, 1, 1)), draft


class Network(nn.Module):
    """Takes codes by game, layer, row and column, and three facts of each game: its mines,
    whether it is untouched with an opening promised, and whether it is a whole board."""

    def __init__(self, grid: str) -> None:
        super().__init__()
        self.grid = grid
        self.planes = nn.Buffer(code_planes(), persistent=False)
        self.stem = nn.Conv2d(self.planes.shape[1] + 6, CHANNELS, 3, padding=1)
        self.blocks = nn.ModuleList(Block(grid) for _ in range(BLOCKS[grid]))
        self.tallies = nn.ModuleList(Tally() for _ in range(BLOCKS[grid] - 1))
        self.head = nn.Sequential(
            nn.Conv2d(CHANNELS, CHANNELS, 1), nn.ReLU(inplace=True), nn.Conv2d(CHANNELS, 3, 1)
        )

    def read(self, codes: Tensor, facts: Tensor, space: Space) -> tuple[Tensor, Board]:
        planes = nn.functional.embedding(codes.flatten(0, 1), self.planes).permute(0, 3, 1, 2)
        if space.games > 1:
            facts = facts.repeat_interleave(codes.shape[1], 0)
        mines, promised, whole = (facts[:, at].view(-1, 1, 1, 1) for at in range(3))
        covered, marked = planes[:, :1], planes[:, 1:2]
        opened, number = planes[:, -2:-1], planes[:, -1:] * 2
        left = (mines - space.total(marked)).relu()
        density = (left + 0.02) / (torch.maximum(space.total(covered), left) + 0.04)
        prior = (density / (1 - density)).log().clamp(-6, 6)
        wanted, room = (number - space.around(marked)) * opened, space.around(covered) * opened
        more = [covered * density * 2, covered * prior / 2, covered * promised]
        more += [wanted / 2, room / 4, wanted / (room + 0.01)]
        return torch.cat([planes, *more], 1), Board(covered, opened, wanted, left, whole)

    def logits(self, codes: Tensor, facts: Tensor) -> tuple[list[Tensor], Tensor, Tensor]:
        """Each block's log-odds of a mine; each cell's merit as a guess, safety aside; and the
        log-odds that it is due, as part of a 50/50 that nothing can decide."""
        space = Space(self.grid, codes.shape[0])
        with in_float32():
            planes, board = self.read(codes, facts, space)
        if self.training:
            planes = planes.contiguous(memory_format=torch.channels_last)
        first, *others = self.blocks
        features, risks = first(self.stem(planes), space), []
        for tally, block in zip(self.tallies, others):
            features, draft = tally(features, board, space)
            features = block(features, space)
            risks.append(draft)
        with in_float32():
            out = self.head(features.float())
        risks.append(out[:, :1] * 3)
        merit, due = out[:, 1:2].reshape(codes.shape), out[:, 2:].reshape(codes.shape) * 3
        return [risk.reshape(codes.shape) for risk in risks], merit, due

    def forward(self, codes: Tensor, facts: Tensor) -> Tensor:
        """What the game gets for one board: a sheet of log-odds, and one of preferences."""
        risks, merit, due = self.logits(codes, facts)
        return torch.cat([risks[-1], preference(risks[-1].sigmoid(), merit) + urgency(due)])


def preference(odds: Tensor, merit: Tensor) -> Tensor:
    """The safest cell is the default, so the merit has only the exceptions to learn."""
    return merit + SHARPNESS * (1.001 - odds).log()


def urgency(due: Tensor) -> Tensor:
    """A 50/50 taken early gains little, and one taken needlessly loses much. This outweighs its
    risk only when the network is about 97% sure."""
    return 2 * SHARPNESS * (2 * due - 8).sigmoid()
