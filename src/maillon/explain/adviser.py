"""Which replies win, and how easily. The network proposes and the solver measures.

All of this only guides the search: no result rests on it.
"""

import math
import random
from collections import Counter
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from maillon.engine.engine import SHIPPED_NETWORK
from maillon.engine.network import Network, load_network
from maillon.engine.searcher import Searcher, Tuning
from maillon.explain.halves import far_half, near_halves
from maillon.explain.routes import Repertoire
from maillon.explain.situation import Situation
from maillon.proof.checker import members
from maillon.proof.places import end_at
from maillon.rules import Board, Cell, Color
from maillon.solver.budget import Budget
from maillon.solver.trials import Trial, Trials

_PROPOSALS = 8
_NODE_WEIGHT = 3  # each doubling of the search counts as this many cells of carrier
_FIRST_NODES, _GROWTH = 6, 4  # of a race's laps
_NODES_BEFORE_HALVING = 20
_NEAR_NODES = 100
_OPEN_RACE_NODES = 400  # in longer laps, only the engine's choices run
_FIRST_BUILD_NODES = 25_000  # a reply that needs more is left to the engine, if there is no quota
_VISITS = 3000
_HOPEFUL = 0.6  # the least chance of winning that the engine must give a reply
_MOST_DOUBTS = 3


class Prospect(NamedTuple):
    """A reply, and the fights that it leaves: the whole situation, or its two halves."""

    key: int
    fights: tuple[Situation, ...]
    cells: int
    """Those that the win needs."""
    hardness: float


class Adviser:
    """For the situations that arise on the way to one goal."""

    def __init__(self, goal: Situation, budget: Budget) -> None:
        grid, self._prover = goal.geometry.grid, Color(goal.geometry.prover)
        self._blank = Board(grid.cols, grid.rows).setup(to_move=self._prover)
        shape = self._blank.shape
        ends = end_at(goal.a, shape, self._prover), end_at(goal.b, shape, self._prover)
        self._trials = Trials(self._blank, self._prover, ends)
        self._estimates: dict[tuple[int, int], list[int]] = {}
        self._doubts = Counter[tuple[int, int]]()
        self.budget = budget

    def doubt(self, situation: Situation) -> None:
        """Its advice here has come to nothing, so it is to think longer next time."""
        self._doubts[situation.as_solved()] += 1
        self._estimates.pop(situation.as_solved(), None)

    def likeliest(self, situation: Situation, cells: int, *, first: bool) -> list[int]:
        """The cells, as the network ranks them for the prover if `first`, else for the opponent."""
        _, logits = _network().predict(self._trials.position(*situation.as_solved(), first))
        return [1 << cell for cell in sorted(members(cells), key=lambda cell: -logits[cell])]

    def prospects(
        self, situation: Situation, proposed: list[int], known: Repertoire, most_nodes: float
    ) -> list[Prospect]:
        """Winning replies. They race, with more nodes at each lap, and the first home are kept."""
        nodes, is_game = _FIRST_NODES, self._trials.is_game and situation.is_game
        if is_game and most_nodes == math.inf:
            most_nodes = _FIRST_BUILD_NODES * _GROWTH ** self._doubts[situation.as_solved()]
        while nodes <= most_nodes and not self.budget.spent:
            found: list[Prospect] = []
            runners = self._estimated(situation) if is_game and nodes > _OPEN_RACE_NODES else []
            for rank, key in enumerate(runners or proposed[:_PROPOSALS]):
                share = max(_FIRST_NODES, 2 * nodes // (2 + rank))
                found += self._ways(situation.playing(key), key, share, known, is_game)
            if found:
                return found
            if (own := self._try(situation, nodes, first=True)).won is not None:
                key = own.key or own.cells & -own.cells or situation.carrier & -situation.carrier
                fights, hardness = (situation.playing(key),), _hardness(own.cells, own.nodes)
                return [Prospect(key, fights, own.cells, hardness)] if own.won and key else []
            nodes *= _GROWTH
        if not is_game or most_nodes < _OPEN_RACE_NODES or self.budget.spent:
            return []
        keys = [k for k in self._estimated(situation) if self._may_win(situation.playing(k))]
        cells = situation.carrier
        return [Prospect(k, (situation.playing(k),), cells, _hardness(cells, nodes)) for k in keys]

    def _ways(
        self, after: Situation, key: int, nodes: int, known: Repertoire, is_game: bool
    ) -> Iterator[Prospect]:
        whole = self._try(after, nodes)
        if whole.won:
            yield Prospect(key, (after,), whole.cells, _hardness(whole.cells, whole.nodes))
        if whole.won is not False and is_game and nodes > _NODES_BEFORE_HALVING:
            for side in 0, 1:
                yield from self._halved(after, key, side, nodes, known)

    def _halved(
        self, game: Situation, key: int, side: int, nodes: int, known: Repertoire
    ) -> Iterator[Prospect]:
        """Cut at the farthest group that easily reaches the edge on this side."""
        for near in near_halves(game, side):
            if route := known.route(near):
                zone, linked, work = route.zone, route.linked, 0
            elif (trial := self._try(near, min(nodes, _NEAR_NODES))).won:
                zone, linked, work = trial.cells & near.carrier, 0, trial.nodes
            else:
                continue
            far = far_half(game, near, zone, linked)
            if (trial := self._try(far, nodes)).won:
                hardness = _hardness(zone | trial.cells, work + trial.nodes)
                yield Prospect(
                    key, (near._replace(carrier=zone), far), zone | trial.cells, hardness
                )
            return

    def _estimated(self, game: Situation) -> list[int]:
        """The engine's choices, where the solver would take too long."""
        stones, empty = seen = game.as_solved()
        if seen not in self._estimates:
            shape, black = self._blank.shape, self._prover is Color.BLACK
            mine, theirs = (
                shape.cells_of(stones),
                shape.cells_of(shape.full_mask & ~stones & ~empty),
            )
            board = self._blank.setup(*((mine, theirs) if black else (theirs, mine)))
            searcher = Searcher(_network(), Tuning(), random.Random(0))
            doubts = min(self._doubts[seen], _MOST_DOUBTS)
            budget = self.budget.at_most(nodes=_VISITS * _GROWTH**doubts, threads=1)
            moves = searcher.search(board, budget).moves
            if self.budget.spent:
                return []
            chances = {m.move: m.black_win_rate if black else 1 - m.black_win_rate for m in moves}
            self._estimates[seen] = [
                shape.mask([move])
                for move in list(chances)[: 3 + doubts]
                if isinstance(move, Cell) and chances[move] > _HOPEFUL / (1 + doubts)
            ]
        return self._estimates[seen]

    def _may_win(self, situation: Situation) -> bool:
        return self._try(situation, _FIRST_NODES).won is not False

    def _try(self, situation: Situation, nodes: int, first: bool = False) -> Trial:
        return self._trials.run(*situation.as_solved(), first, nodes, self.budget)


def _hardness(cells: int, nodes: int) -> float:
    return cells.bit_count() + _NODE_WEIGHT * math.log2(1 + nodes)


@cache
def _network() -> Network:
    return load_network(SHIPPED_NETWORK)
