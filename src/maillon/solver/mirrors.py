"""The mirrors of the grid that leave one player's edges where they are."""

from collections.abc import Collection
from typing import NamedTuple, Self

from maillon.rules import Cell, Color, Shape
from maillon.solver.outline import Point


class Mirror(NamedTuple):
    """For Black, it takes column c of row r to column `offset - c - r`."""

    color: Color
    offset: int

    @classmethod
    def across(cls, cells: Collection[Cell], color: Color) -> Self:
        """The only one that could keep these cells."""
        places = [2 * c + r if color is Color.BLACK else 2 * r + c for c, r in cells]
        return cls(color, (min(places) + max(places)) // 2)

    @property
    def mapping(self) -> str:
        """As the proof format writes it."""
        black = f"m,{self.offset:+}+0"
        return black if self.color is Color.BLACK else f"t,{black},t"

    def image(self, point: Point) -> Point:
        c, r = point
        return (self.offset - c - r, r) if self.color is Color.BLACK else (c, self.offset - c - r)

    def keeps(self, cells: Collection[Cell]) -> bool:
        return set(map(self.image, cells)) == set(cells)

    def indices(self, shape: Shape) -> list[int]:
        """The image of each cell. One whose image is off the board stays where it is."""
        index: dict[Point, int] = {cell: shape.index(cell) for cell in shape.cells}
        return [index.get(self.image(cell), own) for cell, own in index.items()]
