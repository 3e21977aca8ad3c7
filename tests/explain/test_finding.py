"""Minimal carriers, more than two ends, and ends inside the carrier."""

import random
import sqlite3
from collections import Counter
from itertools import combinations

import pytest
from support.cli import run
from support.connections import brute_force

from maillon.explain import find_templates, template
from maillon.proof import check
from maillon.records.patterns import parse_cells
from maillon.rules import Board, Cell, Color, Edge
from maillon.solver import Limit, connecting, solve_connection
from maillon.solver.budget import Budget
from maillon.solver.goals import Goal, Question, pose


def random_question(rng, count):
    board, color = Board(rng.randint(3, 4), rng.randint(3, 4)), rng.choice(list(Color))
    cells = rng.sample(board.shape.cells, len(board.shape.cells))
    stones = cells[: rng.randint(count - 1, count + 2)]
    board = board.setup(**{color: stones})
    ends = tuple(rng.sample([*stones, *color.edges], count))
    return board, color, ends, rng.sample(list(Edge), 2), frozenset(cells[len(stones) :][:9])


@pytest.mark.parametrize("count", [2, 3, 4])
def test_the_finds_are_those_of_brute_force(count):
    rng, seen = random.Random(count), Counter()
    for _ in range(60):
        board, color, ends, edges, region = random_question(rng, count)
        holds, minimal = brute_force(board, color, ends, edges), []
        for size in range(len(region) + 1) if holds(region) else ():
            for cells in map(frozenset, combinations(region, size)):
                if not any(smaller <= cells for smaller in minimal) and holds(cells):
                    minimal.append(cells)
        finds = find_templates(board, ends, region, edges=edges)
        assert finds.complete
        assert Counter(find.carrier for find in finds.templates) == Counter(minimal)
        least = template(board, ends, region, edges=edges, minimise=True)
        assert (least.valid, least.minimal, least.complete) == (bool(minimal), bool(minimal), True)
        assert not minimal or (least.carrier in minimal and check(least.proof))
        for move, reply in least.answers.items():
            assert holds(least.carrier - {move, reply}, [reply])
        for move in least.refutations:
            assert not any(holds(region - {move, key}, [key]) for key in region - {move})
        seen[min(2, len(minimal))] += 1
    assert min(seen[0], seen[1], seen[2]) >= 3


def names(finds):
    return sorted(str(find.name) for find in finds.templates), finds.complete


def bare(row, room):
    stone = Cell(row - 1 + room, 0)
    board = Board(row + 2 * room, row).setup([stone])
    return board, (stone, "south"), board.empty


def test_a_bare_region_gives_the_templates_that_players_know():
    third, fourth = (find_templates(*bare(row, 3), edges=()) for row in (3, 4))
    assert names(third) == (["III-1-b", "ziggurat", "ziggurat"], True)
    assert names(fourth) == (["IV-1-a", "IV-1-a", "IV-1-b"], True)


def test_a_search_that_is_cut_short_keeps_its_finds_and_says_so():
    class AfterOneFind(list):
        def is_set(self):
            return bool(self)

    stop = AfterOneFind()
    finds = find_templates(*bare(5, 3), edges=(), stop=stop, found=stop.append)
    assert names(finds) == (["V-1-a"], False)
    assert names(find_templates(*bare(6, 5), Limit(nodes=5), edges=())) == ([], False)


def test_a_store_resumes_a_search_and_keeps_its_goals_apart(tmp_path):
    board, stone = Board(12, 5).play("f1"), Cell(5, 0)
    region = board.empty
    goal, store = Goal(board, Color.BLACK, (stone, Edge.SOUTH), (Edge.SOUTH,)), tmp_path / "store"

    def ask(cells, **options):
        with connecting.Fight(goal, cells, Budget(), store=store) as fight:
            return fight.ask(cells, **options)

    whole = ask(region)
    assert (whole.holds, whole.nodes > 100) == (False, True)
    assert ask(region) == connecting.Verdict(False, whole.move, whole.carrier)
    with sqlite3.connect(store) as database:
        database.execute("DELETE FROM lemmas WHERE board LIKE 'notes%'")
    database.close()
    assert ask(region).nodes < whole.nodes / 4
    for _ in range(2):  # The second proof is made of stored steps.
        result = template(*bare(5, 3), edges=(), minimise=True, store=store)
        assert (result.name, check(result.proof).valid) == ("V-1-a", True)
    solved = run("solve", "--size", "9x5", "--store", store, "--json").json
    assert solved["winner"] == "black"


