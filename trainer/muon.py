"""Muon for convolutions. PyTorch's own takes only matrices, in bfloat16, which many CPUs lack."""

import torch
from torch import Tensor

MOMENTUM = 0.95
DECAY = 0.02


class Muon:
    """Steps kernels of one shape along their orthogonalised momentum, all in one batch."""

    def __init__(self, kernels: list[Tensor]) -> None:
        self.kernels = kernels
        self.momentum = torch.zeros(len(kernels), len(kernels[0]), kernels[0][0].numel())

    def step(self, rate: float) -> None:
        slopes = torch.stack([k.grad.flatten(1) for k in self.kernels if k.grad is not None])
        self.momentum.lerp_(slopes, 1 - MOMENTUM)
        steps = slopes.lerp_(self.momentum, MOMENTUM)
        steps /= steps.norm(dim=(1, 2), keepdim=True) + 1e-12
        for _ in range(5):  # Newton-Schulz, with Keller Jordan's coefficients
            gram = steps @ steps.mT
            steps = 3.4445 * steps + (2.0315 * gram @ gram - 4.775 * gram) @ steps
        for kernel, step in zip(self.kernels, steps):
            kernel.data.mul_(1 - rate * DECAY).sub_(step.view(kernel.shape), alpha=rate)
