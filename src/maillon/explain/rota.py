"""Which branch of a plan is grown again next."""

import random
from collections import Counter

from maillon.explain.plan import Plan
from maillon.explain.tactics import Tactic

_OVERHEAD = 2  # what any branch costs to grow, besides one for each tactic
_ALWAYS_TRIED = 100  # A larger branch is left alone if it is over a third of the plan.
_PATIENCE = 100  # After so much work in vain, an order has half its share.


class Rota:
    """Branches of each order of size get the same share of the work, and take turns within it.

    By chance alone the few large ones would hardly ever come up, and they hide the worst replies.
    """

    def __init__(self, rng: random.Random) -> None:
        self._rng = rng
        self._waiting: dict[int, list[Tactic]] = {0: []}
        self._work, self._in_vain = Counter[int](), Counter[int]()
        self._last = 0

    def next(self, plan: Plan) -> Tactic:
        while True:
            order = min(self._waiting, key=lambda order: (self._work[order] + 4**order, order))
            if not self._waiting[order]:
                self._fill(plan)
            elif (tactic := self._waiting[order].pop()) in plan.callers:
                self._last = order
                return tactic

    def charge(self, grown: int, saved: int) -> None:
        """For the last turn. An order pays the more, the longer it has saved no tactic."""
        order, work = self._last, _OVERHEAD + grown
        self._in_vain[order] = 0 if saved > 0 else self._in_vain[order] + work
        self._work[order] += work * (_PATIENCE + self._in_vain[order]) // _PATIENCE

    def _fill(self, plan: Plan) -> None:
        found: dict[int, list[Tactic]] = {}
        for tactic in self._rng.sample(list(plan.callers), len(plan)):
            if (size := len(plan.branch(tactic))) <= max(_ALWAYS_TRIED, len(plan) // 3):
                found.setdefault((size.bit_length() - 1) // 2, []).append(tactic)
        for order in found.keys() - self._waiting.keys():  # It starts level with the others.
            self._work[order] = min(self._work[other] for other in self._waiting)
        self._waiting = {order: self._waiting.get(order) or found[order] for order in found}
