"""Where training runs, and what makes it fast there."""

from collections.abc import Callable
from typing import Generic, ParamSpec, TypeVar

import torch
from torch import Tensor

from bots.batch.arrays import Arrays

P = ParamSpec("P")
T = TypeVar("T")

ON_GPU = torch.cuda.is_available()
DEVICE = torch.device("cuda" if ON_GPU else "cpu")
ARRAYS = Arrays(torch, DEVICE)


def _has_bfloat16() -> bool:
    if ON_GPU:
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    return any(torch.cpu.get_capabilities().get(name) for name in ("avx512_bf16", "amx_bf16", "bf16"))


# Emulated bfloat16 is many times slower than float32.
PRECISION = torch.bfloat16 if _has_bfloat16() else torch.float32


def fused(function: Callable[P, T]) -> Callable[P, T]:
    """Compile for a GPU. On a CPU that would need a C++ compiler."""
    return torch.compile(function, dynamic=False) if ON_GPU else function


def take_rows(table: Tensor, rows: Tensor) -> Tensor:
    """`table[rows]`. For a matrix of bfloat16 on a CPU, an embedding does it five times as fast."""
    return torch.embedding(table, rows) if table.ndim == 2 else table[rows]


class Replayed(Generic[T]):
    """Run a function as one CUDA graph, since launching its kernels one by one takes longer than running them.

    The function must change its state in place, and each call overwrites the tensors that the last returned.
    """

    WARM_UP_CALLS = 2

    def __init__(self, function: Callable[[], T]) -> None:
        self._function = function
        self._calls = 0
        self._graph: torch.cuda.CUDAGraph | None = None

    def __call__(self) -> T:
        if not ON_GPU:
            return self._function()
        self._calls += 1
        if self._calls <= self.WARM_UP_CALLS:
            return self._warm_up()
        if self._graph is None:
            self._graph = torch.cuda.CUDAGraph()
            with torch.cuda.graph(self._graph):
                self._result = self._function()
        self._graph.replay()
        return self._result

    def _warm_up(self) -> T:
        """Capturing needs these first calls to be on a stream of their own."""
        torch.cuda.synchronize()
        with torch.cuda.stream(torch.cuda.Stream()):  # type: ignore[no-untyped-call]
            result = self._function()
        torch.cuda.synchronize()
        return result
