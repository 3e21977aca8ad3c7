"""Making a strategy smaller, branch by branch. It wins after every change."""

import math
import random
from collections.abc import Sequence
from contextlib import suppress

from maillon.explain.adviser import Adviser
from maillon.explain.builder import Builder, GiveUpError
from maillon.explain.halves import staged
from maillon.explain.plan import Caller, Plan, Splits
from maillon.explain.rota import Rota
from maillon.explain.routes import Option, Repertoire, redundant
from maillon.explain.situation import Situation
from maillon.explain.splits import Split
from maillon.explain.tactics import Tactic

_TEMPERATURE = 0.15  # one more tactic is accepted about once in a thousand strikes
_REGROWTH_TEMPERATURE = 0.4
_STRIKES = 2  # that each tactic earns when it is built
_STRIKES_FOR_A_GAIN = 20
_MOST_REBUILT = 3  # of the tactics that go with one that is struck
_CLIMB = 0.6  # the chance that regrowth takes in one more level of callers
_MOST_CLIMBED = 12
_OVERGROWTH = 2, 8  # a new branch may start with this multiple of the old one's tactics, and more


class Shrinker:
    """A local search over the plans that win some goals, all between the same ends."""

    def __init__(
        self, goals: Sequence[Situation], splits: Splits, adviser: Adviser, rng: random.Random
    ) -> None:
        self._goals, self._adviser, self._rng = goals, adviser, rng
        self._credit = len(splits)  # strikes before the next branch is grown again
        self._rota = Rota(rng)
        self.fruitless = 0
        """Branches grown again since the last gain."""
        self.adopt(splits)
        self._due = redundant(self._plan.callers, adviser.budget)[::-1]

    def adopt(self, splits: Splits) -> None:
        """Go on from this plan."""
        self._plan = Plan(splits)
        self.best, self._record = self._plan.in_use(), (len(self._plan), self._plan.cost)

    @property
    def tactics(self) -> int:
        return self._record[0]

    def improve(self) -> None:
        """One attempt. The best plan never gets worse."""
        plan, rng, before = self._plan, self._rng, len(self._plan)
        if self._credit > 0:
            while not self._due:  # A tactic that much calls is seldom worth a try.
                self._due = [t for t, by in plan.callers.items() if rng.random() * len(by) < 2]
                rng.shuffle(self._due)
            self._strike(self._due.pop())
            self._credit += _STRIKES_FOR_A_GAIN * (len(plan) < before) - 1
        else:
            grown = self._regrow(self._rota.next(plan))
            self._rota.charge(grown, before - len(plan))
            self.fruitless += 1
        plan.settle()
        if len(plan) < self.tactics:
            self.fruitless = 0
        if (len(plan), plan.cost) < self._record:
            self.best, self._record = plan.in_use(), (len(plan), plan.cost)
        elif len(plan) > self.tactics + 3 + self.tactics // 100:
            self.adopt(self.best)

    def _strike(self, victim: Tactic) -> None:
        """Try to do without a tactic, with few new ones or with none."""
        plan = self._plan
        if victim in plan.callers:
            mark, cost = plan.mark(), plan.cost
            quota = self._rng.choice([0, min(len(plan.branch(victim)), _MOST_REBUILT) + 1])
            if not (self._replace([victim], quota) and self._accepts(cost, _TEMPERATURE)):
                plan.undo(mark)

    def _regrow(self, victim: Tactic) -> int:
        """Build a branch afresh, and strike at what is new before judging it.

        Callers that go with it lend it their room, and keep their other branches. It returns how
        many tactics were to go.
        """
        plan, rng = self._plan, self._rng
        mark, cost, old = plan.mark(), plan.cost, set(plan.callers)
        banned, top = plan.branch(victim), [victim]
        most = _MOST_CLIMBED + len(banned)
        while rng.random() < _CLIMB:
            top = [caller for tactic in top for caller in plan.callers[tactic] if caller]
            if len({*banned, *top}) > most:
                break
            banned += top
        banned = list(dict.fromkeys(banned))
        self._credit = _STRIKES * len(banned)
        if self._replace(banned, _OVERGROWTH[0] * len(banned) + _OVERGROWTH[1]):
            for _ in range(_STRIKES):
                for tactic in [tactic for tactic in plan.callers if tactic not in old]:
                    if not self._adviser.budget.spent:
                        self._strike(tactic)
            if self._accepts(cost, _REGROWTH_TEMPERATURE):
                return len(banned)
        plan.undo(mark)
        return len(banned)

    def _accepts(self, before: float, temperature: float) -> bool:
        return self._plan.cost < before - temperature * math.log(1 - self._rng.random())

    def _replace(self, banned: list[Tactic], quota: int) -> bool:
        """Win without these tactics, making at most `quota` besides their callers' successors."""
        plan, gone = self._plan, set(banned)
        tainted = plan.above(banned)
        usable = (tactic for tactic in plan.callers if tactic not in tainted)
        builder = Builder(usable, self._adviser, self._rng, quota)
        for tactic in banned[1:]:
            builder.hints |= sum({option.key for option in plan.splits[tactic].options})
        with suppress(GiveUpError):
            for tactic in banned:
                for caller in list(plan.callers.get(tactic, ())):
                    if caller not in gone and caller in plan.callers.get(tactic, ()):
                        self._mend(caller, gone, tainted, builder)
        return not any(tactic in plan.callers for tactic in banned)

    def _mend(
        self, caller: Caller, gone: set[Tactic], tainted: set[Tactic], builder: Builder
    ) -> None:
        """Reroute a caller round what has gone, or else give its own callers a successor to it."""
        plan = self._plan
        if self._reroute(caller, gone, builder.repertoire):
            return
        sound = [o for o in plan.splits[caller].options if gone.isdisjoint(o.route.tactics)]
        if caller is None:
            pairs = zip(self._goals, plan.splits[None].options, strict=True)
            options = [o if o in sound else Option(0, builder.build(goal)) for goal, o in pairs]
            builder.hand_over(plan)
            plan.assign(None, Split(options, {}))
            return
        builder.quota += 1
        known = len(builder.repertoire)
        heirs = builder.build(staged(caller.situation, self._goals[0]), options=sound).tactics
        builder.hand_over(plan)
        if any(not tainted.isdisjoint(option.route.tactics) for option in sound):
            builder.repertoire.keep_first(known)  # Or a tactic might come to rest on itself.
            tainted.update(heirs)
        for above in list(plan.callers[caller]):
            if above in plan.callers.get(caller, ()):
                others = (t for t in plan.splits[above].calls if t is not caller)
                if not self._reroute(above, {caller}, Repertoire([*heirs, *others])):
                    raise GiveUpError

    def _reroute(self, caller: Caller, gone: set[Tactic], repertoire: Repertoire) -> bool:
        """Replace the routes that use what has gone, inside their zones. Tell if all have been."""
        split, options = self._plan.splits[caller], []
        for i, (key, route) in enumerate(split.options):
            if not gone.isdisjoint(route.tactics):
                situation = caller.situation.playing(key) if caller else self._goals[i]
                found = repertoire.route(situation._replace(carrier=route.zone))
                if found is None:
                    return False
                route = found
            options.append(Option(key, route))
        self._plan.assign(caller, Split(options, split.answers))
        return True
