#!/usr/bin/python3
"""Times every command, library call and page on a small and a large input, the worst first.

    cargo build --release && benches/everything.py target/release/flagstone [SEED]

The inputs are made from the seed, which is new in each run unless it is given, so that nothing can
be tuned to them. Pages are watched with guibench.py from the public test material in ../shared.
"""

import json
import random
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import history
from history import guibench
from programs import ROOT, children_seconds

# A command is stopped after so many seconds, and shown as having taken them.
LIMIT_S = 30
Timing = tuple[str, str, float]


@dataclass
class Size:
    name: str
    # The options for a board that is played to its end, and for one that only has to be made.
    played: str
    made: str
    # How many games the history has.
    games: int


SIZES = [
    Size("small", "--level expert", "--level expert", 100),
    Size("large", "--size 200x200 --mines 5000", "--size 1000x1000 --mines 150000", 100_000),
]
COMMANDS = [
    "generate {made}",
    "generate {made} --no-guess",
    "generate {played} --logic hard",
    "generate {made} --bbbv 2-3",
    "generate {played} --no-guess --bbbv 2-3",
    "generate {played} --logic hard --bbbv 2-3",
    "autoplay --games 1 {played}",
    "autoplay --games 1 {played} --no-guess",
    "autoplay --games 1 {played} --forgiving",
    "autoplay --games 1 {played} --strict",
    "autoplay --games 1 {played} --player neural",
    "autoplay --games 1 {played} --player efficient",
    "play {made} --strict --quiet <guesses.txt",
    "play --board board.txt --quiet <moves.txt",
    "solve position.txt",
    "solve position.txt --explain",
    "solve position.txt --player neural",
    "solve position.txt --player efficient",
    "convert position.txt copy.txt",
    "convert game.json game.evf",
    "inspect game.json",
    "inspect game.json --clicks",
    "review game.json",
    "import game.json",
    "export {game} --output exported.json",
    "race ghost game.json --plain <quit.txt",
    "drill --count 10 --json",
    "puzzles",
    "scores",
    "stats",
    "stats --json",
    "stats --backup backup.sqlite",
    "coach",
]
PAGES = {
    # Its first visit has every game of the history studied, in the background and only once.
    "Studying a history that has no studies": ["F1"],
    "The path": ["F1"],
    "Scores": ["F6"],
    "Overview": ["Shift_L", "F6"],
    "Daily": ["Control_L", "d"],
    "Race": ["Control_L", "r"],
    "Analysis board": ["F8"],
    "Preferences": ["Control_L", "comma"],
    "Shortcuts": ["Control_L", "Shift_L", "slash"],
}


class Home:
    """A folder with a history and the files that the commands read."""

    def __init__(self, binary: Path, folder: Path, size: Size, seed: int) -> None:
        self.binary, self.folder, self.size, self.seed = binary, folder, size, seed
        chance = random.Random(seed)
        (folder / "position.txt").write_text(half_open(self.rows(size.made), chance))
        rows = self.rows(size.played)
        (folder / "board.txt").write_text("\n".join(rows))
        safe = [(y, x) for y, row in enumerate(rows, 1) for x, c in enumerate(row, 1) if c != "*"]
        (folder / "moves.txt").write_text("".join(f"{y} {x}\n" for y, x in safe))
        (folder / "guesses.txt").write_text("8 15\n1 1\n16 30\n1 30\n")
        (folder / "quit.txt").write_text("quit\n")
        self.run("play --board board.txt --quiet <moves.txt")
        self.game = json.loads(self.run("stats --json").splitlines()[0])["game"]
        self.run(f"export {self.game} --output game.json")
        history.fill(binary, folder, size.games)

    def rows(self, options: str) -> list[str]:
        return self.run(f"generate {options} --seed {self.seed}").split()

    def run(self, line: str) -> str:
        """What a command prints. After `<` comes a file for its input."""
        arguments, _, source = line.partition(" <")
        done = subprocess.run(
            [self.binary, *arguments.split()],
            input=(self.folder / source).read_text() if source else "",
            env={"HOME": str(self.folder), "GSETTINGS_BACKEND": "keyfile", "LANG": "C.UTF-8"},
            cwd=self.folder,
            capture_output=True,
            text=True,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_CPU, (LIMIT_S, LIMIT_S)),
        )
        if done.returncode > 0 and "--bbbv" not in line:
            print(f"{line}: {done.stderr.splitlines()[-1]}", file=sys.stderr)
        return done.stdout


