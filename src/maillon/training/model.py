"""The network in PyTorch. kernel/network/network.cpp is the same network in 8-bit integers."""

import copy
from collections.abc import Callable, Mapping
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

from maillon.engine.arrays import FULL_SCALE, INPUT_PLANES, Floats

HIDDEN = 64
TAPS = 7


class HexConvolution(nn.Module):
    """Looks at a cell and its six neighbours, or with one tap at the cell alone."""

    def __init__(self, inputs: int, outputs: int, taps: int = TAPS, gain: float = 2**0.5) -> None:
        super().__init__()
        self.taps = taps
        # A matrix, since that is what the optimiser orthogonalises.
        self.weight = nn.Parameter(
            torch.randn(outputs, inputs * taps) * gain / (inputs * taps) ** 0.5
        )
        self.bias = nn.Parameter(torch.zeros(outputs))

    def square(self) -> Tensor:
        """The weights as an ordinary convolution's."""
        taps = self.weight.view(len(self.weight), -1, self.taps)
        if self.taps == 1:
            return taps.unsqueeze(-1)
        # In reading order, the first and the last of a 3x3 square are no neighbours in Hex.
        return functional.pad(taps, (1, 1)).view(len(taps), -1, 3, 3)

    def forward(self, planes: Tensor) -> Tensor:
        weights, biases = self.square().to(planes.dtype), self.bias.to(planes.dtype)
        return functional.conv2d(planes, weights, biases, padding=int(self.taps > 1))


def activated(layer: HexConvolution, planes: Tensor, added: Tensor | None) -> Tensor:
    """ReLU6 of the layer's sums, and of what is `added` to them."""
    sums = layer(planes)
    return functional.relu6(sums if added is None else sums.add_(added))


Activated = Callable[[HexConvolution, Tensor, Tensor | None], Tensor]


class Block(nn.Module):
    """A residual block. It starts close to the identity, which stands in for batch norm.

    Batch norm would learn statistics for each size of board, and be wrong about all when folded.
    """

    def __init__(self, channels: int) -> None:
        super().__init__()
        self.first = HexConvolution(channels, channels)
        self.second = HexConvolution(channels, channels, gain=0.2)

    def forward(self, trunk: Tensor, context: Tensor | None, through: Activated) -> Tensor:
        return through(self.second, through(self.first, trunk, context), trunk)


class Output(NamedTuple):
    """All are logits, in the mover's view."""

    policy: Tensor
    value: Tensor
    reply: Tensor
    """The opponent's next move. Like `chain`, it serves only to teach the trunk."""
    chain: Tensor
    """For each player, the cells of the route by which that player wins."""


class Model(nn.Module):
    """Nothing in it depends on the size of the board."""

    def __init__(self, blocks: int, channels: int) -> None:
        super().__init__()
        self.channels = channels
        self.stem = HexConvolution(INPUT_PLANES, channels, gain=2)
        self.blocks = nn.ModuleList(Block(channels) for _ in range(blocks))
        self.context = nn.Linear(2 * channels, channels)
        self.policy = nn.Linear(channels, 1, bias=False)
        self.lessons = nn.Linear(channels, 3)
        self.summary = HexConvolution(channels, channels, taps=1)
        self.hidden = nn.Linear(2 * channels, HIDDEN)
        self.value = nn.Linear(HIDDEN, 1)

    def forward(self, planes: Tensor, through: Activated = activated) -> Output:
        """The convolutions work in the precision of `planes`, and the heads in 32 bits."""
        trunk = through(self.stem, planes, None)
        for depth, block in enumerate(self.blocks):
            at_mid_depth = depth == len(self.blocks) // 2
            context = self.context(pool(trunk))[:, :, None, None] if at_mid_depth else None
            trunk = block(trunk, context, through)
        cells = trunk.permute(0, 2, 3, 1).flatten(1, 2).float()
        lessons = self.lessons(cells)
        hidden = functional.relu(self.hidden(pool(through(self.summary, trunk, None))))
        value = self.value(hidden)[:, 0]
        return Output(self.policy(cells)[..., 0], value, lessons[..., 0], lessons[..., 1:])

    def weights(self) -> dict[str, Floats]:
        return {name: tensor.cpu().numpy().copy() for name, tensor in self.state_dict().items()}

    @classmethod
    def from_weights(cls, weights: Mapping[str, Floats]) -> "Model":
        blocks = sum(name.endswith(".first.bias") for name in weights)
        model = cls(blocks, len(weights["stem.bias"]))
        model.load_state_dict({name: torch.tensor(array) for name, array in weights.items()})
        return model


def pool(planes: Tensor) -> Tensor:
    """Each channel's mean, and then each channel's maximum."""
    cells = planes.permute(0, 2, 3, 1).flatten(1, 2)
    return torch.cat([cells.mean(1, dtype=torch.float32), cells.max(1).values], dim=1)


def to_input(planes: NDArray[np.uint8]) -> Tensor:
    """The kernel's features as PyTorch takes them, with the channels still last in memory."""
    return torch.from_numpy(planes * np.float32(1 / FULL_SCALE)).permute(0, 3, 1, 2)


@torch.no_grad()
def deepened(model: Model, blocks: int) -> Model:
    """The same function with more blocks, which pass the trunk on unchanged until they learn."""
    deep = copy.deepcopy(model)
    middle = len(model.blocks) // 2  # The block that hears the context must stay in the middle.
    before, after = list(deep.blocks)[:middle], list(deep.blocks)[middle:]
    for half, wanted in ((before, blocks // 2), (after, blocks - blocks // 2)):
        while len(half) < wanted:
            half.append(block := Block(model.channels))
            block.second.weight.zero_()
    deep.blocks = nn.ModuleList(before + after)
    return deep


@torch.no_grad()
def widened(model: Model, channels: int) -> Model:
    """The same function with more channels, to which the old ones do not listen yet."""
    wide = Model(len(model.blocks), channels)
    for name, new in wide.named_parameters():
        old = model.get_parameter(name)
        rows = new[: len(old)]
        rows.zero_()
        if name.endswith(".weight") and name.split(".")[0] in ("context", "hidden"):
            rows.view(len(old), 2, -1)[..., : model.channels] = old.view(len(old), 2, -1)
        else:
            rows[..., : old.shape[-1]] = old
    return wide
