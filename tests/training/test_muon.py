import torch

from training.device import DEVICE
from training.muon import Muon, orthogonalize


def test_singular_values_come_near_one_whatever_the_scale():
    matrices = torch.randn(3, 16, 64, device=DEVICE) * torch.tensor([1e-3, 1, 1e3], device=DEVICE)[:, None, None]
    values = torch.linalg.svdvals(orthogonalize(matrices).float())
    assert 0.6 < values.min() < values.max() < 1.3


def test_steps_are_those_of_torchs_own_muon():
    ours = [torch.randn(shape, device=DEVICE) for shape in [(16, 16), (16, 48), (16, 16)]]
    start, theirs = [matrix.clone() for matrix in ours], [matrix.clone() for matrix in ours]
    optimizers = (
        Muon(ours, torch.tensor(0.01, device=DEVICE)),
        torch.optim.Muon(theirs, lr=0.01, weight_decay=0.02, momentum=0.9, adjust_lr_fn="match_rms_adamw"),
    )
    for _ in range(5):
        for one, other in zip(ours, theirs, strict=True):
            one.grad = torch.randn_like(one)
            other.grad = one.grad.clone()
        for optimizer in optimizers:
            optimizer.step()
    for first, one, other in zip(start, ours, theirs, strict=True):
        assert (one - other).norm() < 0.05 * (first - other).norm()
