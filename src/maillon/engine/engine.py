"""Maillon's own player and analyser."""

import dataclasses
import functools
import os
import random
import threading
from pathlib import Path

from maillon.engine import swap
from maillon.engine.analysis import Analysis
from maillon.engine.hybrid import HybridSearch
from maillon.engine.levels import Level, find_level
from maillon.engine.network import Network, load_network
from maillon.engine.openings import book_analysis, deepened, opening_book
from maillon.engine.pairing import winning_pairing_move
from maillon.engine.searcher import Progress, Searcher, Tuning
from maillon.errors import LimitError, MaillonError
from maillon.rules import Board, Color, Move, Variant
from maillon.solver import Limit
from maillon.solver.budget import Budget
from maillon.solver.positions import MAX_KERNEL_SIDE
from maillon.stopping import Stop

SHIPPED_NETWORK = Path(__file__).with_name("weights") / "network.safetensors"
SHIPPED_CONFIDENCE = 2.0
"""Fitted by benchmarks/calibration.py: the network learns from games that throw leads away."""
DEFAULT_SECONDS = 1.0
MOST_MEMORY_MB = 160
"""A larger graph adds nothing: its rarely visited nodes are dropped, and soon found again."""

# First stones within this much of the most even one are all played, for variety. On some sizes
# that leaves only one, so the levels that play loosely allow more.
_OPENING_TOLERANCE = 0.03
_LOOSE_OPENING_TOLERANCE = 0.15