def test_slits_alone_give_the_verdicts_of_brute_force():
    rng, seen = random.Random(5), Counter()
    while seen.total() < 80:
        board, stone = Board(5, 5), Cell(rng.randint(1, 3), rng.randint(1, 2))
        ring = board.shape.neighbours(stone)
        far = rng.sample([c for c in board.shape.cells if c not in (stone, *ring)], 7)
        helpers, first = [*rng.sample([*ring, *far[1:]], rng.randint(2, 4))], rng.random() < 0.5
        ends = stone, rng.choice([Edge.SOUTH, far[0]])
        board, edges = board.setup([stone, far[0], *helpers]), rng.choice([(), (Edge.NORTH,)])
        goal, region = (
            Goal(board, Color.BLACK, ends, (*edges, Edge.SOUTH)),
            board.empty & {*ring, *far},
        )
        if len(goal.apart(region)) > 1 or pose(goal, region, Color.BLACK).has_sides:
            continue
        holds, cells = (
            brute_force(board, Color.BLACK, ends, goal.edges),
            region - {rng.choice(ring)},
        )
        with connecting.Fight(goal, region, Budget()) as fight:
            verdict = fight._bounded.ask(fight._bound, Question(cells, moving_first=first), None)
        truth = any(holds(cells - {key}, [key]) for key in cells) if first else holds(cells)
        assert verdict.holds == truth
        key = [verdict.move] if first else []
        assert not truth or holds(verdict.carrier - {*key}, key)
        seen[first, truth] += 1
    assert min(seen.values()) >= 3
    assert len(seen) == 4


def test_a_connection_that_only_the_slits_settle_has_its_proof(monkeypatch):
    monkeypatch.setattr(connecting, "_FIRST_TURN", 1)
    monkeypatch.setattr(connecting, "_SLIT_SHARE", 10**6)
    board = Board(9, 6).play("d3")
    result = template(board, ("d3", "south"), "area(c2,a6,i6,i4,g2)", edges=())
    assert (result.valid, result.complete, check(result.proof).valid) == (True, True, True)


def test_a_refutation_is_quick_when_the_end_is_inside_the_carrier():
    board = Board(7, 7).play("e3")
    region = parse_cells("area(a2,g2,g7,a7) -e3", board.shape)
    ends = Cell(4, 2), Edge.SOUTH
    assert solve_connection(board, Color.BLACK, ends, region, Limit(nodes=5000)).holds is False


WHEEL = "c2 pass d3 pass b4"


@pytest.mark.parametrize(
    "arguments",
    [
        [WHEEL, "--ends", "c2", "d3", "b4", "--size", 5],
        ["--ends", "c2", "d3", "b4", WHEEL, "--size", 5],
        ["--size", 5, "--ends=c2", "d3", "b4", "--lang", "en", WHEEL],
    ],
)
def test_the_command_states_the_wheel(arguments, tmp_path):
    result = run("template", *arguments, "--carrier", "d2 b3 c3 c4", "--proof", tmp_path / "proof")
    assert "Black joins c2, d3 and b4" in result.stdout
    assert "in the catalogue: wheel" in result.stdout
    assert "proves each pair of ends on its own" in result.stdout
    assert run("check", tmp_path / "proof").stdout.count("Black joins") == 3


def test_a_position_may_still_follow_two_ends():
    result = run(
        "template", "--size", 4, "--ends", "b2", "north", "b2", "--minimise", "--json"
    ).json
    assert (result["carrier"], result["name"], result["minimal"]) == (["b1", "c1"], "II", True)


def test_the_command_lists_its_finds():
    arguments = "template", "e2", "--size", "7x4", "--ends", "e2", "south", "--find", "--carrier"
    result = run(*arguments, "area(a2,g2,g4,a4)", "--json").json
    assert result["complete"]
    assert sorted(len(find["carrier"]) for find in result["templates"]) == [8, 8, 10]
    for find in result["templates"]:
        again = run("template", find["diagram"], "--json").json
        assert (again["carrier"], again["name"]) == (find["carrier"], find["name"])
    french = run(*arguments, "area(a2,g2,g4,a4)", "--lang", "fr").stdout
    assert (french.count("ziggourat"), "La liste est complète" in french) == (2, True)
    cut = run("template", "g7", "--size", 13, "--ends", "g7", "south", "--find", "--time", 0.05)
    assert (cut.code, "there may be more" in cut.stdout) == (3, True)


@pytest.mark.parametrize(
    ("arguments", "why"),
    [
        ("--carrier b1", "give --ends"),
        ("--ends b2 north", "give --carrier"),
        ("--ends b2 --carrier b1", "two ends or more"),
        ("--ends b2 north --find --minimise", "--find gives a list"),
        ("--ends b2 north --carrier area(a1,z9)", "off the 4x4 board"),
        ("--ends b2 north --carrier ring(a1)", "cannot be read"),
        ("--ends b2 north --carrier b1 --leftward", "--leftward for a ladder"),
        ("--ends b2 north --carrier b1 --ladder 2", "has no --ends"),
        ("--carrier b1 --ladder 2", "no cell as low as row 2"),
    ],
)
def test_the_command_says_what_is_missing(arguments, why):
    result = run("template", "b2", "--size", 4, *arguments.split())
    assert (result.code, why in result.stderr) == (2, True), result.stderr
