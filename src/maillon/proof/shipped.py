"""The strategies and opening maps that come with Maillon. The solver never looks at them.

``python -m maillon.explain.shipping`` makes them again, and ``maillon.explain.settling`` the part
that is known of the next map.
"""

import json
from functools import cache
from importlib import resources

from maillon.errors import MaillonError
from maillon.proof.document import Proof
from maillon.proof.strategy import Strategy
from maillon.rules import Board, Cell, Color, Variant, parse_cell

__all__ = [
    "first_player_proof",
    "opening_map",
    "openings_proof",
    "settled_openings",
    "shipped_strategy",
]

FIRST_PLAYER_SIZES = range(1, 10)
OPENINGS_SIZES = range(1, 8)
MAPS_FILE = "opening-maps.json"
FOLDER = resources.files(__package__) / "strategies"
SETTLED = FOLDER / "settled-openings.json"


def first_player_file(size: int) -> str:
    return f"first-player-{size}.proof"


def openings_file(size: int) -> str:
    return f"openings-{size}.proof"


def first_player_proof(size: int) -> Proof:
    """How Black wins the empty square board, in few tactics."""
    _require(size, FIRST_PLAYER_SIZES)
    return _proof(first_player_file(size))


def openings_proof(size: int) -> Proof:
    """How the winner wins after each first move."""
    _require(size, OPENINGS_SIZES)
    return _proof(openings_file(size))


def opening_map(size: int) -> frozenset[Cell] | None:
    """The first moves that are proved to win, when all the others are proved to lose."""
    names = json.loads((FOLDER / MAPS_FILE).read_bytes())["winning"].get(str(size))
    return None if names is None else frozenset(map(parse_cell, names.split()))


def settled_openings(size: int) -> dict[Cell, Color]:
    """Who is proved to win after each first move, for as many of them as are settled."""
    if (winning := opening_map(size)) is not None:
        cells = Board(size).shape.cells
        return {cell: Color.BLACK if cell in winning else Color.WHITE for cell in cells}
    winners = json.loads(SETTLED.read_bytes())["sizes"].get(str(size), {})
    return {parse_cell(name): Color(winner) for name, winner in winners.items()}


def shipped_strategy(board: Board) -> Strategy | None:
    """A strategy that wins this position for the player to move, by a swap if need be."""
    if board.variant is not Variant.HEX or board.cols != board.rows or board.is_over:
        return None
    if board.opening == "swap" and not (board.black or board.white):
        return None  # A first move that wins would be taken over.
    shelves = (FIRST_PLAYER_SIZES, first_player_file), (OPENINGS_SIZES, openings_file)
    for sizes, file in shelves:
        if board.cols in sizes:
            strategy = _strategy(file(board.cols))
            if strategy.covers(board, quickly=True):
                return strategy
            if board.can_swap and strategy.covers(board, board.to_move.opponent):
                return strategy
    return None


def _require(size: int, sizes: range) -> None:
    if size not in sizes:
        raise MaillonError(
            "this strategy is shipped for sizes 1 to {largest}, not for {size}",
            largest=sizes[-1],
            size=size,
        )


def _proof(name: str) -> Proof:
    return Proof((FOLDER / name).read_bytes(), trusted=True)  # The tests check every one.


@cache
def _strategy(name: str) -> Strategy:
    return _proof(name).strategy()
