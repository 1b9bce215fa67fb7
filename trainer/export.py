"""What a run leaves in its folder: the model, a sample of its output, and the learning curve."""

import json
import logging
from pathlib import Path

import onnx
import torch
from matplotlib.figure import Figure
from torch import Tensor, nn

from network import Network
from tutor import Lesson


class ByRows(nn.Module):
    """A 3×3 convolution as the sum of its three rows', which the game's runtime does faster."""

    def __init__(self, whole: nn.Conv2d) -> None:
        super().__init__()
        outputs, inputs, _, _ = whole.weight.shape
        self.rows = nn.Conv2d(inputs, 3 * outputs, (1, 3), padding=1, bias=whole.bias is not None)
        self.rows.weight.data = whole.weight.permute(2, 0, 1, 3).reshape(-1, inputs, 1, 3).detach()
        if self.rows.bias is not None and whole.bias is not None:
            self.rows.bias.data = whole.bias.detach().repeat(3) / 3

    def forward(self, values: Tensor) -> Tensor:
        rows: Tensor = self.rows(values)
        part = rows.shape[1] // 3
        return rows[:, :part, :-2] + rows[:, part:-part, 1:-1] + rows[:, -part:, 2:]


def save_model(trained: Network, grid: str, lesson: Lesson, path: Path) -> None:
    """Writes `path` as ONNX, and as JSON a pass that the game's tests must reproduce."""
    network = Network(grid).eval()
    network.load_state_dict(trained.state_dict())
    fullest = int(lesson.odds.flatten(1).std(1).argmax())
    codes, facts = lesson.codes[fullest, None], lesson.facts[fullest, None]
    sides = {2: "height", 3: "width"} | ({1: "layers"} if grid == "cube" else {})
    sheets = [round(value, 3) for value in network(codes, facts).flatten().tolist()]
    for module in list(network.modules()):
        for name, child in module.named_children():
            if isinstance(child, nn.Conv2d) and child.kernel_size == (3, 3):
                setattr(module, name, ByRows(child))
    logging.getLogger("torch.onnx").setLevel(logging.ERROR)
    program = torch.onnx.export(
        network,
        (codes, facts),
        output_names=["sheets"],
        dynamic_shapes=(sides, None),
        verbose=False,
    )
    assert program
    # The exporter notes each node's source, with the paths of whoever trains.
    for node in program.model.graph:
        node.metadata_props.clear()
    program.save(path.with_suffix(".onnx"), external_data=False)
    sample = {
        "codes": codes.flatten().tolist(),
        "shape": codes.shape[1:],
        "facts": facts[0].tolist(),
    }
    path.with_suffix(".json").write_text(json.dumps(sample | {"sheets": sheets}) + "\n")


def load_model(network: Network, path: Path) -> None:
    """Gives a network the weights that `save_model` wrote."""
    state = {}
    for stored in onnx.load(path).graph.initializer:
        values = torch.tensor(onnx.numpy_helper.to_array(stored))
        if stored.name.endswith(".rows.weight"):
            values = values.view(3, -1, values.shape[1], 3).permute(1, 2, 0, 3)
        elif stored.name.endswith(".rows.bias"):
            values = values.view(3, -1).sum(0)
        state[stored.name.replace(".rows.", ".")] = values
    network.load_state_dict({name: state[name] for name in network.state_dict()})


def save_curve(curve: list[dict[str, float]], path: Path) -> None:
    figure = Figure(figsize=(6.4, 3), layout="constrained")
    axes = figure.subplots()
    axes.semilogy([point["step"] for point in curve], [point["divergence"] for point in curve])
    axes.set(xlabel="Step", ylabel="Nats from the exact odds, per cell")
    axes.grid(which="both", alpha=0.3)
    figure.savefig(path)
