#!/usr/bin/python3
"""Start-up, memory and click latency beside the other Linux Minesweepers, as ratios.

A wrapper around guibench.py from the public test material in ../shared, which names the
packages that it needs. Build with `cargo build --release` first. $EARLIER may name another build.
"""

import json
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BENCH = ROOT.parent / "shared" / "guibench.py"
GAME = Path(os.environ.get("FLAGSTONE", ROOT / "target" / "release" / "flagstone"))
BOARDS = {"expert": "--level expert", "huge": "--size 100x100 --mines 1000"}
PEERS = ["gnome-mines", "kmines", "sgt-mines"]
METRICS = [
    "start_first_ms",
    "reveal_first_ms",
    "reveal_last_ms",
    "flag_first_ms",
    "rss_mib",
    "anonymous_mib",
    "idle_cpu_pct",
]


def compile_c(source: Path, *options: str) -> Path:
    built = ROOT / "target" / source.stem
    flags = subprocess.check_output(["pkg-config", "--cflags", "--libs", "libadwaita-1"], text=True)
    subprocess.run(["cc", "-O2", *options, source, "-o", built, *flags.split()], check=True)
    return built


def as_installed(program: Path | str) -> None:
    """Drops a program from the page cache, where a linker leaves it in pieces so large that far
    more of it counts as resident than is ever read. The warm-up run reads it again."""
    with open(program, "rb") as file:
        os.fsync(file.fileno())
        os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)


def with_setting(name: str, line: str) -> str:
    """What to put before the game's command for it to have a setting."""
    settings = ROOT / "target" / name / "glib-2.0" / "settings" / "keyfile"
    settings.parent.mkdir(parents=True, exist_ok=True)
    settings.write_text(f"[org/flagstone/Flagstone]\n{line}\n")
    return f"env GSETTINGS_BACKEND=keyfile XDG_CONFIG_HOME={settings.parents[2]}"


def compare(board: str, runs: str) -> None:
    peers = [f"--peer={peer}:{board}" for peer in PEERS]
    if board == "expert":
        peers.append(f"floor=env GSK_RENDERER=cairo {compile_c(BENCH.with_name('floor.c'))}")
    if earlier := os.environ.get("EARLIER"):
        as_installed(earlier)
        peers.append(f"earlier={earlier} {BOARDS[board]}")
    as_installed(GAME)
    # A ripple goes on after the cells have opened, so only a still board can tell when that was.
    peers.append(f"still={with_setting('still', 'animations=false')} {GAME} {BOARDS[board]}")
    if board == "expert":
        counters = with_setting("counting", "counters=true")
        peers.append(f"counters={counters} {GAME} {BOARDS[board]}")
    command = [str(BENCH), "--json", "--runs", runs, *peers, f"flagstone={GAME} {BOARDS[board]}"]
    report = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)
    print(f"| {board} | " + " | ".join(METRICS) + " |")
    for name, figures in report.items():
        cells = []
        for metric in METRICS:
            theirs, ours = figures[metric]["median"], report["still"][metric]["median"]
            ratio = f" ({theirs / ours:.1f}×)" if ours and name != "still" else ""
            cells.append(f"{theirs:.1f}{ratio}")
        print(f"| {name} | " + " | ".join(cells) + " |", flush=True)


if __name__ == "__main__":
    for board in sys.argv[2:] or BOARDS:
        compare(board, sys.argv[1] if len(sys.argv) > 1 else "5")
