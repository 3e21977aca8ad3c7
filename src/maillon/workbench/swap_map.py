"""What every first move is worth if it is not swapped.

One search of the empty board would look at a few good cells only. Here each gets its own, unless a
proof or the opening book has it already.
"""

import time
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from maillon.engine import Analysis
from maillon.engine.openings import opening_book
from maillon.proof.shipped import settled_openings
from maillon.rules import Board, Cell, Color, Opening, Variant
from maillon.solver import Limit
from maillon.workbench.engines import SOLVER_MEMORY_MB
from maillon.workbench.jobs import Job

_SECONDS_A_CELL = 0.5
_SECONDS_BETWEEN_REPORTS = 0.25


class Findings(NamedTuple):
    nodes: int
    cells: dict[Cell, Analysis]


class SwapMap:
    def __init__(self, empty: Board) -> None:
        self.board = empty.with_opening(Opening.FREE)
        self._twins = {cell: _twin(empty, cell) for cell in empty.legal_moves()}
        book = opening_book(self.board)
        self._known = {**book, **_solved_openings(self.board)}
        self._nodes = {twin: book[twin].visits if book else 0 for twin in self._twins.values()}

    def items(self) -> Iterator[tuple[Cell, Analysis]]:
        known = self._known
        return ((cell, known[twin]) for cell, twin in self._twins.items() if twin in known)

    def short_of(self, nodes: int) -> list[Cell]:
        """The unsolved cells that have not had a search of `nodes` yet."""
        solved = {cell for cell, analysis in self._known.items() if analysis.solved}
        return [cell for cell, given in self._nodes.items() if given < nodes and cell not in solved]

    def learn(self, findings: Findings) -> None:
        self._known |= findings.cells
        self._nodes |= dict.fromkeys(findings.cells, findings.nodes)


def search_cells(board: Board, cells: list[Cell], nodes: int, job: Job[Findings]) -> Findings:
    """Give each first move a search of `nodes`, or as many of them as there is time for."""
    limit = Limit(_SECONDS_A_CELL, nodes, memory_mb=SOLVER_MEMORY_MB)
    found, reported = {}, time.monotonic()
    with job.engines.analyser() as analyser:
        for cell in cells:
            analysis = analyser.analyse(board.play(cell), limit, stop=job.stop)
            if job.stop.is_set():
                break
            found[cell] = replace(analysis, moves=())
            if time.monotonic() - reported > _SECONDS_BETWEEN_REPORTS:
                reported = time.monotonic()
                job.report(Findings(nodes, dict(found)))
    return Findings(nodes, found)


def _solved_openings(board: Board) -> dict[Cell, Analysis]:
    winners = settled_openings(board.cols) if board == Board(board.cols) else {}
    return {cell: Analysis(None, float(won is Color.BLACK), won) for cell, won in winners.items()}


def _twin(board: Board, cell: Cell) -> Cell:
    """One cell to stand for all those that a symmetry of the board makes equal."""
    if board.variant is Variant.TORUS:
        return Cell(0, 0)
    if board.variant is Variant.Y:
        return Cell(*sorted([*cell, board.cols - 1 - sum(cell)])[:2])
    return min(cell, Cell(board.cols - 1 - cell.column, board.rows - 1 - cell.row))
