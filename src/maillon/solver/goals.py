"""What a player wants to join, and how the fight for it is put to the kernel."""

from collections.abc import Iterable, Set
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from maillon.errors import MaillonError
from maillon.kernel import solver
from maillon.messages import Message
from maillon.proof import Proof
from maillon.proof.places import place_of
from maillon.rules import Board, Cell, Color, Edge
from maillon.solver.inspection import End, own_end
from maillon.solver.mirrors import Mirror
from maillon.solver.outline import Point, outline, spread
from maillon.solver.positions import kernel_position, require_hex

Cells = frozenset[Cell]


class Question(NamedTuple):
    """A position in the fight for a goal."""

    carrier: Cells
    stones: Cells = frozenset()
    """Those that the player has added to the board's."""
    moving_first: bool = False


@dataclass(frozen=True)
class Verdict:
    """What a search has proved of a connection."""

    holds: bool | None
    """``None`` if the limit came first."""
    move: Cell | None = None
    """A move that wins the fight, if the side that moves first has one."""
    carrier: frozenset[Cell] = frozenset()
    """The cells that the winner of the fight needs, the move included."""
    proof: Proof | None = None
    """Only a connection that holds has one."""
    nodes: int = 0


@dataclass(frozen=True)
class Goal:
    """To join all the ends, with one's stones and `edges`. An empty end counts as a stone."""

    board: Board
    color: Color
    ends: tuple[End, ...]
    edges: tuple[Edge, ...]

    def __post_init__(self) -> None:
        require_hex(self.board, Message("connections"))
        for end in self.ends:
            own_end(self.board, self.color, end)

    @cached_property
    def stones(self) -> frozenset[Cell]:
        return self.board.stones(self.color) | {end for end in self.ends if isinstance(end, Cell)}

    def checked(self, carrier: Iterable[Cell]) -> frozenset[Cell]:
        """A carrier, which must be empty."""
        cells = frozenset(carrier)
        for cell in sorted(cells):
            if cell in self.ends:
                raise MaillonError("{cell} is an end, so it cannot be in the carrier", cell=cell)
            if self.board[cell] is not None:
                raise MaillonError(
                    "{cell} is a {color} stone, so it cannot be in the carrier",
                    cell=cell,
                    color=self.board[cell],
                )
        return cells

    def with_stones(self, cells: Set[Cell]) -> "Goal":
        sets = (cells, ()) if self.color is Color.BLACK else ((), cells)
        return replace(self, board=self.board.setup(*sets))

    def points(self, end: End) -> list[Point]:
        """An edge is as a row of stones just off the board, which touches the same cells."""
        if isinstance(end, Cell):
            return [end]
        if end.color is Color.BLACK:
            row = -1 if end is Edge.NORTH else self.board.rows
            return [(column, row) for column in range(self.board.cols)]
        column = -1 if end is Edge.WEST else self.board.cols
        return [(column, row) for row in range(self.board.rows)]

    def group(self, end: End, cells: Set[Cell] = frozenset()) -> set[Point]:
        """All that would be joined to an end if the player had these cells too."""
        return spread({self.points(end)[0]}, self._held | cells)

    def apart(self, cells: Set[Cell] = frozenset()) -> list[End]:
        """One end of each group, if the player had these cells too."""
        captains: list[End] = []
        reached: set[Point] = set()
        for end in self.ends:
            if self.points(end)[0] not in reached:
                captains.append(end)
                reached |= self.group(end, cells)
        return captains

    @cached_property
    def _held(self) -> set[Point]:
        return {*self.stones, *(point for edge in self.edges for point in self.points(edge))}


class Posed(NamedTuple):
    problem: solver.Problem
    cells: list[Cell]
    """Those of the carrier that take part."""
    has_sides: bool
    """Whether the cutter has a connection of its own to make, as in `outline`."""
    symmetry: str
    """The map of the proof format under which the fight is the same, if there is one."""


def pose(goal: Goal, carrier: frozenset[Cell], to_move: Color) -> Posed:
    """The fight for a goal with two ends, as the kernel takes it."""
    shape, color, ends = goal.board.shape, goal.color, goal.ends
    region = goal.group(ends[0], carrier)
    border = outline(region, *map(goal.group, ends))
    holes: set[Point] = set()
    sides = None
    if border is not None:
        # What the outline encloses and the region lacks is as good as the cutter's stones.
        gaps: set[Point] = {cell for cell in shape.cells if cell not in region}
        holes = gaps - spread(border.outside, gaps)
        sides = [[shape.index(cell) for cell in carrier if cell in arc] for arc in border.arcs]
    owned = {
        color: [cell for cell in goal.stones if cell in region or cell in ends],
        color.opponent: [cell for cell in shape.cells if cell in holes and cell not in ends],
    }
    position = goal.board.cleared().setup(owned[Color.BLACK], owned[Color.WHITE], to_move=to_move)
    playable = [cell for cell in carrier if cell in region]
    mirror = None
    if sides is not None and playable:
        mirror, arcs = Mirror.across(playable, color), [set(map(shape.cell, s)) for s in sides]
        kept = [playable, *owned.values(), *([end] for end in ends if isinstance(end, Cell))]
        if not (all(map(mirror.keeps, kept)) and set(map(mirror.image, arcs[0])) == arcs[1]):
            mirror = None
    problem = solver.Problem.connection(
        kernel_position(position),
        color is Color.WHITE,
        [place_of(end, shape) for end in ends],
        [place_of(edge, shape) for edge in goal.edges],
        [shape.index(cell) for cell in playable],
        sides,
        [] if mirror is None else mirror.indices(shape),
    )
    return Posed(problem, playable, sides is not None, "" if mirror is None else mirror.mapping)