def half_open(rows: list[str], chance: random.Random) -> str:
    """A board's position with its left half cleared, up to a ragged edge."""
    lines = []
    for y, row in enumerate(rows):
        edge = len(row) // 2 + chance.randint(-1, 1)
        near = rows[max(y - 1, 0) : y + 2]
        cells = [
            "#" if c == "*" else str(sum(line[max(x - 1, 0) : x + 2].count("*") for line in near))
            for x, c in enumerate(row[:edge])
        ]
        lines.append("".join(cells).ljust(len(row), "#"))
    return "\n".join(lines)


def commands(home: Home) -> Iterator[Timing]:
    seed = f" --seed {home.seed}"
    for command in COMMANDS:
        size = home.size
        line = command.format(played=size.played + seed, made=size.made + seed, game=home.game)
        began = children_seconds()
        home.run(line)
        name = command.format(played="BOARD", made="BOARD", game="ID")
        yield f"`{name}`", size.name, (children_seconds() - began) * 1000


def calls(seed: int) -> Iterator[Timing]:
    example = ["--quiet", "--release", "-p", "flagstone-coach", "--example", "calls", str(seed)]
    for line in subprocess.check_output(["cargo", "run", *example], cwd=ROOT).splitlines():
        name, size, ms = line.decode().split("\t")
        yield f"`{name}`", size, float(ms)


def pages(desk: Any, home: Home) -> Iterator[Timing]:
    """The CPU time from a page's key, or from starting with a file, until the window is still."""
    environment = desk.env | {"HOME": str(home.folder)}
    for name, file in [("A replay", "game.json"), ("A position", "position.txt")]:
        with ExitStack() as stack:
            game = guibench.spawn(stack, [str(home.binary), file], environment)
            # A replay would play on.
            time.sleep(1)
            desk.settle(game, (0, 0, 1, 1))
            yield f"{name}, with start-up", home.size.name, guibench.cpu_seconds(game.pid) * 1000
    with ExitStack() as stack:
        game = guibench.spawn(stack, [str(home.binary), *home.size.made.split()], environment)
        desk.settle(game, desk.board, starting=True)
        yield "Start-up", home.size.name, guibench.cpu_seconds(game.pid) * 1000
        for name, keys in PAGES.items():
            cpu = guibench.cpu_seconds(game.pid)
            history.press(desk, *keys)
            desk.settle(game, desk.board)
            yield name, home.size.name, (guibench.cpu_seconds(game.pid) - cpu) * 1000
            history.press(desk, "Escape")
            desk.settle(game, desk.board)


def main() -> None:
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    binary = Path(sys.argv[1]).resolve()
    seed = int(sys.argv[2]) if sys.argv[2:] else random.randrange(10**9)
    timings = list(calls(seed))
    with ExitStack() as stack:
        desk = guibench.Desktop(stack, 860, 700)
        for size in SIZES:
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
            home = Home(binary, folder, size, seed)
            timings += [*pages(desk, home), *commands(home)]
    table: dict[str, dict[str, float]] = {}
    for name, size_name, ms in timings:
        table.setdefault(name, {})[size_name] = ms
    print(f"| CPU time in ms, with seed {seed} | Small | Large |\n|---|--:|--:|")
    for name, row in sorted(table.items(), key=lambda item: -max(item[1].values())):
        print(f"| {name} | {row['small']:,.1f} | {row['large']:,.0f} |")


if __name__ == "__main__":
    main()
