"""The network: residual convolutions, with a tally of the mines between the stages."""

import torch
from torch import Tensor, nn

CHANNELS = 32
STAGES = (2, 2, 2)
# The codes of neural/src/sheet.rs. Numbers follow from ZERO.
OFF_BOARD, COVERED, MARKED, ZERO = range(4)


def code_planes() -> Tensor:
    """For each code: one-hot, then whether it is on the board and open, and its number."""
    codes = torch.arange(ZERO + 9)
    extra = [codes != OFF_BOARD, codes >= ZERO, (codes - ZERO).clamp(min=0) / 2]
    return torch.cat([torch.eye(len(codes))[:, 1:], torch.stack(extra, 1)], 1)


def total(values: Tensor) -> Tensor:
    return values.sum((2, 3), keepdim=True)


class Block(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.first = nn.Conv2d(CHANNELS, CHANNELS, 3, padding=1)
        self.second = nn.Conv2d(CHANNELS, CHANNELS, 3, padding=1, bias=False)

    def forward(self, features: Tensor) -> Tensor:
        change: Tensor = self.second(self.first(features).relu_())
        return change.add_(features)


class Tally(nn.Module):
    """Drafts the odds, and tells every cell how far their sum is from the mines that are left.

    No kernel could see that: the mine count ties together cells at any distance.
    """

    def __init__(self) -> None:
        super().__init__()
        self.draft = nn.Conv2d(CHANNELS, 1, 1)
        self.tell = nn.Conv2d(4, CHANNELS, 1, bias=False)

    def forward(self, features: Tensor, covered: Tensor, left: Tensor) -> tuple[Tensor, Tensor]:
        draft = self.draft(features)
        odds = draft.sigmoid() * covered
        gap, doubt = left - total(odds), total(odds * (1 - odds)) + 0.5
        # Squashed, so that they stay in range on boards larger than any in training.
        news = [gap / doubt, gap / doubt.sqrt() / 2, 1 / doubt.sqrt(), 2 / (left + 1)]
        return features + self.tell(torch.cat(news, 1).tanh()), draft


class Network(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.planes = nn.Buffer(code_planes(), persistent=False)
        self.stem = nn.Conv2d(self.planes.shape[1] + 2, CHANNELS, 3, padding=1)
        self.stages = nn.ModuleList(nn.Sequential(*(Block() for _ in range(n))) for n in STAGES)
        self.tallies = nn.ModuleList(Tally() for _ in STAGES[1:])
        self.head = nn.Sequential(
            nn.Conv2d(CHANNELS, CHANNELS, 1), nn.ReLU(inplace=True), nn.Conv2d(CHANNELS, 2, 1)
        )

    def logits(self, codes: Tensor, mines: Tensor) -> tuple[list[Tensor], Tensor]:
        """Each stage's log-odds of a mine, and the preference for each cell as the next move."""
        planes = nn.functional.embedding(codes, self.planes).permute(0, 3, 1, 2)
        covered, marked = planes[:, :1], planes[:, 1:2]
        left = (mines.view(-1, 1, 1, 1) - total(marked)).relu()
        density = (left + 0.02) / (torch.maximum(total(covered), left) + 0.04)
        prior = (density / (1 - density)).log().clamp(-6, 6)
        planes = torch.cat([planes, covered * density * 2, covered * prior / 2], 1)
        if self.training:
            planes = planes.contiguous(memory_format=torch.channels_last)
        features = self.stages[0](self.stem(planes))
        drafts = []
        for tally, stage in zip(self.tallies, list(self.stages)[1:]):
            features, draft = tally(features, covered, left)
            features = stage(features)
            drafts.append(draft)
        out = self.head(features)
        risk = out[:, :1] * 3
        # The safest cell is the default, so the second head has only the exceptions to learn.
        return [*drafts, risk], out[:, 1:] * 3 - 2 * risk.detach()

    def forward(self, codes: Tensor, mines: Tensor) -> Tensor:
        """What the game gets: the log-odds of a mine and the preference, as two channels."""
        risks, preference = self.logits(codes, mines)
        return torch.cat([risks[-1], preference], 1)
