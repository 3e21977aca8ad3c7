"""Building a strategy from the top, with a new tactic only where the known ones fail."""

import math
import random
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from functools import cache

from maillon.explain.adviser import Adviser, Prospect
from maillon.explain.plan import Plan, Splits
from maillon.explain.routes import Link, Option, Repertoire, Route, Survey
from maillon.explain.situation import Situation
from maillon.explain.splits import Split, new_tactic
from maillon.explain.tactics import Tactic
from maillon.proof.checker import members

_KEYS_GLANCED_AT = 2
_FIRST_ALLOWANCES, _ALLOWANCE_GROWTH = (100, 25, 10), 4  # new tactics, for each rival key
_KEYS_COMPARED = len(_FIRST_ALLOWANCES)
_NOISE = 4  # added to the hardness of keys, so that each attempt takes another way
_DOUBLING = 4  # a key that is harder by this much must leave half as many holes
_HOLES_LEFT = 10  # added to the hardness of a key whose win meets none of the other holes
_FEW_HOLES = 6
_NODES_PER_TACTIC = 20  # of a quota: the solver's search for a reply goes no further


class GiveUpError(Exception):
    """The builder is out of time, or would need more new tactics than it is allowed."""


class LostError(GiveUpError):
    """No winning reply is in sight."""


class _OverrunError(Exception):
    """A reply has had its turn."""


class Builder:
    def __init__(
        self, known: Iterable[Tactic], adviser: Adviser, rng: random.Random, quota: float = math.inf
    ) -> None:
        tactics = list(known)
        first = rng.randint(0, len(tactics))  # Ties go to the first, which should vary.
        self.repertoire = Repertoire(tactics[first:] + tactics[:first])
        self._adviser, self._rng = adviser, rng
        self.quota = quota
        """How many more tactics it may make."""
        self.hints = 0
        """Keys that are worth a glance, wherever they are free."""
        self.made: Splits = {}
        self._ceiling = math.inf  # on the tactics made, for the reply whose turn it is
        self.on_tactic: Callable[[], None] = lambda: None

    def win(self, goals: Iterable[Situation]) -> None:
        """Make the top of a plan, and all that it lacks."""
        self.made[None] = Split([Option(0, self.build(goal)) for goal in goals], {})

    def hand_over(self, plan: Plan) -> None:
        plan.splits |= self.made
        self.made = {}

    def build(
        self, situation: Situation, survey: Survey | None = None, options: Sequence[Option] = ()
    ) -> Route:
        """A win, with new tactics if need be. Its survey or some options may be at hand."""
        if route := self.repertoire.route(situation):
            return route
        self.quota -= 1
        known = list(options)
        while self.quota >= 0 and not self._adviser.budget.spent:
            survey = survey or self.repertoire.survey(situation, known)
            if survey.options and not survey.holes:
                return self._adopt(survey)
            if self.quota < 1:
                break
            if not survey.holes:
                raise LostError
            if len(self.made) > self._ceiling:
                raise _OverrunError
            threat = self._threat(situation, survey.holes)
            known.append(self._meet(situation.without(threat), survey.holes))
            survey = None
            # The tactics made against that threat may be enough without a new one here.
            if route := self.repertoire.route(situation):
                self.quota += 1
                return route
        raise GiveUpError

    def _threat(self, situation: Situation, holes: int) -> int:
        """The hole to fill next. The reply to a strong move often meets weaker ones too."""
        if holes.bit_count() > _FEW_HOLES:
            return self._rng.choice(self._adviser.likeliest(situation, holes, first=False)[:2])
        return 1 << self._rng.choice(list(members(holes)))

    def _meet(self, situation: Situation, holes: int) -> Option:
        """The prover moves first, and takes the winning key that leaves least to do."""
        adviser, survey = self._adviser, cache(self.repertoire.survey)
        proposed = adviser.likeliest(situation, situation.carrier, first=True)
        hinted = [key for key in proposed if key & self.hints]
        for key in hinted[:_KEYS_COMPARED] + proposed[:_KEYS_GLANCED_AT]:
            if (found := survey(situation.playing(key))).options and not found.holes:
                return Option(key, self.build(situation.playing(key), found))

        def hardness(prospect: Prospect) -> float:
            left = ((prospect.key | prospect.cells) & holes).bit_count() / holes.bit_count()
            return prospect.hardness + _HOLES_LEFT * left + _NOISE * self._rng.random()

        def work(prospect: Prospect) -> float:
            fights = [fight for fight in prospect.fights if not self.repertoire.route(fight)]
            unmet = sum(survey(fight).holes.bit_count() + 0.1 for fight in fights)
            # Holes alone would favour forcing moves, which leave few and only put the fight off.
            return math.log2(unmet + 0.01) + hardness(prospect) / _DOUBLING

        nodes = _NODES_PER_TACTIC * self.quota
        prospects = adviser.prospects(situation, proposed, self.repertoire, nodes)
        prospects = sorted(prospects, key=hardness)[:_KEYS_COMPARED]
        made = len(self.made)

        def attempt(prospect: Prospect) -> Option:
            links: list[Link] = []
            for fight in prospect.fights:
                fresh = len(self.made) == made and not self.repertoire.route(fight)
                links += self.build(fight, survey(fight) if fresh else None).links
            return Option(prospect.key, Route.of(links))

        ranked = sorted(prospects, key=work) if len(prospects) > 1 else prospects
        if option := self._first_home(ranked, attempt):
            return option
        if adviser.budget.spent:
            raise GiveUpError
        if self.quota == math.inf:
            adviser.doubt(situation)
        raise LostError

    def _first_home(
        self, prospects: list[Prospect], attempt: Callable[[Prospect], Option]
    ) -> Option | None:
        """They take turns, with more new tactics at each lap: a poor one could cost hundreds."""
        ceiling = self._ceiling
        turns = deque(zip(prospects, _FIRST_ALLOWANCES, strict=False))
        while turns:
            prospect, allowance = turns.popleft()
            self._ceiling = min(ceiling, len(self.made) + allowance) if turns else ceiling
            try:
                return attempt(prospect)
            except LostError:
                continue
            except _OverrunError:
                if len(self.made) > ceiling:
                    raise
                turns.append((prospect, _ALLOWANCE_GROWTH * allowance))
            finally:
                self._ceiling = ceiling
        return None

    def _adopt(self, survey: Survey) -> Route:
        if survey.first and (rest := self.repertoire.route(survey.situation)):
            return Route.of([*survey.first, *rest.links])  # The search had missed this route.
        tactic, split = new_tactic(survey, self._rng)
        self.made[tactic] = split
        self.repertoire.add(tactic)
        self.on_tactic()
        return Route.of([*survey.first, Link(split.carrier, tactic.groups, tactic.at_home)])
