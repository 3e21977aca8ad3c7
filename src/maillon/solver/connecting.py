"""Solving the fight for one connection, inside a carrier."""

import json
import os
from collections.abc import Callable, Iterable
from contextlib import ExitStack, closing
from dataclasses import replace
from functools import partial
from itertools import count
from typing import Any, Self

from maillon.proof import Connect, Piece, Proof
from maillon.rules import Board, Cell, Color
from maillon.solver import goals
from maillon.solver.bounding import BoundedSearch
from maillon.solver.budget import Budget
from maillon.solver.goals import Cells, Goal, Question, Verdict
from maillon.solver.inspection import End
from maillon.solver.results import Limit
from maillon.solver.session import Claim, Session
from maillon.solver.slits import SLITS, Slit, best_slits
from maillon.solver.store import Store
from maillon.stopping import Stop

_NO_LIMIT = Limit()
_FIRST_TURN = 32  # nodes
_SLIT_SHARE = 2  # for each of the kernel's alone
_SEARCHES_PER_SLIT = 4  # about so many share the memory
_WORTH_NOTING = 100  # nodes


def solve_connection(
    board: Board,
    color: Color,
    ends: tuple[End, End],
    carrier: Iterable[Cell],
    limit: Limit = _NO_LIMIT,
    *,
    moving_first: bool = False,
    prove: bool = False,
    stop: Stop | None = None,
) -> Verdict:
    """Whether `color` can join two ends with its stones, its edges and moves in `carrier`.

    The opponent moves first, unless `moving_first`. An end that is an empty cell counts as a stone.
    """
    goal = Goal(board, color, ends, color.edges)
    cells = goal.checked(carrier)
    with Fight(goal, cells, Budget(limit, stop), prove=prove) as fight:
        pieces: list[Piece] = []
        verdict = fight.ask(cells, moving_first=moving_first, pieces=pieces if prove else None)
        return replace(verdict, proof=Proof.assemble(board, pieces)) if pieces else verdict


class _Search(ExitStack):
    """One session of the kernel, for the parts of a region."""

    def __init__(
        self, goal: Goal, region: Cells, budget: Budget, *, prove: bool, store: Store | None = None
    ) -> None:
        super().__init__()
        self._goal = goal
        posed = goals.pose(goal, region, goal.color.opponent)
        problem, self._cells, self.has_sides, self._symmetry = posed
        limit, shape = replace(budget.limit(), nodes=None), goal.board.shape
        self._session = self.enter_context(
            Session(problem, shape, limit, prove=prove, stop=budget.stop, store=store)
        )

    def ask(
        self, question: Question, nodes: int | None, pieces: list[Piece] | None = None
    ) -> Verdict:
        """The cutter is given the cells that the question leaves out, while the other passes."""
        carrier, stones, first = question
        moves: list[Cell | None] = []
        for cell in self._cells:
            if cell not in carrier:
                moves += [None, cell] if cell in stones else [cell, None]
        before = self._session.nodes
        finding = self._session.solve(moves + [None] * first, nodes=nodes)
        spent = self._session.nodes - before
        if finding is None:
            return Verdict(None, nodes=spent)
        holds, move = finding.winner is self._goal.color, None
        if holds == first:
            move = finding.key or min(finding.carrier or carrier, default=None)
        if holds and pieces is not None:
            one, other = self._goal.ends
            claim = Claim(finding, lambda cited: Connect((one, other), carrier, cited, move))
            pieces += self._session.pieces([claim], self._symmetry)
        needed = frozenset([*finding.carrier, *([finding.key] if finding.key else [])])
        return Verdict(holds, move, needed, nodes=spent)


