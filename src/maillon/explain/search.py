"""A long search for a small strategy, in rounds. Between two rounds, all its state is a proof.

Until the strategy is whole, it holds the tactics made so far and claims nothing of the game.
"""

import random
from collections.abc import Callable
from dataclasses import dataclass

from maillon.errors import MaillonError
from maillon.explain.adviser import Adviser
from maillon.explain.builder import Builder, GiveUpError, LostError
from maillon.explain.lessons import learn
from maillon.explain.plan import Plan, Splits
from maillon.explain.reader import Reader
from maillon.explain.routes import redundant
from maillon.explain.shrinker import Shrinker
from maillon.explain.situation import Geometry, Situation
from maillon.explain.writer import write_plan
from maillon.proof import Connect, Piece, Proof, Win, shipped
from maillon.proof.checker import Grid, Lemma
from maillon.proof.index import Index
from maillon.rules import Board, Cell
from maillon.solver.budget import Budget

_PATIENCE = 3


@dataclass(frozen=True)
class Quest:
    """To show that whoever has just moved wins, once `moves` are played on `board`."""

    board: Board
    moves: tuple[Cell, ...] = ()

    @property
    def position(self) -> Board:
        board = self.board
        for move in self.moves:
            board = board.play(move)
        return board

    def goal(self) -> Situation:
        board = self.position
        grid, prover = Grid(board.cols, board.rows), board.to_move.opponent
        stones, empty = board.mask(prover) | grid.edges, board.shape.mask(board.empty)
        return Situation.of(
            Lemma(prover, grid.n, grid.n + 1, stones, empty), Geometry(grid, prover)
        )


class Search:
    """One core's share of the work."""

    def __init__(self, quest: Quest, seed: int) -> None:
        self.quest, self.seed, self._goal = quest, seed, quest.goal()
        self._reader, self._adviser = Reader(self._goal.geometry), Adviser(self._goal, Budget())
        self._rng = random.Random(seed)
        self._shrinker: Shrinker | None = None
        self._vain_rounds = 0

    def read(self, proof: Proof) -> Splits:
        return self._reader.read(Index(proof))

    def write(self, splits: Splits) -> Proof:
        steps, citations = write_plan([self._goal], splits)
        prover = self.quest.position.to_move.opponent
        if citations:
            pieces = [Piece(prover, steps, [Win(self.quest.moves, citations[0])])]
        else:  # A proof must claim something: here, that an edge touches itself.
            edge, place = prover.edges[0], self._goal.a
            touch = f"1 touch {place} {place} {1 << place:x} 0 -"
            pieces = [Piece(prover, steps), Piece(prover, touch, [Connect((edge, edge), (), "1")])]
        return Proof.assemble(self.quest.board, pieces, effort=9)

    def advance(
        self,
        splits: Splits,
        seconds: float,
        budget: Budget,
        progress: Callable[[Splits], None] | None = None,
    ) -> Splits:
        """A round. It runs over its `seconds` to finish a branch, but never over the budget.

        With `progress`, to hear of each new tactic, the first build is one round however long it
        takes: another might start with other replies.
        """
        round_ = budget.at_most(seconds=seconds)
        if None not in splits:
            return self._build(splits, round_ if progress is None else budget, budget, progress)
        self._adviser.budget = budget
        shrinker = self._shrinker or Shrinker([self._goal], splits, self._adviser, self._rng)
        self._shrinker = shrinker
        shrinker.adopt(splits)
        while shrinker.tactics > 1 and not round_.spent:
            shrinker.improve()
        return shrinker.best

    def _build(
        self,
        splits: Splits,
        round_: Budget,
        budget: Budget,
        progress: Callable[[Splits], None] | None,
    ) -> Splits:
        """Work towards a first whole plan, until `round_` is spent."""
        self._adviser.budget = budget
        left_out = set(redundant(filter(None, splits), budget))
        builder = Builder((t for t in splits if t and t not in left_out), self._adviser, self._rng)
        smaller = min(self.quest.board.cols, self.quest.board.rows) - 1
        if not splits and smaller:
            lesson = shipped.first_player_proof(min(smaller, shipped.FIRST_PLAYER_SIZES[-1]))
            learn(builder, Index(lesson), self._goal.geometry)
        self._adviser.budget = round_
        if progress is not None:
            builder.on_tactic = lambda: progress(splits | builder.made)
        try:
            builder.win([self._goal])
        except LostError:
            # Chance may find a way round next time, unless nothing new comes of it.
            self._vain_rounds = 0 if builder.made else self._vain_rounds + 1
            if self._vain_rounds > _PATIENCE:
                raise MaillonError(
                    "the search sees no win here for {color:name}, who has just moved",
                    color=self.quest.position.to_move.opponent,
                ) from None
        except GiveUpError:
            pass  # The next round finds these tactics ready, if it comes down the same way.
        splits = splits | builder.made
        return Plan(splits).in_use() if None in splits else splits
