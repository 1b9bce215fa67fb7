"""What a run leaves in its folder: the model, a sample of its output, and the learning curve."""

import json
import logging
from pathlib import Path

import torch
from matplotlib.figure import Figure

from network import Network
from tutor import Lesson


def save_model(trained: Network, lesson: Lesson, path: Path) -> None:
    """Writes `path` as ONNX, and as JSON a pass that the game's tests must reproduce."""
    network = Network().eval()
    network.load_state_dict(trained.state_dict())
    fullest = int(lesson.odds.flatten(1).std(1).argmax())
    codes, mines = lesson.codes[fullest, None], lesson.mines[fullest, None]
    logging.getLogger("torch.onnx").setLevel(logging.ERROR)
    program = torch.onnx.export(
        network,
        (codes, mines),
        output_names=["sheets"],
        dynamic_shapes=({1: "height", 2: "width"}, None),
        verbose=False,
    )
    assert program
    # The exporter notes each node's source, with the paths of whoever trains.
    for node in program.model.graph:
        node.metadata_props.clear()
    program.save(path.with_suffix(".onnx"), external_data=False)
    sheets = [round(value, 3) for value in network(codes, mines).flatten().tolist()]
    sample = {"codes": codes.flatten().tolist(), "width": codes.shape[2], "mines": int(mines)}
    path.with_suffix(".json").write_text(json.dumps(sample | {"sheets": sheets}) + "\n")


def save_curve(curve: list[dict[str, float]], path: Path) -> None:
    figure = Figure(figsize=(6.4, 3), layout="constrained")
    axes = figure.subplots()
    axes.semilogy([point["step"] for point in curve], [point["divergence"] for point in curve])
    axes.set(xlabel="Step", ylabel="Nats from the exact odds, per cell")
    axes.grid(which="both", alpha=0.3)
    figure.savefig(path)
