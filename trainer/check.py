"""A tiny training in two sittings: it must resume, learn, and leave a model to go on from."""

import subprocess
import tempfile
from pathlib import Path

import torch

from export import load_model
from network import Network


def train(folder: Path, steps: int) -> list[dict[str, float]]:
    run = Path(__file__).parents[1] / "run"
    subprocess.run([run, "train", folder, "--steps", str(steps), "--anneal", "60"], check=True)
    curve: list[dict[str, float]] = torch.load(folder / "checkpoint.pt")["curve"]
    return curve


with tempfile.TemporaryDirectory() as name:
    folder = Path(name)
    first, both = train(folder, 60), train(folder, 240)
    assert both[:1] == first and both[-1]["step"] == 240, "the second sitting did not resume"
    before, after = both[0]["divergence"], both[-1]["divergence"]
    print(f"The divergence went from {before:.3f} to {after:.3f} nats per cell.")
    assert after < before / 2, "the loss did not halve"
    assert 0 < (folder / "square.onnx").stat().st_size <= 2_000_000
    network = Network("square")
    load_model(network, folder / "square.onnx")
    trained = torch.load(folder / "checkpoint.pt")["network"]
    torch.testing.assert_close(network.state_dict(), trained)