class Fight(ExitStack):
    """The fights for two ends in the parts of a region. What one search proves serves the next."""

    def __init__(
        self,
        goal: Goal,
        region: Cells,
        budget: Budget,
        *,
        prove: bool = False,
        store: str | os.PathLike[str] | None = None,
    ) -> None:
        super().__init__()
        self.goal, self._budget, self._store = goal, budget, None
        self._noted: dict[Question, Verdict] = {}
        self._region, self._slits = region, list[Slit]()
        self._slit_searches: dict[tuple[Goal, Cells], _Search] = {}
        self._bounded = BoundedSearch(goal, budget)
        with ExitStack() as opened:
            if store is not None:
                shape = goal.board.shape
                part = goal.color, *goal.ends, *goal.edges, *map(shape.mask, (goal.stones, region))
                self._store = opened.enter_context(
                    closing(Store(store, shape, " ".join(map(str, part))))
                )
                self._noted = dict(map(_read_note, self._store.notes()))
            self._shared = opened.enter_context(
                _Search(goal, region, budget, prove=prove, store=self._store)
            )
            self.enter_context(opened.pop_all())

    def __enter__(self) -> Self:
        return self

    def ask(
        self,
        carrier: Cells,
        stones: Cells = frozenset(),
        *,
        moving_first: bool = False,
        nodes: int | None = None,
        pieces: list[Piece] | None = None,
    ) -> Verdict:
        """The verdict inside `carrier`, with `stones` more. Both are parts of the region.

        If it holds, its proof is added to `pieces`. That is for a question with no more stones.
        """
        question = Question(carrier, stones, moving_first)
        noted = self._noted.get(question)
        if noted and not (noted.holds and pieces is not None):
            return noted
        most = self._budget.at_most(nodes=nodes).whole.nodes
        ask = self._shared.ask if self._shared.has_sides else self._ask_with_no_sides
        verdict = ask(question, most, pieces)
        if self._store is not None and verdict.holds is not None and verdict.nodes >= _WORTH_NOTING:
            sets = map(sorted, (carrier, stones, verdict.carrier))
            self._store.note(json.dumps([*sets, moving_first, verdict.holds, verdict.move]))
        return verdict

    def _ask_with_no_sides(
        self, question: Question, nodes: int | None, pieces: list[Piece] | None
    ) -> Verdict:
        """An end is inside the region, where the kernel proves quickly and refutes slowly.

        So it takes ever longer turns with a search that refutes quickly.
        """
        goal = self.goal.with_stones(question.stones)
        verdict, spent = Verdict(None), 0

        def turn(ask: Callable[[Question, int | None], Verdict], share: int | None) -> Verdict:
            nonlocal spent
            left = None if nodes is None else max(0, nodes - spent)
            verdict = ask(question, min((n for n in (left, share) if n is not None), default=None))
            spent += verdict.nodes
            return replace(verdict, nodes=spent)

        def afresh(cells: Cells) -> Verdict:
            budget = self._budget.with_memory(1 / 2)
            with _Search(goal, cells, budget, prove=pieces is not None) as search:
                return turn(partial(search.ask, pieces=pieces), None)

        for doublings in count():
            verdict = turn(partial(self._shared.ask, pieces=pieces), _FIRST_TURN << doublings)
            if (
                verdict.holds is not None
                or self._budget.spent
                or (nodes is not None and spent >= nodes)
            ):
                break
            if not doublings and goals.pose(goal, question.carrier, goal.color).has_sides:
                return afresh(question.carrier)
            verdict = turn(
                partial(self._bounded.ask, self._bound), _SLIT_SHARE * _FIRST_TURN << doublings
            )
            if verdict.holds and pieces is not None:
                return afresh(verdict.carrier)  # Only the kernel writes proofs.
            if verdict.holds is not None:
                break
        return verdict

    def _bound(self, question: Question) -> Verdict:
        self._slits = self._slits or best_slits(self.goal, self._region)
        for believed, variant in (False, Slit.easier), (True, Slit.harder):
            for slit in self._slits:
                key = variant(slit, self.goal, question), self._region - slit.cells
                if key not in self._slit_searches:
                    budget = self._budget.with_memory(1 / (SLITS * _SEARCHES_PER_SLIT))
                    self._slit_searches[key] = self.enter_context(
                        _Search(*key, budget, prove=False)
                    )
                verdict = self._bounded.consult(partial(self._slit_searches[key].ask, question))
                if verdict.holds is believed:
                    return verdict
        return Verdict(None)


def _read_note(text: str) -> tuple[Question, Verdict]:
    note: list[Any] = json.loads(text)
    carrier, stones, needed = (frozenset(Cell(*cell) for cell in cells) for cells in note[:3])
    moving_first, holds, move = note[3:]
    return Question(carrier, stones, moving_first), Verdict(holds, move and Cell(*move), needed)
