"""Which moves win the fight for a connection easily, and how easily."""

import threading
from dataclasses import replace
from typing import NamedTuple

from maillon.rules import Board, Cell, Color
from maillon.solver.connecting import pose
from maillon.solver.inspection import End
from maillon.solver.results import Limit
from maillon.solver.session import Session

_LEAST_NODES = 6
_MOST_NODES = 1000
_SLACK = 1
_MOST_TRIED = 30
_MEMORY_MB = 4


class Trial(NamedTuple):
    """What the win after a move took, in a search of its own."""

    cells: int
    nodes: int


def easy_wins(
    board: Board, color: Color, ends: tuple[End, End], limit: Limit, stop: threading.Event | None
) -> dict[Cell, Trial]:
    """One winning move for certain, if there is one, and others that are not much harder."""
    problem, cells = pose(board, color, ends, board.stones(color), board.empty, color)
    with Session(problem, board.shape, limit, prove=False, stop=stop) as shared:
        first = shared.solve()
        if first is None or first.winner is not color or not cells:
            return {}
        move = first.key or min(first.carrier or cells)
        trials = {move: Trial(len(first.carrier), shared.nodes)}
        nodes = min(_MOST_NODES, _LEAST_NODES + _SLACK * shared.nodes)
        tried = 0
        for cell in sorted(cells, key=lambda cell: (cell != move, cell not in first.carrier, cell)):
            found = shared.solve([cell], nodes=nodes)
            if found is None or found.winner is not color:
                continue
            small = replace(limit, nodes=2 * nodes, memory_mb=_MEMORY_MB)
            with Session(problem, board.shape, small, prove=False, stop=stop) as own:
                if found := own.solve([cell]):
                    trials[cell] = Trial(len(found.carrier), own.nodes)
                    nodes = min(nodes, _LEAST_NODES + _SLACK * own.nodes)
            if (tried := tried + 1) >= _MOST_TRIED:
                break
    return trials
