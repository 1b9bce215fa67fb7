"""Time Flagstone's no-guess boards beside those of Tatham's Mines, in CPU time.

apt install sgt-puzzles
python benches/generate.py

Both start from a random cell. The mean 3BV shows how far each drifts from a random board.
"""

from __future__ import annotations

import argparse
import base64
import hashlib
import itertools
import json
import subprocess
from pathlib import Path

from programs import build_example, children_seconds

# Width, height, mines, and how many boards Tatham's makes. Flagstone makes more, for its 99th
# percentile.
CASES = [
    (30, 16, 99, 1000),
    (30, 16, 130, 400),
    (30, 16, 150, 300),
    (30, 16, 170, 150),
    (100, 100, 2000, 100),
]
MORE = 5


def run_peer(peer: Path, board: str, count: int) -> tuple[float, list[str]]:
    began = children_seconds()
    lines = subprocess.check_output([str(peer), "--generate", str(count), board], text=True)
    return children_seconds() - began, lines.split()


def masked(data: bytes, key: bytes) -> bytes:
    blocks = (hashlib.sha1(key + b"%d" % block).digest() for block in itertools.count())
    return bytes(a ^ b for a, b in zip(data, itertools.chain.from_iterable(blocks), strict=False))


def peer_layout(description: str, mines: int) -> str:
    """Tatham's hides its bitmap by masking each half with hashes of the other."""
    size, _, rest = description.partition(":")
    data = bytes.fromhex(rest.rpartition(",m")[2])
    first, second = data[: len(data) // 2], data[len(data) // 2 :]
    second = masked(second, first)
    bitmap = masked(first, second) + second
    if sum(byte.bit_count() for byte in bitmap) != mines:
        raise SystemExit(f"cannot read {description}")
    return f"square-{size}:{base64.b64encode(bitmap).decode()}\n"


def compare(program: Path, peer: Path, width: int, height: int, mines: int, count: int) -> None:
    size = f"{width}x{height}"
    starting = min(run_peer(peer, "4x4n1", 1)[0] for _ in range(3))
    seconds, boards = run_peer(peer, f"{size}n{mines}", count)
    peer_ms = (seconds - starting) * 1000 / count
    layouts = "".join(peer_layout(board, mines) for board in boards)
    peer_bbbv = float(subprocess.check_output([str(program), "bbbv"], input=layouts, text=True))
    order = ["generate", f"square-{size}", str(mines), str(count * MORE)]
    ours = json.loads(subprocess.check_output([str(program), *order]))
    print(
        f"| {size}/{mines} | {count * MORE} | {ours['failed']} | {ours['mean_ms']:.2f} "
        f"| {ours['p99_ms']:.1f} | {peer_ms:.1f} | {peer_ms / ours['mean_ms']:.0f}× "
        f"| {ours['random_bbbv']:.0f} | {ours['bbbv']:.0f} | {peer_bbbv:.0f} |",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description="Time no-guess boards beside Tatham's Mines.")
    parser.add_argument("--peer", type=Path, default=Path("/usr/games/sgt-mines"))
    peer = parser.parse_args().peer
    program = build_example("no_guess")
    print(
        "| Board | Boards | Failed | Mean ms | p99 ms | Tatham's ms | Speed-up "
        "| Random 3BV | Our 3BV | Tatham's 3BV |"
    )
    print("|---" + "|--:" * 9 + "|")
    for case in CASES:
        compare(program, peer, *case)


if __name__ == "__main__":
    main()
