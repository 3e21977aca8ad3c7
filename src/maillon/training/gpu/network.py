"""The network in 8-bit integers, as the kernel runs it, for many boards at once."""

from typing import NamedTuple

import torch
import triton
import triton.language as tl
from torch import Tensor

from maillon.engine.arrays import FULL_SCALE, PLAYER_PLANES
from maillon.training.gpu.features import CHAIN_LENGTH_PLANE, features
from maillon.training.model import Block, HexConvolution, Model

UNIT = 6 / FULL_SCALE
"""One level of activation, so that the full scale is the cap of ReLU6."""
TILE = {"span": 128, "num_warps": 4, "num_stages": 3}
"""How many cells one program convolves, and how."""

_FULL = tl.constexpr(FULL_SCALE)


class Prediction(NamedTuple):
    """For the mover of each board."""

    values: Tensor
    """From -1 to 1, and exactly so only where the game is over."""
    logits: Tensor
    """By board and cell, occupied ones included."""


class Convolution:
    def __init__(self, layer: HexConvolution, input_unit: float = UNIT) -> None:
        weights = layer.weight.detach()
        steps = weights.abs().amax(1).clamp(min=1e-12) / 126
        # Each tap makes up for the rounding of those before it, which see much the same levels.
        totals = (weights / steps[:, None]).view(len(steps), -1, layer.taps).cumsum(2).round()
        rounded = totals.diff(dim=2, prepend=torch.zeros_like(totals[..., :1]))
        self.weights = rounded.to(torch.int8).permute(2, 0, 1).contiguous()
        self.scales = steps * (input_unit / UNIT)
        self.biases = layer.bias.detach() / UNIT + 0.5  # The half makes truncation round.

    def __call__(
        self, levels: Tensor, shifts: Tensor | None = None, residual: Tensor | None = None
    ) -> Tensor:
        """ReLU6 of the convolved levels, the biases, each board's shifts and the residual."""
        count, size, _, _ = levels.shape
        taps, outputs, inputs = self.weights.shape
        result, cells = levels.new_empty(count, size, size, outputs), count * size * size
        tensors = levels, self.weights, self.scales, self.biases, shifts, residual, result
        programs = -(-cells // TILE["span"])
        _convolve[(programs,)](*tensors, cells, size, taps, inputs, outputs, **TILE)
        return result


class Network:
    """Its channels must be a power of two, from 32 up."""

    def __init__(self, model: Model) -> None:
        self._model = model
        self._stem = Convolution(model.stem, 1 / FULL_SCALE)
        blocks = (block for block in model.blocks if isinstance(block, Block))
        self._blocks = [(Convolution(block.first), Convolution(block.second)) for block in blocks]
        self._summary = Convolution(model.summary)

    @torch.no_grad()
    def __call__(self, views: Tensor) -> Prediction:
        model, planes = self._model, features(views)
        trunk = self._stem(planes)
        for depth, (first, second) in enumerate(self._blocks):
            at_mid_depth = depth == len(self._blocks) // 2
            shifts = model.context(_pool(trunk)) / UNIT if at_mid_depth else None
            trunk = second(first(trunk, shifts), residual=trunk)
        logits = model.policy.weight.new_empty(len(views), views[0].numel())
        _weigh[(-(-logits.numel() // 128),)](
            trunk, model.policy.weight * UNIT, logits, logits.numel(), model.channels, 128
        )
        odds = model.value(model.hidden(_pool(self._summary(trunk))).relu())[:, 0]
        return judged(planes, odds, logits)


def judged(planes: Tensor, odds: Tensor, logits: Tensor) -> Prediction:
    """From the logarithms of the mover's odds, unless the planes show a whole chain."""
    won, lost = (planes[:, 0, 0, CHAIN_LENGTH_PLANE::PLAYER_PLANES] == FULL_SCALE).unbind(1)
    values = (odds / 2).tanh().clamp(-0.998, 0.998)
    return Prediction(values.masked_fill(won, 1).masked_fill(lost, -1), logits)


def _pool(levels: Tensor) -> Tensor:
    """Each channel's mean, and then each channel's maximum."""
    count, size, _, channels = levels.shape
    result = torch.empty(count, 2 * channels, device=levels.device)
    _mean_and_maximum[(count,)](levels, result, size * size, channels, 32, num_warps=2)
    return result * UNIT


@triton.jit(do_not_specialize=["cells", "size"])
def _convolve(
    levels: tl.tensor,
    weights: tl.tensor,
    scales: tl.tensor,
    biases: tl.tensor,
    shifts: tl.tensor | None,
    residual: tl.tensor | None,
    result: tl.tensor,
    cells: tl.tensor,
    size: tl.tensor,
    taps: tl.constexpr,
    inputs: tl.constexpr,
    outputs: tl.constexpr,
    span: tl.constexpr,
) -> None:
    cell = tl.program_id(0) * span + tl.arange(0, span)[:, None]
    row, column, exists = cell // size % size, cell % size, cell < cells
    ins, outs = tl.arange(0, inputs), tl.arange(0, outputs)[None, :]
    sums = tl.zeros((span, outputs), tl.int32)
    for tap in range(taps):
        place = 4 - taps // 2 + tap  # In reading order, in the square of nine around the cell.
        down, right = place // 3 - 1, place % 3 - 1
        inside = (row + down >= 0) & (row + down < size)
        inside &= (column + right >= 0) & (column + right < size) & exists
        seen = tl.load(levels + (cell + down * size + right) * inputs + ins[None, :], inside, 0)
        weight = tl.load(weights + (tap * outputs + outs) * inputs + ins[:, None])
        sums = tl.dot(seen, weight, sums, out_dtype=tl.int32)
    level = sums.to(tl.float32) * tl.load(scales + outs) + tl.load(biases + outs)
    if shifts is not None:
        level += tl.load(shifts + cell // (size * size) * outputs + outs, exists, 0)
    if residual is not None:
        level += tl.load(residual + cell * outputs + outs, exists, 0).to(tl.float32)
    level = tl.minimum(tl.maximum(level, 0), _FULL)
    tl.store(result + cell * outputs + outs, level.to(tl.int8), exists)


@triton.jit(do_not_specialize=["cells"])
def _mean_and_maximum(
    levels: tl.tensor,
    result: tl.tensor,
    cells: tl.tensor,
    channels: tl.constexpr,
    span: tl.constexpr,
) -> None:
    board, channel = tl.program_id(0), tl.arange(0, channels)
    sums, peaks = tl.zeros((span, channels), tl.int32), tl.zeros((span, channels), tl.int32)
    first = 0
    while first < cells:
        cell = first + tl.arange(0, span)[:, None]
        at = (board * cells + cell) * channels + channel[None, :]
        seen = tl.load(levels + at, cell < cells, 0).to(tl.int32)
        sums, peaks, first = sums + seen, tl.maximum(peaks, seen), first + span
    tl.store(result + 2 * board * channels + channel, tl.sum(sums, 0) / cells)
    tl.store(result + (2 * board + 1) * channels + channel, tl.max(peaks, 0))


@triton.jit(do_not_specialize=["cells"])
def _weigh(
    levels: tl.tensor,
    weights: tl.tensor,
    result: tl.tensor,
    cells: tl.tensor,
    channels: tl.constexpr,
    span: tl.constexpr,
) -> None:
    cell, channel = tl.program_id(0) * span + tl.arange(0, span), tl.arange(0, channels)[None, :]
    seen = tl.load(levels + cell[:, None] * channels + channel, cell[:, None] < cells, 0)
    tl.store(result + cell, tl.sum(seen * tl.load(weights + channel), 1), cell < cells)
