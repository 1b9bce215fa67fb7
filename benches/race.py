#!/usr/bin/python3
"""A window hosts an Expert race for fifteen scripted players: their delays, and its frames.

It runs in a network namespace of its own, and needs the packages of `./run test`. Build with
`cargo build --release` and `cargo bench -p flagstone-race --no-run` first.
"""

import os
import shlex
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
GAME = os.environ.get("FLAGSTONE", str(ROOT / "target" / "release" / "flagstone"))
PLAYERS = os.environ.get(
    "PLAYERS", "cargo bench -q --offline -p flagstone-race --bench progress --"
)
SET_UP = 'ip link set lo up && mount -t tmpfs tmpfs /tmp/.X11-unix && exec "$@"'
FRAME = 1 / 60


def keys(*names: str) -> None:
    for name in names:
        time.sleep(3)
        subprocess.run(["xdotool", "key", name], check=True)


def main_thread_ms(pid: int) -> float:
    return int(Path(f"/proc/{pid}/task/{pid}/schedstat").read_text().split()[0]) / 1e6


def measure(game: int) -> None:
    keys("shift", "ctrl+r", "alt+h", "ctrl+c", "shift")
    copied = subprocess.check_output(["xclip", "-o", "-selection", "clipboard"], text=True)
    code, address = (line.split(": ")[1] for line in copied.splitlines())
    players = subprocess.Popen([*shlex.split(PLAYERS), address, code], cwd=ROOT)
    # The dialog closes and the countdown runs before anything is counted.
    keys("Return", "shift")
    used = [main_thread_ms(game)]
    while players.poll() is None:
        time.sleep(FRAME)
        used.append(main_thread_ms(game))
    frames = sorted(after - before for before, after in zip(used, used[1:], strict=False))
    print(
        f"Main thread's work in each of {len(frames)} frames of 16.7 ms: "
        f"mean {sum(frames) / len(frames):.1f} ms, "
        f"99th percentile {frames[len(frames) * 99 // 100]:.1f} ms, most {frames[-1]:.1f} ms"
    )


def inside() -> None:
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(XDG_DATA_HOME=home, GSETTINGS_BACKEND="memory", LC_ALL="C.UTF-8")
        os.environ.update(DISPLAY=":0", GTK_A11Y="none", ADW_DISABLE_PORTAL="1")
        os.environ.update(DBUS_SESSION_BUS_ADDRESS="disabled:")
        started = []
        try:
            xvfb = ["Xvfb", "-displayfd", "1", "-screen", "0", "1366x768x24", "-nolisten", "tcp"]
            for command in (xvfb, ["openbox"], [GAME, "--level", "expert"]):
                quiet = subprocess.DEVNULL
                started.append(subprocess.Popen(command, stdout=quiet, stderr=quiet))
                time.sleep(2)
            measure(started[-1].pid)
        finally:
            for process in reversed(started):
                process.terminate()


if __name__ == "__main__":
    if sys.argv[1:] == ["inside"]:
        inside()
    else:
        os.execvp("unshare", ["unshare", "-rnm", "sh", "-c", SET_UP, "sh", __file__, "inside"])
