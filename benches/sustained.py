#!/usr/bin/python3
"""Frame times while a real Expert game is sent as real events, with counters and sound on.

It uses the desktop of guibench.py in ../shared, and needs what that does, and pulseaudio. Other
builds to run beside this one are given as arguments. The board is found by its colours, so they
must have the same look.
"""

import json
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from window import BENCH, GAME, ROOT, compile_c
from Xlib import X
from Xlib.ext import xtest

REPLAY = BENCH.with_name("replays") / "arbiter-expert-01.avf"
SETTINGS = "[org/flagstone/Flagstone]\ncounters=true\nsound=true\nleft-click-chord=false\n"
BED = (0xE4D7BD).to_bytes(3, "little")
RIM = 7
BUTTONS = {"left": 1, "middle": 2, "right": 3}
COLUMNS = 30


def find_board(desk: Any) -> tuple[int, int, int]:
    """The left, top and cell size of the covered board on the screen."""
    screen = desk.frame[desk.origin :]
    top = screen.index(BED) // desk.stride + RIM
    line = screen[(top + 10) * desk.stride :][: desk.stride]
    left = line.index(BED) // 4 + RIM
    right = line.rindex(BED) // 4 - RIM
    return left, top, round((right - left + 1) / COLUMNS)


def send(desk: Any, events: list[Any]) -> None:
    """Sends a record's pointer events, each at its own time."""
    left, top, size = find_board(desk)
    began = time.monotonic()
    for ms, event in events:
        ((kind, details),) = event.items()
        # A place is in hundredths of a cell. A press or a release has its button before it.
        across, down = details if kind == "move" else details[1]
        time.sleep(max(0.0, began + ms / 1000 - time.monotonic()))
        x = left + across * size // 100
        y = top + down * size // 100
        xtest.fake_input(desk.x, X.MotionNotify, x=max(x, 0), y=max(y, 0))
        if kind != "move":
            action = X.ButtonPress if kind == "press" else X.ButtonRelease
            xtest.fake_input(desk.x, action, BUTTONS[details[0]])
        desk.x.flush()


def play(guibench: Any, game: str, probe: Path) -> str:
    """Plays the replay in one build, and returns that build's row of the table."""
    with ExitStack() as stack:
        desk = guibench.Desktop(stack, 1280, 900)
        settings = desk.dir / ".config/glib-2.0/settings/keyfile"
        settings.parent.mkdir(parents=True)
        settings.write_text(SETTINGS)
        board = desk.dir / "board.txt"
        record = desk.dir / "game.json"
        # The probe writes a line here for each turn of the main loop.
        turns = desk.dir / "turns"
        for file in board, record:
            subprocess.run([GAME, "convert", REPLAY, file], check=True)
        modules = ["--load=module-null-sink", "--load=module-native-protocol-unix"]
        guibench.spawn(stack, ["pulseaudio", "-n", "--exit-idle-time=-1", *modules], desk.env)
        timed = desk.env | {"LD_PRELOAD": str(probe), "FRAMES": str(turns)}
        process = guibench.spawn(stack, [game, str(board)], timed)
        desk.settle(process, desk.board, starting=True)
        turns.write_text("")
        send(desk, json.loads(record.read_text())["events"])
        desk.settle(process, desk.board)
        lines = [line.split() for line in turns.read_text().splitlines()]
        history = subprocess.check_output([game, "stats", "--json"], env=desk.env)
        if not json.loads(history or "{}").get("won"):
            sys.exit(f"{game} did not win the game")
    frames = sorted(int(micros) / 1000 for micros, painted in lines if painted == "1")
    times = [frames[(len(frames) - 1) * share // 100] for share in (50, 99, 100)]
    times.append(max(int(micros) / 1000 for micros, painted in lines if painted == "0"))
    return f"| {game} | {len(frames)} | " + " | ".join(f"{ms:.1f}" for ms in times) + " |"


def main() -> None:
    sys.path.insert(0, str(BENCH.parent))
    sys.dont_write_bytecode = True
    import guibench

    probe = compile_c(ROOT / "benches" / "frames.c", "-shared", "-fPIC")
    print("| | Frames | Median, ms | 99th percentile | Longest | Longest other work |")
    for game in [str(GAME), *sys.argv[1:]]:
        print(play(guibench, game, probe), flush=True)


if __name__ == "__main__":
    main()
