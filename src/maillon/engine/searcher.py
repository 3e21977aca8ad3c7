"""The kernel's search, in the library's terms. It knows nothing of the swap rule."""

import math
import random
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from maillon.engine.analysis import Analysis, MoveAnalysis
from maillon.engine.variants import variant_search
from maillon.kernel import search as kernel
from maillon.rules import Board, Cell, Color, Shape, Variant
from maillon.solver.budget import Budget
from maillon.solver.positions import kernel_position

if TYPE_CHECKING:
    from maillon.kernel.network import Network
    from maillon.kernel.search import Search, _Line

Progress = Callable[[Analysis], None]

PROGRESS_SECONDS = 0.15
_ENDLESS = 2**62


@dataclass(frozen=True)
class Tuning:
    """The constants of the search. docs/engine.md explains them."""

    examine_at: int = 40
    """The visit at which a node's connections are worked out. 0 does without all theory."""
    exploration: float = 0.8
    untried_penalty: float = 0.3
    softness: float = 1.8
    confidence: float | None = None
    """Multiplies the log-odds of an estimate. By default, only the shipped network's are scaled."""


class Searcher:
    """Keeps what it has searched from one position to the next, for as long as that can recur."""

    def __init__(self, network: "Network | None", tuning: Tuning, seeds: random.Random) -> None:
        self._network, self._tuning, self._seeds = network, tuning, seeds
        self._current: tuple[Shape, Search] | None = None

    def search(
        self,
        board: Board,
        budget: Budget,
        *,
        only: Iterable[Cell] | None = None,
        progress: Progress | None = None,
    ) -> Analysis:
        """Search on. With `only`, the verdict is about those moves alone."""
        if self._current is None or self._current[0] != board.shape:
            self._current = board.shape, self._begin(board)
        search = self._current[1]
        indices = None if only is None else [board.shape.index(cell) for cell in only]
        search.set_root(kernel_position(board), indices)
        next_report = time.monotonic()
        confidence = self.confidence(board)

        def heartbeat() -> bool:
            nonlocal next_report
            if progress is not None and time.monotonic() >= next_report:
                next_report = time.monotonic() + PROGRESS_SECONDS
                progress(_analysis(board, *search.report(), confidence))
            return not budget.stopped

        if not budget.stopped:
            visits = _ENDLESS if budget.whole.nodes is None else budget.whole.nodes
            memory = budget.whole.memory_mb << 20
            search.run(visits, budget.seconds, budget.whole.threads, memory, heartbeat)
        return _analysis(board, *search.report(), confidence)

    def confidence(self, board: Board) -> float:
        """The multiple of its own log-odds that it reports on this board."""
        has_network = self._network is not None and board.variant is Variant.HEX
        return (self._tuning.confidence or 1) if has_network else 1

    def _begin(self, board: Board) -> "Search":
        seed, tuning = self._seeds.getrandbits(64), self._tuning
        if board.variant is not Variant.HEX:
            return variant_search(board, seed, examine=tuning.examine_at > 0)
        position = kernel_position(board)
        if self._network is None:
            return kernel.PlayoutSearch(position, tuning.examine_at, seed)
        constants = tuning.exploration, tuning.untried_penalty, tuning.softness
        return kernel.NetworkSearch(position, tuning.examine_at, seed, self._network, *constants)


def _uncertain(value: float) -> float:
    """Only a proof is certain."""
    return min(max(value, -0.998), 0.998)


def _analysis(board: Board, root: "_Line", lines: "list[_Line]", confidence: float) -> Analysis:
    mover = board.to_move
    winners: dict[int | None, Color] = {1: mover, -1: mover.opponent}

    def black_win_rate(value: float, outcome: int | None) -> float:
        if outcome is None:
            value = _uncertain(math.tanh(confidence * math.atanh(_uncertain(value))))
        return (1 + (value if mover is Color.BLACK else -value)) / 2

    moves = []
    for indices, visits, value, prior, outcome in lines:
        pv = tuple(map(board.shape.cell, indices))
        rate = black_win_rate(value, outcome)
        moves.append(
            MoveAnalysis(pv[0], visits, rate, prior, pv, winners.get(outcome), outcome == 0)
        )
    _, visits, value, _, outcome = root
    return Analysis(
        move=moves[0].move if moves else None,
        black_win_rate=black_win_rate(value, outcome),
        proved=winners.get(outcome),
        moves=tuple(moves),
        proved_draw=outcome == 0,
        visits=visits,
    )
