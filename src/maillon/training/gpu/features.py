"""The network's inputs, byte for byte those of kernel/network/features.cpp, which explains them.

One warp works out one player's planes of one board. It sees the second player's board transposed,
so that every player goes from top to bottom.
"""

import functools

import torch
import triton
import triton.language as tl
from torch import Tensor

from maillon.engine.arrays import FULL_SCALE, INPUT_PLANES, PLAYER_PLANES
from maillon.training.gpu.rows import (
    any_of,
    facing,
    grow,
    neighbours,
    one_of,
    packed,
    spread,
    unpacked,
)

CHAIN_LENGTH_PLANE = 11
"""At full scale just when the player has joined both edges."""

LEAST_SPAN = 16
"""The rows and columns that a warp works on, whatever the board."""
REGISTERS = 128
"""A thread's. Left to itself the compiler takes 255, and few warps would fit at once."""

_FULL, _PLANES, _EACH = map(tl.constexpr, (FULL_SCALE, INPUT_PLANES, PLAYER_PLANES))
_UNREACHABLE = tl.constexpr(100)
_STEEP, _MODERATE, _GENTLE = map(tl.constexpr, (0, 256, 512))  # Where each of the scales starts.


def features(views: Tensor) -> Tensor:
    """By board, row, column and plane."""
    count, size, _ = views.shape
    scales = _scales(views.device)
    planes = views.new_empty(count, INPUT_PLANES, size, size)
    span = triton.next_power_of_2(max(size + 1, LEAST_SPAN))
    _write_player[count, 2](
        views.contiguous(), planes, scales, size, span, num_warps=1, maxnreg=REGISTERS
    )
    lines = torch.arange(size, device=views.device)
    near_edges = scales[torch.minimum(lines, lines.flip(0))]
    empty, board, own_edges, opposing_edges = planes[:, 2 * PLAYER_PLANES :].unbind(1)
    empty.copy_((views == 0).to(torch.int8) * FULL_SCALE)
    board.fill_(FULL_SCALE)
    own_edges.copy_(near_edges[:, None])
    opposing_edges.copy_(near_edges)
    return planes.permute(0, 2, 3, 1).contiguous()


@functools.cache
def _scales(device: torch.device) -> Tensor:
    levels = [
        int(FULL_SCALE * ratio**stones + 0.5) if stones < 50 else 0
        for ratio in (0.55, 0.72, 0.86)
        for stones in range(256)
    ]
    return torch.tensor(levels, dtype=torch.int8, device=device)


@triton.jit(do_not_specialize=["size"])
def _write_player(
    views: tl.tensor, planes: tl.tensor, scales: tl.tensor, size: tl.tensor, span: tl.constexpr
) -> None:
    number, player, lines = tl.program_id(0), tl.program_id(1), tl.arange(0, span)
    row, column = lines[:, None], lines[None, :]
    inside, cells = (row < size) & (column < size), size * size
    at = tl.where(player == 0, row * size + column, column * size + row)
    stones = tl.load(views + number * cells + at, inside, other=-1)
    own, empty = packed(stones == 1 + player), packed(stones == 0)
    board = packed(inside)
    top, bottom = tl.where(lines == 0, board, 0), tl.where(lines == size - 1, board, 0)
    out = planes + (number * _PLANES + player * _EACH) * cells + at

    links, bridge_cells = _links(own, empty, board)
    upper, upper_cells = _templates(1, own, empty, top)
    lower, lower_cells = _templates(4, own, empty, bottom)
    first = _distances(upper & board, own, empty, links)
    second = _distances(lower & board, own, empty, links)
    excess, shortest = _through(first, second, empty)
    carriers = (bridge_cells | upper_cells | lower_cells) & empty
    tl.store(out, unpacked(own) * _FULL, inside)
    tl.store(out + cells, tl.load(scales + _MODERATE + first), inside)
    tl.store(out + 2 * cells, tl.load(scales + _MODERATE + second), inside)
    tl.store(out + 3 * cells, (first == 0) * _FULL, inside)
    tl.store(out + 4 * cells, (second == 0) * _FULL, inside)
    tl.store(out + 5 * cells, (excess == 0) * _FULL, inside)
    tl.store(out + 6 * cells, tl.load(scales + _STEEP + excess), inside)
    tl.store(out + 7 * cells, tl.load(scales + _MODERATE + shortest), inside)
    tl.store(out + 8 * cells, _bottlenecks(first, (excess == 0) & unpacked(empty)), inside)
    tl.store(out + 9 * cells, unpacked(carriers) * _FULL, inside)

    first, second = _distances(top, own, empty, None), _distances(bottom, own, empty, None)
    excess, shortest = _through(first, second, empty)
    tl.store(out + 10 * cells, tl.load(scales + _STEEP + excess), inside)
    tl.store(out + 11 * cells, tl.load(scales + _GENTLE + shortest), inside)

    first, second = _two_distances(top, own, empty), _two_distances(bottom, own, empty)
    excess, shortest = _through(first, second, empty)
    tl.store(out + 12 * cells, tl.load(scales + _MODERATE + excess), inside)
    tl.store(out + 13 * cells, tl.load(scales + _GENTLE + shortest), inside)


