#!/usr/bin/python3
"""Start-up, the Scores page and the commands, with a short history and a very long one.

    benches/history.py target/release/flagstone [RUNS]

It watches the screen with guibench.py from the public test material in ../shared, which names
the packages that it needs. The games are made up, and nearly all of one category, the worst case.
"""

import gzip
import importlib
import random
import shutil
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Any

from Xlib import XK, X
from Xlib.ext import xtest

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "shared"))
guibench: Any = importlib.import_module("guibench")

SIZES = [100, 100_000]
DATABASE = ".local/share/flagstone/history.sqlite"
BOARDS = ["square-30x16-99-random"] * 48 + ["square-16x16-40-random", "hex-30x16-99-no-guess"]
YEAR_MS = 365 * 86_400_000


def flagstone(binary: Path, home: Path, *arguments: str) -> float:
    """Runs a command, and returns how many milliseconds it took."""
    start = time.monotonic()
    environment = {"HOME": str(home), "GSETTINGS_BACKEND": "keyfile"}
    subprocess.run(
        [binary, *arguments], env=environment, cwd=home, stdout=subprocess.DEVNULL, check=True
    )
    return (time.monotonic() - start) * 1000


def fill(binary: Path, home: Path, games: int) -> None:
    """Two years of a player who gets better. The replays are a kilobyte of noise each."""
    flagstone(binary, home, "stats", "--backup", "backup.sqlite")  # creates the database
    chance, now = random.Random(1), int(time.time() * 1000)
    record = gzip.compress(chance.randbytes(1000))
    with closing(sqlite3.connect(home / DATABASE)) as database, database:
        for number in range(games):
            age, bbbv = 1 - number / games, chance.randint(120, 220)
            outcome = chance.choices(["won", "lost", "abandoned"], [30, 65, 5])[0]
            solved = bbbv if outcome == "won" else chance.randrange(bbbv)
            ms = int(solved * 400 * (1 + age * age) * chance.lognormvariate(0, 0.15))
            started, practice = now - int(age * 2 * YEAR_MS), chance.random() < 0.05
            cause = chance.choices(["mistake", "needless-guess", "bad-luck"], [2, 3, 5])[0]
            game = f"{chance.getrandbits(128):032x}"
            database.execute(
                "INSERT INTO games VALUES"
                " (?, ?, ?, ?, ?, ?, ?, ?, 12, ?, 40, 30, ?, ?, 0, 'Player', 'fresh', NULL, 3, ?)",
                (game, chance.choice(BOARDS), started, started + ms, outcome, ms, bbbv, solved)
                + (solved, practice, outcome == "won" and not practice)
                + (cause if outcome == "lost" else None,),
            )
            database.execute("INSERT INTO records VALUES (?, ?)", (game, record))


def press(desk: Any, *keys: str) -> None:
    codes = [desk.x.keysym_to_keycode(XK.string_to_keysym(key)) for key in keys]
    for event, order in ((X.KeyPress, codes), (X.KeyRelease, codes[::-1])):
        for code in order:
            xtest.fake_input(desk.x, event, code)
    desk.x.flush()


def window(desk: Any, binary: Path, home: Path) -> dict[str, float]:
    figures = {}
    with ExitStack() as stack:
        desk.move(0, 0)
        desk.settle(desk.wm, desk.board)
        start = time.monotonic()
        game = guibench.spawn(
            stack, [str(binary), "--level", "expert"], desk.env | {"HOME": str(home)}
        )
        figures["Start-up"] = (desk.settle(game, desk.board, starting=True)[0] - start) * 1000

        def paint(name: str, *keys: str) -> None:
            """From the keys to the last change on the screen."""
            before, cpu = desk.grab(desk.board), guibench.cpu_seconds(game.pid)
            start = time.monotonic()
            press(desk, *keys)
            waits = (desk.settle(game, desk.board, before) for _ in range(20))
            changes = next(filter(None, waits))
            figures[name] = (changes[-1] - start) * 1000
            figures[f"{name}, CPU time"] = (guibench.cpu_seconds(game.pid) - cpu) * 1000

        paint("Opening the statistics", "Shift_L", "F6")
        paint("Turning to the list", "Alt_L", "g")
        desk.move(guibench.SCREEN_W // 2, guibench.SCREEN_H // 2)
        desk.settle(game, desk.board)
        # The wheel turns at sixty steps a second, as far down as the short list allows.
        cpu, steps = guibench.cpu_seconds(game.pid), 60
        for _ in range(steps):
            xtest.fake_input(desk.x, X.ButtonPress, 5)
            xtest.fake_input(desk.x, X.ButtonRelease, 5)
            desk.x.flush()
            time.sleep(1 / 60)
        used = guibench.cpu_seconds(game.pid) - cpu
        figures["Scrolling, CPU time a step"] = used * 1000 / steps
    return figures


def commands(binary: Path, home: Path) -> dict[str, float]:
    other = home / "other"
    shutil.rmtree(other, ignore_errors=True)
    other.mkdir()
    return {
        "`stats --json`": flagstone(binary, home, "stats", "--json"),
        "`stats --backup`": flagstone(binary, home, "stats", "--backup", "backup.sqlite"),
        "`import` of that backup": flagstone(binary, other, "import", "../backup.sqlite"),
    }


def main() -> None:
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    binary, runs = Path(sys.argv[1]).resolve(), int(sys.argv[2]) if sys.argv[2:] else 5
    samples: dict[str, list[list[float]]] = {}
    with ExitStack() as stack:
        homes = [Path(stack.enter_context(tempfile.TemporaryDirectory())) for _ in SIZES]
        for home, games in zip(homes, SIZES, strict=True):
            fill(binary, home, games)
        desk = guibench.Desktop(stack, 860, 700)
        window(desk, binary, homes[0])  # warms the caches
        for _ in range(runs):
            for column, home in enumerate(homes):
                for name, ms in (window(desk, binary, home) | commands(binary, home)).items():
                    samples.setdefault(name, [[] for _ in SIZES])[column].append(ms)
    print(f"| Median of {runs}, in ms | {SIZES[0]:,} games | {SIZES[1]:,} games | Ratio |")
    print("|---|---|---|---|")
    for name, columns in samples.items():
        short, long = (statistics.median(column) for column in columns)
        print(f"| {name} | {short:.1f} | {long:.1f} | {long / short:.2f} |")


if __name__ == "__main__":
    main()
