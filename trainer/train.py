"""Trains the network to copy the exact solver. Run it again to resume. See docs/neural.md."""

import argparse
import time
from pathlib import Path

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits as cross_entropy
from tqdm import tqdm

from export import load_model, save_curve, save_model
from muon import Muon
from network import COVERED, SHARPNESS, Network, preference, urgency
from tutor import Lesson, Tutor

# Size and games in a batch, taken in turn. Small boards have more frontier for their cost.
FLAT = [("9x9", 48), ("12x10", 32), ("14x12", 24), ("16x8", 32), ("16x16", 16)] * 2
FLAT += [("20x14", 16), ("30x16", 10)]
CUBES = [
    ("4x4x4", 48),
    ("5x5x5", 32),
    ("6x6x6", 16),
    ("7x7x7", 12),
    ("8x6x4", 16),
    ("5x5x7", 20),
] * 2
# The games start afresh at each checkpoint, so a resumed run equals an unbroken one.
ROUND = 1200
EXPORT_SECONDS = 900
WARM_UP = 100
MUON_RATE, ADAM_RATE = 0.005, 0.002


def losses(risks: list[Tensor], merit: Tensor, due: Tensor, lesson: Lesson) -> tuple[Tensor, ...]:
    """What to minimise; the odds' divergence in nats per covered cell; what a guess gives away."""
    covered = lesson.codes == COVERED
    odds = lesson.odds[covered]
    entropy = (torch.special.entr(odds) + torch.special.entr(1 - odds)).sum()
    *drafts, final = (cross_entropy(r[covered], odds, reduction="sum") - entropy for r in risks)
    stuck = covered & (lesson.worth != 0).flatten(1).any(1).view(-1, 1, 1, 1)
    is_due = lesson.worth < 0
    lateness = cross_entropy(due[stuck], is_due[stuck].float(), reduction="sum")
    guesses = lesson.worth.flatten(1).amax(1) > 0
    worth = lesson.worth[guesses].flatten(1).relu()

    def choice(liking: Tensor) -> Tensor:
        return liking.masked_fill(~covered | is_due, -1e4)[guesses].flatten(1).log_softmax(1)

    # Merit is learnt beside the exact odds, or it would learn to blur the network's own.
    ideal, liked = (SHARPNESS * worth.log()).softmax(1), choice(preference(lesson.odds, merit))
    surprise = -(ideal * liked + torch.special.entr(ideal)).sum()
    waste = (liked.exp() * (1 - worth)).sum()
    chosen = choice(preference(risks[-1].sigmoid(), merit).detach()).argmax(1, keepdim=True)
    regret = (1 - worth.gather(1, chosen)).sum()
    loss = (final + 0.05 * sum(drafts) + 0.2 * (surprise + 5 * waste + lateness)) / 32
    return loss, final / len(odds), regret / max(len(worth), 1)


class Training:
    def __init__(self, options: argparse.Namespace) -> None:
        torch.manual_seed(options.seed)
        self.options = options
        self.network = Network(options.grid)
        self.boards = CUBES if options.grid == "cube" else FLAT
        self.network.to(memory_format=torch.channels_last)
        kernels: list[Tensor] = [c.weight for b in self.network.blocks for c in (b.first, b.second)]
        self.muons = [Muon(kernels[::2]), Muon(kernels[1::2])]
        others = [p for p in self.network.parameters() if all(p is not k for k in kernels)]
        self.adam = torch.optim.Adam(others, betas=(0.9, 0.99), fused=True)
        self.step = 0
        self.curve: list[dict[str, float]] = []
        self.checkpoint = options.folder / "checkpoint.pt"
        if self.checkpoint.exists():
            state = torch.load(self.checkpoint)
            self.network.load_state_dict(state["network"])
            self.adam.load_state_dict(state["adam"])
            self.step, self.curve = state["step"], state["curve"]
            for muon, momentum in zip(self.muons, state["muon"]):
                muon.momentum = momentum
        elif options.start:
            load_model(self.network, options.start)

    def save(self) -> None:
        state = {"network": self.network.state_dict(), "adam": self.adam.state_dict()}
        progress = {
            "muon": [m.momentum for m in self.muons],
            "step": self.step,
            "curve": self.curve,
        }
        draft = self.checkpoint.with_suffix(".part")
        torch.save(state | progress, draft)
        draft.replace(self.checkpoint)

    def export(self) -> None:
        options = self.options
        tutor = Tutor(options.tutor, f"{options.grid}-{self.boards[1][0]}", 32, options.seed, 0)
        save_model(self.network, options.grid, tutor.lesson(), options.folder / options.grid)
        tutor.close()
        save_curve(self.curve, options.folder / "curve.png")

    def learn(self, tutor: Tutor) -> tuple[float, float]:
        lesson = tutor.lesson()
        with torch.autocast("cpu", enabled=self.options.bfloat16):
            risks, merit, due = self.network.logits(lesson.codes, lesson.facts)
        odds = risks[-1].detach().sigmoid()
        tutor.answer(odds, preference(odds, merit) + urgency(due))
        loss, divergence, regret = losses(risks, merit, due, lesson)
        self.network.zero_grad()
        torch.autograd.backward(loss)
        torch.nn.utils.clip_grad_norm_(self.network.parameters(), 5.0, foreach=True)
        steps, anneal = self.options.steps, self.options.anneal or self.options.steps
        pace = min(1, (self.step + 1) / WARM_UP, (steps - self.step) / anneal)
        self.adam.param_groups[0]["lr"] = ADAM_RATE * pace
        self.adam.step()
        for muon in self.muons:
            muon.step(MUON_RATE * pace)
        self.step += 1
        return divergence.item(), regret.item()

    def round(self, bar: "tqdm[None]") -> None:
        options = self.options
        torch.manual_seed(options.seed + self.step)
        tutors = {
            size: Tutor(options.tutor, f"{options.grid}-{size}", games, options.seed, self.step + i)
            for i, (size, games) in enumerate(dict(self.boards).items())
        }
        end = min(self.step + ROUND, options.steps)
        while self.step < end:
            began = time.process_time()
            turns = (self.boards * 5)[: end - self.step]
            results = torch.tensor([self.learn(tutors[size]) for size, _ in turns])
            divergence, regret = results.mean(0).tolist()
            seconds = time.process_time() - began
            point = {"divergence": divergence, "regret": regret, "seconds": seconds}
            self.curve.append({"step": self.step} | point)
            bar.set_postfix(point, refresh=False)
            bar.update(len(turns))
        for tutor in tutors.values():
            tutor.close()
        self.save()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="for the checkpoint, the model and the curve")
    parser.add_argument("--tutor", type=Path, required=True, help="the flagstone-tutor program")
    parser.add_argument("--grid", choices=["square", "hex", "cube"], default="square")
    parser.add_argument("--steps", type=int, required=True)
    parser.add_argument("--anneal", type=int, help="the last steps, over which the rate falls to 0")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--start", type=Path, help="a model, to fine-tune from")
    parser.add_argument("--bfloat16", action="store_true", help="faster, on a CPU that has it")
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    training = Training(options)
    exported = time.monotonic()
    with tqdm(total=options.steps, initial=training.step, unit="step") as bar:
        while training.step < options.steps:
            training.round(bar)
            if time.monotonic() > exported + EXPORT_SECONDS:
                training.export()
                exported = time.monotonic()
    training.export()


if __name__ == "__main__":
    main()
