"""Virtual connections, must-play and the fight for one connection, against brute force."""

import gzip
import random
import re
from functools import cache
from itertools import combinations

import pytest
from support.boards import random_position

from maillon.errors import MaillonError
from maillon.proof import Proof, check
from maillon.rules import Board, Cell, Color, Edge, parse_cell
from maillon.solver import Limit, connections, must_play, solve, solve_connection
from maillon.solver.budget import Budget
from maillon.solver.connecting import Fight
from maillon.solver.goals import Goal
from maillon.solver.trials import Trials


def cells(names):
    return frozenset(map(parse_cell, names.split()))


def can_connect(board, color, ends, carrier, moving_first):
    """Minimax over the carrier, with the colour's stones and edges to help."""
    touching = {cell: set(board.shape.neighbours(cell)) for cell in board.shape.cells}
    for edge in color.edges:
        touching[edge] = set(board.shape.edge(edge))
        for cell in touching[edge]:
            touching[cell].add(edge)

    def joined(stones):
        group, pending = {ends[0]}, [ends[0]]
        while pending:
            fresh = touching[pending.pop()] & stones - group
            group |= fresh
            pending += fresh
        return ends[1] in group

    @cache
    def wins(stones, free, my_turn):
        if joined(stones) or not joined(stones | free):
            return joined(stones)
        if my_turn:
            return any(wins(stones | {cell}, free - {cell}, False) for cell in free)
        return all(wins(stones, free - {cell}, True) for cell in free)

    return wins(board.stones(color) | {*color.edges, *ends}, frozenset(carrier), moving_first)


@pytest.mark.parametrize("seed", range(3))
def test_every_connection_found_really_holds(seed):
    rng, checked = random.Random(seed), 0
    for _ in range(4):
        board = random_position(rng, Board(rng.randint(4, 6), rng.randint(4, 6)), 14)
        color = rng.choice(list(Color))
        found = connections(board, color)
        places = [*color.edges, *sorted(board.empty | board.stones(color))]
        links = [link for ends in combinations(places, 2) for link in found.between(*ends)]
        links = [link for link in links if 2 < len(link.carrier) <= 8]
        for link in rng.sample(links, min(len(links), 25)):
            held = board.setup(**{color: [link.key] if link.key else []})
            assert can_connect(held, color, link.ends, link.carrier - {link.key}, False), link
            checked += 1
    assert checked > 50


def test_a_bridge_has_its_two_cells_as_carrier():
    found = connections(Board(7).setup("c3 d4"), Color.BLACK)
    assert found.between(parse_cell("c3"), parse_cell("d4"))[0].carrier == cells("d3 c4")
    assert cells("d3 c4") in [link.carrier for link in found.full]


@pytest.mark.parametrize(("row", "size"), [(2, 2), (3, 8), (4, 19)])
def test_the_rules_derive_the_edge_templates_to_the_fourth_row(row, size):
    stone = parse_cell(f"e{row}")
    smallest = connections(Board(11).setup([stone]), Color.BLACK).between(stone, Edge.NORTH)[0]
    assert (smallest.key, len(smallest.carrier)) == (None, size)


def test_must_play_keeps_a_winning_move_whenever_there_is_one():
    rng, narrowed = random.Random(1), 0
    for _ in range(60):
        board = random_position(rng, Board(6), 30)
        if region := must_play(board):
            # Too large for brute force, so the checker is the witness.
            winning = check(solve(board, all_moves=True, prove=True).proof).winning_moves
            assert region & set(winning) or not winning, board
            narrowed += region < board.empty
    assert narrowed > 10


@pytest.mark.parametrize("seed", range(4))
def test_a_fight_for_any_two_ends_goes_as_brute_force_says(seed):
    rng, verdicts = random.Random(seed), []
    for _ in range(80):
        board = Board(rng.randint(3, 5), rng.randint(3, 5))
        board = random_position(rng, board, min(len(board.empty), rng.randint(6, 13)))
        color, first = rng.choice(list(Color)), rng.random() < 0.5
        ends = tuple(rng.sample([*color.edges, *sorted(board.empty | board.stones(color))], 2))
        free = sorted(board.empty - set(ends))
        carrier = rng.sample(free, min(len(free), 8))
        verdict = solve_connection(board, color, ends, carrier, moving_first=first, prove=True)
        assert verdict.holds == can_connect(board, color, ends, carrier, first), (board, ends)
        assert verdict.carrier <= set(carrier)
        if verdict.holds:
            assert check(verdict.proof).valid
        elif not first and verdict.move:
            assert not can_connect(board, color, ends, set(carrier) - {verdict.move}, True)
        verdicts.append(verdict.holds)
    assert len(set(verdicts)) == 2