@triton.jit
def _links(own: tl.tensor, empty: tl.tensor, board: tl.tensor) -> tuple[tl.tuple, tl.tensor]:
    """For each way, where a contact and a bridge can start; and the cells of standing bridges."""
    theirs = board & ~own & ~empty
    west, east = board & 1, board & ~(board >> 1)
    edges = (east, east, 0, west, west, 0)
    links: tl.tuple = ()
    carriers = tl.zeros_like(own)
    for way in tl.static_range(6):
        free = facing(way, empty)
        left = facing(way + 1, theirs) | edges[(way + 1) % 6]
        right = facing(way + 5, theirs) | edges[(way + 5) % 6]
        bridges = free & facing(way + 1, empty)
        links += ((~(empty & free & left & right), bridges),)
        carriers |= spread(way, own & bridges & facing(way + 1, facing(way, own)))
    return links, carriers


@triton.jit
def _linked(cells: tl.tensor, links: tl.tuple | None) -> tl.tensor:
    if links is None:
        result = neighbours(cells)
    else:
        result = tl.zeros_like(cells)
        for way in tl.static_range(6):
            contacts, bridges = links[way]
            result |= facing(way + 3, cells & contacts | facing(way + 4, cells & bridges))
    return result


@triton.jit
def _templates(
    down: tl.constexpr, own: tl.tensor, empty: tl.tensor, edge: tl.tensor
) -> tuple[tl.tensor, tl.tensor]:
    """The cells from which a stone holds on to an edge, and those that standing templates need."""
    free = own | empty
    first = free & edge
    second = free & facing(down, first) & facing(down + 1, first)
    triangles = free & facing(down, second) & facing(down + 1, second)
    third = triangles & (triangles << 1 | triangles >> 1)
    five = triangles & triangles << 1 & triangles >> 1 & triangles << 2 & triangles >> 2
    fourth = spread(down + 3, five & facing(down + 3, free) & facing(down + 4, free))
    ziggurats = (own | (own & third) << 1 | (own & third) >> 1) & third
    middles = spread(down, ziggurats) | own & second
    return first | second | third | fourth, ziggurats | middles | spread(down, middles)


@triton.jit
def _distances(
    reached: tl.tensor, own: tl.tensor, empty: tl.tensor, links: tl.tuple | None
) -> tl.tensor:
    result = tl.full((own.shape[0], own.shape[0]), _UNREACHABLE, tl.int32)
    done, stones = ~(own | empty), 0
    while any_of(reached & ~done) & (stones < _UNREACHABLE):
        fresh = reached & own & ~done
        while any_of(fresh):
            further = _linked(fresh, links)
            fresh = further & own & ~reached
            reached |= further
        layer = reached & ~done
        result = tl.where(unpacked(layer), stones, result)
        done |= reached
        reached |= _linked(layer & empty, links)
        stones += 1
    return result


@triton.jit
def _two_distances(edge: tl.tensor, own: tl.tensor, empty: tl.tensor) -> tl.tensor:
    result = tl.full((own.shape[0], own.shape[0]), _UNREACHABLE, tl.int32)
    layer = (edge | neighbours(grow(edge & own, own))) & empty
    liberties = neighbours(own)
    done, once, twice, stones = ~empty, tl.zeros_like(own), tl.zeros_like(own), 0
    while any_of(layer) & (stones < _UNREACHABLE):
        result = tl.where(unpacked(layer), stones, result)
        for way in tl.static_range(6):
            reach = facing(way, layer & ~liberties)
            twice |= once & reach
            once |= reach
        # Two ways through groups may lead to the same cell, so these cells go one by one.
        rest = layer & liberties
        while any_of(rest):
            cell = one_of(rest)
            beyond = neighbours(grow(cell, own))
            twice |= once & beyond
            once |= beyond
            rest &= ~cell
        done |= layer
        layer = twice & ~done
        stones += 1
    return result


@triton.jit
def _through(first: tl.tensor, second: tl.tensor, empty: tl.tensor) -> tuple[tl.tensor, tl.tensor]:
    """Each cell's detour, and the length of the shortest route."""
    length = first + second + unpacked(empty).to(tl.int32)
    shortest = tl.minimum(tl.min(length), _UNREACHABLE)
    return tl.where(length >= _UNREACHABLE, _UNREACHABLE, length - shortest), shortest


@triton.jit
def _bottlenecks(stages: tl.tensor, on_route: tl.tensor) -> tl.tensor:
    stages = tl.where(on_route, stages, -1)
    result, stage = tl.zeros_like(stages), tl.max(stages)
    while stage >= 0:
        width = tl.sum((stages == stage).to(tl.int32))
        result = tl.where(stages == stage, _FULL // tl.maximum(width, 1), result)
        stage -= 1
    return result
