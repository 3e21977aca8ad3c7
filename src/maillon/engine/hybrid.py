"""Full strength: the search and the solver take turns, and a win once proved is never let go."""

import dataclasses

from maillon.engine.analysis import Analysis, MoveAnalysis
from maillon.engine.searcher import Progress, Searcher
from maillon.proof import Proof, Strategy
from maillon.proof.shipped import shipped_strategy
from maillon.rules import Board, Cell, Color, Move, Opening, Variant
from maillon.solver import Limit, Solution, solve
from maillon.solver.budget import Budget

# The solver goes first with this few empty cells. It takes turns with the search on the next size
# of ending, and wherever the search is so sure that it has little left to find.
_SMALL_ENDING = {Variant.HEX: 42, Variant.Y: 21, Variant.TORUS: 16}
_LARGE_ENDING = {Variant.HEX: 64, Variant.Y: 32, Variant.TORUS: 24}
_SURE_ODDS = 6  # before the confidence scales them
_FIRST_TURN_SECONDS = 0.25
# The solver's nodes that cost about as much as one visit.
_NODES_PER_VISIT = {Variant.HEX: 0.1, Variant.Y: 50.0, Variant.TORUS: 50.0}
_RESISTANCE_VISITS = 1000


class HybridSearch:
    """Like a searcher, it treats a board on which a swap is possible as if none were."""

    def __init__(self, searcher: Searcher, plain_searcher: Searcher, *, solves: bool) -> None:
        self._searcher, self._plain_searcher, self._solves = searcher, plain_searcher, solves
        self._proof: Proof | None = None
        self._strategy: Strategy | None = None

    def known_move(self, board: Board) -> Move | None:
        """A move from the last proof found, or from one that is shipped, if that wins here."""
        if board.variant is not Variant.HEX or board.forbidden:
            return None
        if self._proof is not None:
            self._strategy = self._proof.strategy()
            self._proof = None
        if self._strategy is not None and self._strategy.covers(board):
            return self._strategy.choose(board)
        shipped = shipped_strategy(board)
        return None if shipped is None else shipped.choose(board)

    def think(
        self,
        board: Board,
        budget: Budget,
        progress: Progress | None = None,
        *,
        playing: bool = False,
    ) -> Analysis:
        """When `playing`, it hurries over a forced move, and keeps the proof of a win."""
        if board.can_swap:
            board, forced_move_will_do = board.with_opening(Opening.FREE), False
        else:
            forced_move_will_do = playing
        prove = playing and self._solves and board.variant is Variant.HEX
        analysis = self._search(board, budget.at_most(nodes=0), None)
        if not analysis.solved and not (forced_move_will_do and len(analysis.moves) == 1):
            analysis = self._take_turns(board, analysis, budget, progress, prove)
        if analysis.proved is board.to_move.opponent:
            return self._resist(board, analysis, budget)
        if prove and analysis.proved is board.to_move and self._proof is None:
            return self._secure(board, analysis, budget)
        return analysis

    def _search(self, board: Board, budget: Budget, progress: Progress | None) -> Analysis:
        only = board.legal_moves() if board.forbidden else None
        return self._searcher.search(board, budget, only=only, progress=progress)

    def _take_turns(
        self,
        board: Board,
        analysis: Analysis,
        budget: Budget,
        progress: Progress | None,
        prove: bool,
    ) -> Analysis:
        if not self._solves:
            return self._search(board, budget, progress)
        turn, empty = min(budget.seconds / 4, _FIRST_TURN_SECONDS), len(board.empty)
        counted = budget.whole.nodes is not None  # then one turn each, and no clock decides
        if empty <= _SMALL_ENDING[board.variant] and not counted:
            analysis = self._solve(board, analysis, budget.at_most(seconds=3 * turn), prove)
        while not analysis.solved:
            # A search among named moves starts afresh, so it must not be interrupted.
            whole = counted or board.forbidden
            analysis = self._search(
                board, budget if whole else budget.at_most(seconds=turn), progress
            )
            lead = max(analysis.black_win_rate, 1 - analysis.black_win_rate)
            sure = lead >= (1 - lead) * _SURE_ODDS ** self._searcher.confidence(board)
            if not analysis.solved and (sure or empty <= _LARGE_ENDING[board.variant]):
                share = budget if counted else budget.at_most(seconds=turn)
                analysis = self._solve(board, analysis, share, prove)
            if whole or budget.spent:
                break
            turn *= 2
        return analysis

    def _solve(self, board: Board, analysis: Analysis, budget: Budget, prove: bool) -> Analysis:
        if budget.spent or budget.whole.nodes == 0:
            return analysis
        solution = solve(board, _limit(board, budget), prove=prove, stop=budget.stop)
        if solution.winner is board.to_move:
            self._proof = solution.proof or self._proof
        return _with_solution(analysis, solution)

    def _secure(self, board: Board, won: Analysis, budget: Budget) -> Analysis:
        """Get a proof of a win that the search has found.

        Connections are found by rules that can miss one, so a later search might not see this win
        again. One node of the solver repeats what the search did in one position.
        """
        after = board.play(won.moves[0].move)
        if after.is_over:
            return won
        glance = Limit(nodes=1, memory_mb=_limit(board, budget).memory_mb)
        solution = solve(board, glance, prove=True)
        if solution.solved:
            self._proof = solution.proof
            return _with_solution(won, solution)
        self._proof = solve(after, glance, prove=True).proof
        if self._proof is None and not budget.spent:
            # Writing the proof down takes time too.
            limit = _limit(board, budget.at_most(seconds=budget.seconds / 2))
            self._proof = solve(after, limit, prove=True, stop=budget.stop).proof
        return won

    def _resist(self, board: Board, lost: Analysis, budget: Budget) -> Analysis:
        """Rank the moves that need an answer as a player would who has not seen the proof."""
        cells = [entry.move for entry in lost.moves if isinstance(entry.move, Cell)]
        budget = budget.at_most(nodes=_RESISTANCE_VISITS)
        hopeful = self._plain_searcher.search(board, budget, only=cells)
        moves = tuple(
            dataclasses.replace(entry, black_win_rate=lost.black_win_rate, proved=lost.proved)
            for entry in hopeful.moves
        )
        return dataclasses.replace(lost, move=hopeful.move, moves=moves)


def _limit(board: Board, budget: Budget) -> Limit:
    seconds = budget.limit().seconds
    visits, rate = budget.whole.nodes, _NODES_PER_VISIT[board.variant]
    nodes = None if visits is None else min(int(visits * rate) + 1, 2**62)
    return Limit(seconds, nodes, max(1, budget.whole.memory_mb // 2), budget.whole.threads)


def _with_solution(analysis: Analysis, solution: Solution) -> Analysis:
    if not solution.solved:
        return analysis
    winner, draw = solution.winner, solution.draw
    rate = 0.5 if draw else float(winner is Color.BLACK)
    moves = analysis.moves
    if solution.move is not None:
        known = next((entry for entry in moves if entry.move == solution.move), None)
        visits, prior = (known.visits, known.prior) if known else (0, 0.0)
        best = MoveAnalysis(solution.move, visits, rate, prior, (solution.move,), winner, draw)
        moves = (best, *(entry for entry in moves if entry is not known))
    return Analysis(moves[0].move, rate, winner, moves, draw, analysis.visits)
