#!/usr/bin/python3
"""The time and memory of importing a competitive player's archive, beside gzip on the same files.

    benches/archive.py target/release/flagstone [FOLDER]

The archive is made up: 8,085 won AVF replays of 239 MB, half of them on 8×8, under ten names. It
is kept in FOLDER if that is given.
"""

import os
import random
import struct
import subprocess
import sys
import tempfile
import time
from pathlib import Path

GAMES = 8085
# The level's code, width, height, mines, and a game's usual length in hundredths of a second.
LEVELS = [(3, 8, 8, 10, 500)] * 2 + [(4, 16, 16, 40, 3500), (5, 30, 16, 99, 10_150)]
NAMES = ["Ann", "ann", "ANN", "Ann Lee", "Ann  Lee", "A. Lee", "Lee", "Ann L", "AnnLee", "ann lee"]
MOVE, PRESS, RELEASE = 1, 3, 5


def event(code: int, x: int, y: int, hundredths: int) -> bytes:
    second, rest = divmod(hundredths + 100, 100)
    return bytes([code, x >> 8, second & 255, x & 255, rest, y >> 8, second >> 8, y & 255])


def clicks(width: int, height: int, mines: set[int]) -> list[int]:
    """The cells that a player opens who goes by columns."""

    def around(cell: int) -> list[int]:
        y, x = divmod(cell, width)
        rows, columns = (
            range(max(at - 1, 0), min(at + 2, n)) for at, n in [(y, height), (x, width)]
        )
        return [row * width + column for row in rows for column in columns]

    done, clicked = set(mines), []
    for first in sorted(range(width * height), key=lambda cell: cell % width):
        pending = [] if first in done else [first]
        clicked += pending
        while pending:
            done.add(cell := pending.pop())
            if mines.isdisjoint(around(cell)):
                pending += set(around(cell)) - done
    return clicked


def replay(number: int, chance: random.Random) -> bytes:
    level, width, height, count, usual = LEVELS[number % len(LEVELS)]
    mines = set(chance.sample(range(width * height), count))
    cells = clicks(width, height, mines)
    length = usual * (1.25 - 0.5 * number / GAMES) * chance.lognormvariate(0, 0.1)
    day = time.strftime("%d.%m.%Y.%H:%M:%S", time.gmtime(1_300_000_000 + number * 40_000))
    file = bytearray(struct.pack("5xB", level))
    file += bytes(at + 1 for mine in mines for at in divmod(mine, width))
    file += f"\0\0[{level - 3}|{day}|]".encode()
    now, x, y = 0, 0, 0
    for turn, cell in enumerate(cells):
        to_x, to_y = (16 * at + chance.randrange(16) for at in (cell % width, cell // width))
        for left in range(round(length * turn / len(cells)) - now, 0, -1):
            jitter = chance.getrandbits(2)
            x, y = x + (to_x - x) // left + (jitter & 1), y + (to_y - y) // left + (jitter >> 1)
            file += event(MOVE, x, y, now := now + 1)
        x, y = to_x, to_y
        file += event(PRESS, x, y, now) + event(RELEASE, x, y, now)
    return bytes(file) + bytes(8) + f"\r{chance.choice(NAMES)}\rMinesweeper Arbiter 0.52.3".encode()


def measure(command: list[str], home: Path) -> tuple[float, float]:
    """Its seconds, and its peak memory in MB."""
    start = time.monotonic()
    environment = {"HOME": str(home), "GSETTINGS_BACKEND": "keyfile", "PATH": os.defpath}
    process = subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, command
    return time.monotonic() - start, usage.ru_maxrss * 1024 / 1e6


def main(binary: str, home: Path, archive: Path) -> None:
    chance = random.Random(1)
    for number in range(0 if archive.exists() else GAMES):
        path = archive / str(number // 800) / str(number % len(LEVELS)) / f"{number}.avf"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(replay(number, chance))
    print(f"{sum(path.stat().st_size for path in archive.rglob('*.avf')) / 1e6:.0f} MB")
    gzip, _ = measure(["tar", "czf", str(home / "archive.tgz"), "-C", str(archive), "."], home)
    for name in ["Import", "Again"]:
        seconds, memory = measure([binary, "import", "--mine", str(archive)], home)
        print(f"{name}: {seconds:.1f} s, {seconds / gzip:.2f} of tar czf's; {memory:.0f} MB")
    print(f"History: {sum(it.stat().st_size for it in home.rglob('history.*')) / 1e6:.0f} MB")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(sys.argv[1], Path(folder), Path(*sys.argv[2:3] or [folder, "archive"]))
