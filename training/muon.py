"""The Muon optimizer: momentum, with each matrix's step made orthogonal.

torch has one, but it takes matrices one at a time and its learning rate as a number, which a CUDA graph would freeze.
"""

from collections.abc import Iterable

import torch
from torch import Tensor

from training.device import PRECISION

MOMENTUM = 0.9
WEIGHT_DECAY = 0.02
ADAM_STEP_SIZE = 0.2  # the typical size of an Adam step at a rate of 1, so that one learning rate serves both


class Muon:
    def __init__(self, matrices: Iterable[Tensor], learning_rate: Tensor) -> None:
        by_shape: dict[torch.Size, list[Tensor]] = {}
        for matrix in matrices:
            by_shape.setdefault(matrix.shape, []).append(matrix)
        self.groups = list(by_shape.values())
        self.momenta = [torch.zeros_like(torch.stack(group).detach()) for group in self.groups]
        self.learning_rate = learning_rate

    @torch.no_grad()
    def step(self) -> None:
        for group, momentum in zip(self.groups, self.momenta, strict=True):
            gradient = torch.stack([matrix.grad for matrix in group if matrix.grad is not None])
            momentum.lerp_(gradient, 1 - MOMENTUM)
            size = self.learning_rate * ADAM_STEP_SIZE * max(gradient.shape[1:]) ** 0.5
            steps = orthogonalize(gradient.lerp(momentum, MOMENTUM)).float() * size
            torch._foreach_mul_(group, 1 - WEIGHT_DECAY * self.learning_rate)
            torch._foreach_sub_(group, list(steps))


def orthogonalize(matrices: Tensor) -> Tensor:
    """Bring every singular value near 1, by the five Newton-Schulz steps and the coefficients of Muon's authors."""
    x: Tensor = (matrices / (torch.linalg.matrix_norm(matrices, keepdim=True) + 1e-7)).to(PRECISION)
    for _ in range(5):
        gram = x @ x.mT
        x = torch.baddbmm(x, torch.baddbmm(gram, gram, gram, beta=-4.775, alpha=2.0315), x, beta=3.4445)
    return x
