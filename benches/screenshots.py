#!/usr/bin/python3
"""How long `flagstone solve` takes on screenshots.

    benches/screenshots.py target/release/flagstone FOLDER

FOLDER has pictures and an `expected.jsonl`. Each whole board is timed as it is, and scaled onto a
full-HD and a 4K desktop full of text. It needs Pillow 10.1 or later.
"""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from PIL import Image, ImageDraw, ImageFont

SCREENS = {"As it is": None, "Full HD": (1920, 1080), "4K": (3840, 2160)}


def on_desktop(window: Image.Image, size: tuple[int, int]) -> Image.Image:
    desktop = Image.new("RGB", size, "#f4f1ea")
    scale = size[0] // 1920
    font = ImageFont.load_default(15 * scale)
    lines = Path(__file__).read_text().splitlines() * 2
    for left in (10, size[0] // 2):
        ImageDraw.Draw(desktop).multiline_text((left, 0), "\n".join(lines), "#333", font)
    zoom = min(scale, size[0] / window.width, size[1] / window.height)
    window = window.resize((round(window.width * zoom), round(window.height * zoom)))
    desktop.paste(window, ((size[0] - window.width) // 3, (size[1] - window.height) // 2))
    return desktop


def solve(program: str, file: Path) -> tuple[float, str]:
    """The milliseconds of the whole command, and the position that it read."""
    start = time.perf_counter()
    done = subprocess.run([program, "solve", file, "--json"], capture_output=True, check=False)
    milliseconds = 1000 * (time.perf_counter() - start)
    return milliseconds, json.loads(done.stdout)["position"] if done.returncode == 0 else ""


def main(program: str, folder: Path) -> None:
    labels = [json.loads(line) for line in (folder / "expected.jsonl").read_text().splitlines()]
    whole = [label for label in labels if not label["continues"]]
    print("| Picture | Right | Median ms | Most ms |\n|---|--:|--:|--:|")
    with tempfile.NamedTemporaryFile(suffix=".png") as file:
        for name, size in SCREENS.items():
            times, right = [], 0
            for label in whole:
                image = Image.open(folder / label["file"]).convert("RGBA").convert("RGB")
                (on_desktop(image, size) if size else image).save(file.name)
                milliseconds, position = solve(program, Path(file.name))
                times.append(milliseconds)
                right += position == label["position"].strip().replace("F", "#").replace("*", "#")
            print(f"| {name} | {right} of {len(whole)} | {median(times):.0f} | {max(times):.0f} |")


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
