#!/usr/bin/python3
"""Whether the board is sharp under Wayland at fractional scales, and on a second monitor.

A board of 24 px cells at 150% must have the very pixels of one of 36 px cells at 100%. It needs
sway 1.9, grim, wtype and GTK 4.14, or later. GSK_RENDERER chooses the renderer.
"""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from window import GAME

CELL, COVERED = 24, bytes.fromhex("8fa9c2")
SCALES = [1.25, 1.5, 1.75, 2.0]
SWAY = "xwayland disable\ndefault_border none\noutput * mode 1680x1260\n"
Picture = list[bytes]


@contextmanager
def running(*command: str | Path) -> Iterator[None]:
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as process:
        try:
            yield
        finally:
            process.terminate()


def sway(command: str) -> None:
    subprocess.run(["swaymsg", "--quiet", command], check=True)


def board(monitor: int, unlike: Picture | None = None) -> Picture:
    """The box around the covered cells, once it shows and stands still."""
    last = None
    for _ in range(60):
        time.sleep(0.4)
        shot = subprocess.check_output(["grim", "-t", "ppm", "-o", f"HEADLESS-{monitor}", "-"])
        _, size, _, pixels = shot.split(b"\n", 3)
        stride = 3 * int(size.split()[0])
        rows = [pixels[at : at + stride] for at in range(0, len(pixels), stride)]
        if held := [y for y, row in enumerate(rows) if COVERED in row]:
            left = min(rows[y].index(COVERED) for y in held)
            right = max(rows[y].rindex(COVERED) for y in held) + 3
            picture = [row[left:right] for row in rows[held[0] : held[-1] + 1]]
            if picture == last and picture != unlike:
                return picture
            last = picture
    sys.exit("no board is in view")


@contextmanager
def game(home: Path, cell: int, grid: str) -> Iterator[Picture]:
    """After a first move by the keyboard."""
    settings = home / ".config/glib-2.0/settings/keyfile"
    settings.parent.mkdir(parents=True, exist_ok=True)
    settings.write_text(f"[org/flagstone/Flagstone]\ncell-size={cell}\n")
    sway("focus output HEADLESS-1")
    with running(GAME, "--grid", grid, "--size", "14x9", "--mines", "30", "--seed", "1"):
        covered = board(1)
        subprocess.run(["wtype", "-s", "300", "-k", "space", "-s", "100"], check=True)
        yield board(1, unlike=covered)


def difference(found: Picture, sharp: Picture) -> str:
    if (len(found), len(found[0])) != (len(sharp), len(sharp[0])):
        return "another size"
    found_bytes, sharp_bytes = b"".join(found), b"".join(sharp)
    # OpenGL rounds a blend in its own way.
    wrong = sum(abs(a - b) > 2 for a, b in zip(found_bytes, sharp_bytes))
    return f"{wrong / len(sharp_bytes):.2%}"


def compare(home: Path, grid: str) -> None:
    for scale in SCALES:
        sway("output HEADLESS-1 scale 1")
        with game(home, round(CELL * scale), grid) as sharp:
            pass
        sway(f"output HEADLESS-1 scale {scale}")
        with game(home, CELL, grid) as started:
            pass
        sway(f"output HEADLESS-1 scale 1; output HEADLESS-2 scale {scale}")
        with game(home, CELL, grid):
            sway("move container to output HEADLESS-2; focus output HEADLESS-2")
            moved = board(2)
        cells = [grid, f"{scale:.0%}", difference(started, sharp), difference(moved, sharp)]
        print("| " + " | ".join(cells) + " |", flush=True)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder)
        (home / "sway").write_text(SWAY)
        for name in "DISPLAY", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "DBUS_SESSION_BUS_ADDRESS":
            os.environ.pop(name, None)
        os.environ.update(
            HOME=folder,
            XDG_RUNTIME_DIR=folder,
            SWAYSOCK=str(home / "ipc"),
            WAYLAND_DISPLAY="wayland-1",
            GSETTINGS_BACKEND="keyfile",
            WLR_BACKENDS="headless",
            WLR_HEADLESS_OUTPUTS="2",
            WLR_RENDERER="pixman",
        )
        with running("sway", "--config", home / "sway"):
            while not (home / "ipc").exists():
                time.sleep(0.1)
            print("| Grid | Scale | Pixels that differ | After a move to that monitor |")
            for grid in sys.argv[1:] or ["square", "hex"]:
                compare(home, grid)


if __name__ == "__main__":
    main()
