"""The three networks in torch, stored as the .npz files that `bots.network` plays from."""

import math
from pathlib import Path
from typing import NamedTuple, Self
from zipfile import BadZipFile

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from bots.features import CRITIC_INPUTS, CRITIC_OUTPUTS, INPUTS, OUTLOOK_INPUTS, OUTLOOK_OUTPUTS, OUTPUTS, Layout
from bots.network import CRITIC, OUTLOOK, PLAYER
from hearts.refusal import Refusal
from training.device import DEVICE

MASTER = "master"
RULED_OUT = -1e4  # a logit; finite, so that no gradient becomes NaN


class Network(nn.Module):
    """A linear stem, residual blocks and a linear head. It computes in the precision of its input."""

    def __init__(self, inputs: int, outputs: Layout, width: int, blocks: int) -> None:
        super().__init__()
        self.outputs = outputs
        self.stem, self.head = nn.Linear(inputs, width), nn.Linear(width, outputs.size)
        self.up = nn.ModuleList(nn.Linear(width, width) for _ in range(blocks))
        self.down = nn.ModuleList(nn.Linear(width, width) for _ in range(blocks))
        self.head.weight.data *= 0.05  # start near a uniform policy
        self.to(DEVICE)

    @classmethod
    def load(cls, path: Path, inputs: int, outputs: Layout) -> Self:
        try:
            with np.load(path) as arrays:
                weights = {name: torch.from_numpy(array) for name, array in arrays.items()}
            blocks = sum(name.startswith("up.") for name in weights) // 2
            network = cls(inputs, outputs, len(weights["stem.bias"]), blocks)
            network.load_state_dict(weights)
        except (BadZipFile, EOFError, KeyError, RuntimeError, TypeError, ValueError) as error:
            raise Refusal(
                "weights", f"{path} is not a network of {inputs} inputs and {outputs.size} outputs."
            ) from error
        return network

    def save(self, path: Path) -> None:
        np.savez(path, **{name: value.half().cpu().numpy() for name, value in self.state_dict().items()})

    def forward(self, x: Tensor) -> dict[str, Tensor]:
        """The outputs by name."""
        x = _apply(self.stem, x)
        for up, down in zip(self.up, self.down, strict=True):
            x = x + _apply(down, _apply(up, _scaled(x)).relu())
        sizes = self.outputs.sizes
        blocks = _apply(self.head, _scaled(x))[..., : self.outputs.used].float().split_with_sizes([*sizes.values()], -1)
        return dict(zip(sizes, blocks, strict=True))


class Networks(NamedTuple):
    player: Network
    critic: Network  # sees every hand, and tells the player how much better or worse than expected a card did
    outlook: Network  # turns the standings into chances to win, which are the reward when playing for the match

    @classmethod
    def untrained(cls, width: int, blocks: int) -> Self:
        return cls(
            Network(INPUTS.size, OUTPUTS, width, blocks),
            Network(CRITIC_INPUTS, CRITIC_OUTPUTS, width, blocks),
            Network(OUTLOOK_INPUTS.size, OUTLOOK_OUTPUTS, width=64, blocks=2),
        )

    @classmethod
    def load(cls, player: str) -> Self:
        """The shipped three for "master", or a player's file and the two beside it."""
        _, critic, outlook = (PLAYER, CRITIC, OUTLOOK) if player == MASTER else _files(Path(player))
        return cls(
            load_player(player),
            Network.load(critic, CRITIC_INPUTS, CRITIC_OUTPUTS),
            Network.load(outlook, OUTLOOK_INPUTS.size, OUTLOOK_OUTPUTS),
        )

    def save(self, player: Path) -> None:
        for network, path in zip(self, _files(player), strict=True):
            network.save(path)


def load_player(name: str) -> Network:
    """The shipped player for "master", or the one in a file."""
    return Network.load(PLAYER if name == MASTER else Path(name), INPUTS.size, OUTPUTS)


def log_policy(logits: Tensor, legal: Tensor) -> Tensor:
    return logits.masked_fill(~legal, RULED_OUT).log_softmax(1)


def best_card(player: Network, inputs: Tensor, legal: Tensor) -> Tensor:
    """The card that the player chooses in real play."""
    logits: Tensor = player(inputs)["policy"]
    return logits.masked_fill(~legal, -math.inf).argmax(1)


def log_win_chances(outlook: Network, situation: Tensor) -> Tensor:
    strengths: Tensor = outlook(situation)["strength"]
    return strengths.squeeze(2).log_softmax(1)


def _files(player: Path) -> tuple[Path, Path, Path]:
    return player, player.with_suffix(".critic.npz"), player.with_suffix(".outlook.npz")


def _apply(layer: nn.Module, x: Tensor) -> Tensor:
    assert isinstance(layer, nn.Linear)
    return functional.linear(x, layer.weight.to(x.dtype), layer.bias.to(x.dtype))


def _scaled(x: Tensor) -> Tensor:
    return x * (x * x).mean(-1, keepdim=True).add(1e-6).rsqrt()
