"""Joining two ends with known tactics alone, laid end to end in disjoint zones.

A route costs no new tactic: it is a nest of `chain` steps. Each link merges two groups, and later
links may use the merged group. The search itself is in kernel/tactics.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from maillon.explain.situation import Situation
from maillon.explain.tactics import Placement, Tactic
from maillon.proof.checker import members
from maillon.solver import routing
from maillon.solver.budget import Budget


class Link(NamedTuple):
    zone: int  # without the cells that are stones already
    needs: tuple[int, ...]  # for each group of the tactic, the stones that must be one group
    placement: Placement


class Route(NamedTuple):
    zone: int
    links: tuple[Link, ...]

    @classmethod
    def of(cls, links: Sequence[Link]) -> "Route":
        return cls(sum(link.zone for link in links), tuple(links))

    @property
    def tactics(self) -> list[Tactic]:
        return [link.placement.tactic for link in self.links]

    @property
    def linked(self) -> int:
        """The stones that it makes one group with its ends."""
        linked = 0
        for link in reversed(self.links):
            if not linked or linked & (link.needs[0] | link.needs[1]):
                linked |= link.needs[0] | link.needs[1]
        return linked


class Option(NamedTuple):
    key: int  # as a set
    route: Route

    @property
    def span(self) -> int:
        return self.key | self.route.zone


class Survey(NamedTuple):
    """How near a situation is to being won by one new tactic."""

    first: tuple[Link, ...]  # links made beforehand, on which all the options rely
    situation: Situation  # what is left after them
    options: list[Option]
    holes: int  # the opponent's moves that miss no option and that no neighbour kills


class Repertoire:
    """Some tactics, to be used wherever they fit."""

    def __init__(self, tactics: Iterable[Tactic] = ()) -> None:
        self._tactics = list(tactics)
        self._router = routing.Router(tactic.placements for tactic in self._tactics)

    def add(self, tactic: Tactic) -> None:
        self._tactics.append(tactic)
        self._router.add(tactic.placements)

    def __len__(self) -> int:
        return len(self._tactics)

    def keep_first(self, count: int) -> None:
        del self._tactics[count:]
        self._router.keep_first(count)

    def route(self, situation: Situation) -> Route | None:
        if len(situation.groups) > routing.MAX_GROUPS:
            return None
        links = self._router.route(_gap(situation))
        return None if links is None else self._read(links, situation, 0)

    def survey(self, situation: Situation, known: Sequence[Option] = ()) -> Survey:
        """`known` are options that the caller has found, which the search might miss."""
        if len(situation.groups) > routing.MAX_GROUPS:
            return Survey((), situation, [], situation.carrier)
        grid, spans = situation.geometry.grid, [option.span for option in known]
        links, keyed, holes = self._router.survey(_gap(situation), grid.cols, grid.rows, spans)
        first, left = self._read(links, situation, 0).links, situation
        for link in first:
            left = left.linking(link.needs[0] | link.needs[1], link.zone)
        options = [Option(1 << k, self._read(links, situation, 1 << k)) for k, links in keyed]
        return Survey(first, left, options if first else [*options, *known], holes)

    def _read(self, links: list[routing.Link], situation: Situation, key: int) -> Route:
        groups, read = {routing.MAX_GROUPS: key, **dict(enumerate(situation.groups))}, []
        for tactic, shape, shift, needs in links:
            placement = self._tactics[tactic].placement(shape, shift)
            stones = tuple(sum(groups[i] for i in members(need)) for need in needs)
            read.append(Link(placement.zone & situation.carrier & ~key, stones, placement))
        return Route.of(read)


def redundant(tactics: Iterable[Tactic], budget: Budget) -> list[Tactic]:
    """Those that a route of smaller ones wins, smallest first, as far as the budget goes.

    They only slow every search.
    """

    def demands(tactic: Tactic) -> tuple[int, int, int]:
        contacts = sum(cells.bit_count() for cells in tactic.at_home.contacts)
        return tactic.at_home.zone.bit_count(), len(tactic.groups), contacts

    kept, found = Repertoire(), []
    for tactic in sorted(tactics, key=demands):
        if budget.spent:
            break
        if kept.route(tactic.situation):
            found.append(tactic)
        else:
            kept.add(tactic)
    return found


def _gap(situation: Situation) -> routing.Gap:
    around, cells = situation.geometry.around, situation.geometry.grid.cells
    a, b = (situation.groups.index(situation.group_of(end)) for end in (situation.a, situation.b))
    reaches = [around(group) & cells for group in situation.groups]
    return routing.Gap(reaches, a, b, situation.stones & cells, situation.carrier)


def retrace(situation: Situation, route: Route) -> list[tuple[Link, list[int]]] | None:
    """Each link with the groups that it uses, if the route still holds with fewer stones."""
    around, stones, traced = situation.geometry.around, situation.stones, []
    for link in route.links:
        if situation.is_won:
            break
        if link.placement.zone & ~link.zone & ~stones:
            return None
        used = []
        for need, contacts in zip(link.needs, link.placement.contacts, strict=True):
            able = (g for g in situation.groups if g & need and not contacts & ~around(g))
            used.append(next(able, 0))
        if not all(used):
            return None
        traced.append((link, used))
        situation = situation.linking(used[0] | used[1])
    return traced if situation.is_won else None