class Engine:
    """Plays and analyses Hex, Y and the torus, on boards up to 19x19.

    `level` is a number or a name from `LEVELS`, and weakens play but never analysis. `network` is
    a file of weights; with None, positions are judged by random playouts. The opening `book`
    goes only with the shipped network. With a `seed`, one thread and a limit on visits, everything
    repeats exactly. Calls from several threads take turns.
    """

    def __init__(
        self,
        level: Level | int | str | None = None,
        threads: int = 1,
        seed: int | None = None,
        *,
        network: str | os.PathLike[str] | None = SHIPPED_NETWORK,
        tuning: Tuning | None = None,
        book: bool = True,
    ) -> None:
        self.level = find_level(level)
        self.threads = Limit(threads=threads).threads
        self._random = random.Random(seed)
        self._lock = threading.Lock()
        self._network = None if network is None else _load(network)
        self._has_book = book and network == SHIPPED_NETWORK
        tuning = tuning or Tuning()
        if tuning.confidence is None and network == SHIPPED_NETWORK:
            tuning = dataclasses.replace(tuning, confidence=SHIPPED_CONFIDENCE)
        plain = dataclasses.replace(tuning, examine_at=0)
        self._plain_searcher = Searcher(self._network, plain, self._random)
        searcher = Searcher(self._network, tuning, self._random)
        self._hybrid = HybridSearch(searcher, self._plain_searcher, solves=tuning.examine_at > 0)

    def choose(
        self, board: Board, *, seconds: float | None = None, stop: Stop | None = None
    ) -> Move:
        """A legal move within `seconds`, by default one, or as soon as `stop` is set."""
        limit = Limit(DEFAULT_SECONDS if seconds is None else seconds, threads=self.threads)
        budget = _budget(limit, stop)
        board = _playable(board)
        if board.is_over:
            raise MaillonError("the game is over, so there is no move to choose")
        with self._lock:
            if swap.opens_under_swap(board):
                return self._open(board, budget)
            if self.level.visits is not None:
                return self._choose_at_level(board, budget)
            return self._choose_best(board, budget)

    def analyse(
        self,
        board: Board,
        limit: Limit,
        *,
        stop: Stop | None = None,
        progress: Progress | None = None,
    ) -> Analysis:
        """Search until the position is proved, the limit is reached or `stop` is set.

        `limit.nodes` counts visits. The larger of the engine's threads and the limit's is used.
        """
        threads = max(limit.threads, self.threads)
        budget = _budget(dataclasses.replace(limit, threads=threads), stop)
        board = _playable(board)
        if board.is_over:
            rate = 0.5 if board.winner is None else float(board.winner is Color.BLACK)
            return Analysis(None, rate, board.winner, proved_draw=board.is_draw)
        with self._lock:
            if swap.opens_under_swap(board):
                return self._analyse_opening(board, budget, progress)
            known = book_analysis(board) if self._has_book else None

            def shown(plain: Analysis) -> Analysis:
                plain = deepened(plain, known)
                return swap.with_swap(board, plain) if board.can_swap else plain

            relay = progress and (lambda plain: progress(shown(plain)))
            return shown(self._hybrid.think(board, budget, relay))

    def _analyse_opening(self, board: Board, budget: Budget, progress: Progress | None) -> Analysis:
        if self._has_book and (book := opening_book(board)):
            analysis = swap.rank_openings(board, book)
            if progress is not None:
                progress(analysis)
            return analysis
        return swap.analyse_opening(board, self._plain_searcher, budget, progress)

    def _open(self, board: Board, budget: Budget) -> Move:
        if self.level.visits is not None:
            budget = budget.at_most(nodes=len(board.empty) + 4 * self._visits(board))
        analysis = self._analyse_opening(board, budget, None)
        tolerance = _LOOSE_OPENING_TOLERANCE if self.level.temperature else _OPENING_TOLERANCE
        least = analysis.moves[0].win_rate(board.to_move) - tolerance
        even = [m for m in analysis.moves[: swap.FINALISTS] if m.win_rate(board.to_move) >= least]
        return self._random.choice(even).move

    def _visits(self, board: Board) -> int:
        has_network = self._network is not None and board.variant is Variant.HEX
        return (self.level.visits if has_network else self.level.playout_visits) or 0

    def _choose_at_level(self, board: Board, budget: Budget) -> Move:
        budget = budget.at_most(nodes=self._visits(board), threads=1)
        # Naming the moves also starts the search afresh: a level must not gain from its last move.
        analysis = self._plain_searcher.search(board, budget, only=board.legal_moves())
        if board.can_swap and (swapped := swap.with_swap(board, analysis)).move != analysis.move:
            return swapped.moves[0].move
        if analysis.solved or self._network is None or board.variant is not Variant.HEX:
            return analysis.moves[0].move
        return self.level.pick(analysis, self._random)

    def _choose_best(self, board: Board, budget: Budget) -> Move:
        if (move := self._hybrid.known_move(board)) is not None:
            return move
        if board.can_swap and self._has_book and (known := book_analysis(board)):
            return swap.with_swap(board, known).moves[0].move
        if (paired := winning_pairing_move(board)) is not None:
            # The pairing is sure to win, but a connection ends the game sooner.
            glance = self._hybrid.think(board, budget.at_most(nodes=0), playing=True)
            return glance.moves[0].move if glance.proved is board.to_move else paired
        analysis = self._hybrid.think(board, budget, playing=True)
        if board.can_swap:
            analysis = swap.with_swap(board, analysis)
        return analysis.moves[0].move


def analyse(
    board: Board,
    limit: Limit | None = None,
    *,
    stop: Stop | None = None,
    progress: Progress | None = None,
) -> Analysis:
    """Analyse one position with a fresh engine, by default for a second."""
    return Engine().analyse(board, limit or Limit(DEFAULT_SECONDS), stop=stop, progress=progress)


def _budget(limit: Limit, stop: Stop | None) -> Budget:
    # The graph gets half of the memory. The solver and the lesser searches share the rest.
    memory_mb = max(1, min(limit.memory_mb // 2, MOST_MEMORY_MB))
    return Budget(dataclasses.replace(limit, memory_mb=memory_mb), stop)


def _playable(board: Board) -> Board:
    if max(board.cols, board.rows) > MAX_KERNEL_SIDE:
        raise LimitError(
            "the engine plays up to {side}x{side}, and this board is {shape}",
            side=MAX_KERNEL_SIDE,
            shape=board.shape,
        )
    return board.resumed()


def _load(path: str | os.PathLike[str]) -> Network:
    return _shipped() if path == SHIPPED_NETWORK else load_network(path)


@functools.cache
def _shipped() -> Network:
    return load_network(SHIPPED_NETWORK)
