"""Learning with activations rounded as the kernel rounds them, so that rounding costs little."""

import torch
from torch import Tensor
from torch.nn import functional

from maillon.training.gpu.network import UNIT
from maillon.training.model import HexConvolution


def rounded(layer: HexConvolution, planes: Tensor, added: Tensor | None) -> Tensor:
    """In place of `model.activated`. Gradients pass as if nothing were rounded."""
    sums = functional.conv2d(planes, layer.square().to(planes.dtype), padding=int(layer.taps > 1))

    # As rows of cells, one compiled function serves every size of board.
    def rows(tensor: Tensor) -> Tensor:
        cells = tensor.to(sums.dtype).expand_as(sums).permute(0, 2, 3, 1).flatten(0, 2)
        torch._dynamo.mark_dynamic(cells, 0)
        return cells

    levels = _levels(rows(sums), layer.bias, None if added is None else rows(added))
    return levels.view(len(sums), *sums.shape[2:], -1).permute(0, 3, 1, 2)


@torch.compile
def _levels(sums: Tensor, biases: Tensor, added: Tensor | None) -> Tensor:
    """Compiled, this is one pass over the card's memory."""
    levels = functional.relu6(sums + biases if added is None else sums + biases + added)
    return (levels + ((levels / UNIT).round() * UNIT - levels).detach()).to(sums.dtype)
