"""Sets of cells in a Triton kernel: a vector with a word for each row, and a bit for each column.

The vector is longer than the board, so an empty row lies above the first and below the last. The
six ways turn anticlockwise from east, and are counted modulo 6.
"""

import triton
import triton.language as tl

_BITS, _ALL_BITS = tl.constexpr(20), tl.constexpr(2**20 - 1)


@triton.jit
def facing(way: tl.constexpr, cells: tl.tensor) -> tl.tensor:
    """The places whose neighbour that way is one of `cells`. Some may be off the board."""
    rows = tl.arange(0, cells.shape[0])
    if way % 6 == 1 or way % 6 == 2:
        cells = tl.gather(cells, (rows - 1) & (cells.shape[0] - 1), 0)
    if way % 6 == 4 or way % 6 == 5:
        cells = tl.gather(cells, (rows + 1) & (cells.shape[0] - 1), 0)
    if way % 6 == 0 or way % 6 == 1:
        cells >>= 1
    if way % 6 == 3 or way % 6 == 4:
        cells <<= 1
    return cells


@triton.jit
def spread(way: tl.constexpr, cells: tl.tensor) -> tl.tensor:
    """A step that way or the next."""
    return facing(way + 3, cells) | facing(way + 4, cells)


@triton.jit
def neighbours(cells: tl.tensor) -> tl.tensor:
    above, below = facing(2, cells), facing(5, cells)
    return above | below | (cells | above) >> 1 | (cells | below) << 1


@triton.jit
def any_of(cells: tl.tensor) -> tl.tensor:
    return tl.max(cells) != 0


@triton.jit
def one_of(cells: tl.tensor) -> tl.tensor:
    rows = tl.arange(0, cells.shape[0])
    last = tl.max(tl.where(cells != 0, rows << _BITS | cells & -cells, 0))
    return tl.where(rows == last >> _BITS, last & _ALL_BITS, 0)


@triton.jit
def grow(seed: tl.tensor, stones: tl.tensor) -> tl.tensor:
    """The seed, and the stones joined to it."""
    fresh = neighbours(seed) & stones & ~seed
    while any_of(fresh):
        seed |= fresh
        fresh = neighbours(fresh) & stones & ~seed
    return seed


@triton.jit
def packed(grid: tl.tensor) -> tl.tensor:
    """The set of the cells that are true, by row and column."""
    return tl.sum(grid.to(tl.int32) << tl.arange(0, grid.shape[1])[None, :], 1)


@triton.jit
def unpacked(cells: tl.tensor) -> tl.tensor:
    return (cells[:, None] >> tl.arange(0, cells.shape[0])[None, :] & 1) != 0