@pytest.mark.parametrize("color", Color)
def test_a_mirror_spares_work_and_changes_no_verdict(color, monkeypatch):
    def seen(cell):
        return Cell(*cell[:: 1 if color is Color.BLACK else -1])

    def fought(carrier):
        with Fight(goal, carrier, Budget(), prove=True) as fight:
            verdict = fight.ask(carrier, pieces=(pieces := []))
        return verdict, pieces and Proof.assemble(goal.board, pieces)

    rng, stone, edge = random.Random(0), seen((8, 0)), color.edges[1]
    goal = Goal(Board(*seen((13, 5))).setup(**{color: [stone]}), color, (stone, edge), (edge,))
    half = [(c, r) for r in range(5) for c in range(4 - r, 13) if 2 * c + r <= 16]
    chosen = ([cell for cell in half if rng.random() < 0.95] for _ in range(16))
    carriers = [
        frozenset(seen(cell) for c, r in some for cell in ((c, r), (16 - c - r, r))) - {stone}
        for some in chosen
    ]
    verdicts, proofs = zip(*map(fought, carriers), strict=True)
    assert all(check(proof).valid for proof in proofs if proof)
    assert any(re.search(rb"@(t,)?m,", gzip.decompress(bytes(p))) for p in proofs if p)

    monkeypatch.setattr("maillon.solver.mirrors.Mirror.keeps", lambda *_: False)
    plain = [fought(carrier)[0] for carrier in carriers]
    assert [verdict.holds for verdict in verdicts] == [verdict.holds for verdict in plain]
    assert {verdict.holds for verdict in verdicts} == {True, False}
    assert sum(verdict.nodes for verdict in verdicts) < sum(verdict.nodes for verdict in plain)


def test_a_carrier_that_rings_the_opponent_s_stones():
    board = Board(5).setup("b4 c3 d3", "b5 c5 d4")
    ends, carrier = (parse_cell("d3"), Edge.SOUTH), cells("a5 c4 d5 e3 e4 e5")
    holds = solve_connection(board, Color.BLACK, ends, carrier).holds
    assert holds == can_connect(board, Color.BLACK, ends, carrier, False)


def test_a_stone_in_the_middle_of_its_carrier():
    board, stone = Board(5), parse_cell("c3")
    ends = (stone, Edge.NORTH)
    assert solve_connection(board, Color.BLACK, ends, board.empty - {stone}).holds
    assert solve_connection(board, Color.BLACK, ends, board.empty - cells("c3 a1 b1 c1 d1")).move


def test_a_fight_past_its_limit_is_undecided():
    board, stone = Board(13), parse_cell("e7")
    carrier = board.empty - {stone}
    verdict = solve_connection(board, Color.BLACK, (stone, Edge.NORTH), carrier, Limit(nodes=5))
    assert verdict.holds is None


def test_the_ends_and_the_carrier_must_be_free_to_use():
    board = Board(5).setup("b2", "c3")
    with pytest.raises(MaillonError, match="west is White's"):
        solve_connection(board, Color.BLACK, (parse_cell("b2"), Edge.WEST), [])
    with pytest.raises(MaillonError, match="c3 is a white stone"):
        solve_connection(board, Color.BLACK, (parse_cell("b2"), Edge.NORTH), cells("c3"))


def test_a_trial_is_won_exactly_when_the_ends_can_be_joined():
    rng, found = random.Random(5), set()
    for _ in range(40):
        board, color = random_position(rng, Board(4), 6), rng.choice(list(Color))
        ends = rng.choice([color.edges[0], *sorted(board.stones(color))]), color.edges[1]
        first, empty = rng.random() < 0.5, board.shape.mask(board.empty)
        trial = Trials(Board(4), color, ends).run(board.mask(color), empty, first, 10**6, Budget())
        assert trial.won == can_connect(board, color, ends, board.empty, first), (board, ends)
        found.add(trial.won)
    assert found == {True, False}
