"""The search for few tactics, counted in attempts and rounds and not in seconds."""

import math
import random
import threading

import pytest
from support import brute
from support.boards import random_position
from support.cli import run

from maillon.explain.adviser import Adviser
from maillon.explain.builder import Builder
from maillon.explain.halves import far_half, near_halves
from maillon.explain.lessons import learn
from maillon.explain.plan import Plan, merged
from maillon.explain.rota import Rota
from maillon.explain.rounds import search
from maillon.explain.routes import Repertoire, redundant, retrace
from maillon.explain.search import Quest, Search
from maillon.explain.shrinker import Shrinker
from maillon.explain.tactics import Tactic
from maillon.proof import Proof, check
from maillon.proof.checker import members
from maillon.proof.index import Index
from maillon.proof.shipped import first_player_proof
from maillon.rules import Board, parse_cell
from maillon.solver import Limit, solve
from maillon.solver.budget import Budget
from maillon.solver.trials import Trials

SEVEN = Quest(Board(7), (parse_cell("d4"),))
NINE = Quest(Board(9), (parse_cell("e5"),))


def checked(own, splits):
    report = check(own.write(splits))
    assert report.valid, report.reason
    return report


def shrunk(own, splits, seed, attempts, enough=0):
    goal = own.quest.goal()
    shrinker = Shrinker([goal], splits, Adviser(goal, Budget()), random.Random(seed))
    for _ in range(attempts):
        if shrinker.tactics > enough:
            shrinker.improve()
    return shrinker.best


@pytest.fixture(scope="module")
def built():
    goal = SEVEN.goal()
    builder = Builder([], Adviser(goal, Budget()), random.Random(0))
    builder.win([goal])
    return Plan(builder.made).in_use()


def test_the_centre_of_seven_by_seven_shrinks_to_thirty_five_tactics(built):
    own = Search(SEVEN, 0)
    splits = shrunk(own, built, seed=1, attempts=1000, enough=35)
    assert checked(own, splits).tactics == len(splits) - 1 <= 35
    assert len(splits) < len(built)


def test_two_searches_merge_into_a_strategy_no_larger_than_either(built):
    own = Search(SEVEN, 0)
    one, other = (shrunk(own, built, seed, attempts=25) for seed in (2, 3))
    assert checked(own, merged(built, one, other)).tactics < min(len(one), len(other))


def test_a_change_that_is_undone_leaves_the_plan_as_it_was(built):
    plan = Plan(built)
    cost, top = plan.cost, built[None]
    plan.assign(None, built[top.calls[0]])
    assert len(plan) < len(built) - 1
    plan.undo(0)
    assert (plan.in_use(), plan.cost) == (built, pytest.approx(cost))


def test_a_strategy_that_is_read_back_is_the_same_strategy():
    own, shipped = Search(SEVEN, 0), check(first_player_proof(7))
    again = checked(own, own.read(first_player_proof(7)))
    assert (again.winner, again.tactics, again.replies) == (
        "black",
        shipped.tactics,
        shipped.replies,
    )


def test_large_branches_have_their_share_of_the_regrowth():
    plan, rota = Plan(Search(NINE, 0).read(first_player_proof(9))), Rota(random.Random(0))
    sizes = []
    for _ in range(300):
        sizes.append(len(plan.branch(rota.next(plan))))
        rota.charge(sizes[-1], saved=0)
    assert sum(size for size in sizes if size >= 16) > sum(sizes) / 4
    assert sum(size < 4 for size in sizes) > len(sizes) / 2
    assert max(sizes) <= len(plan) // 3


def test_a_tactic_that_smaller_ones_win_is_redundant():
    own = Search(SEVEN, 0)
    tactics = filter(None, own.read(first_player_proof(7)))
    bridge = next(tactic for tactic in tactics if tactic.at_home.zone.bit_count() == 2)
    two_bridges = Tactic(Quest(Board(7).setup(["d2", "d3", "d4", "d5"], []).play("d6")).goal())
    assert redundant([two_bridges, bridge], Budget()) == [two_bridges]
    assert redundant([two_bridges], Budget()) == []
    assert redundant([two_bridges, bridge], Budget().at_most(seconds=0)) == []


def test_a_large_repertoire_finds_every_route_that_the_bridge_alone_does():
    goal = NINE.goal()
    tactics = list(filter(None, Search(NINE, 0).read(first_player_proof(9))))
    few = Repertoire(tactic for tactic in tactics if tactic.at_home.zone.bit_count() == 2)
    many, rng, compared = Repertoire(tactics), random.Random(0), 0
    for _ in range(200):
        situation, cells = goal, rng.sample(list(members(goal.carrier)), 36)
        for cell in cells[:24]:
            situation = situation.playing(1 << cell)
        situation = situation.without(sum(1 << cell for cell in cells[24:]))
        if few.route(situation):
            route = many.route(situation)
            assert retrace(situation, route) is not None
            assert route.zone.bit_count() == sum(link.zone.bit_count() for link in route.links)
            compared += 1
    assert compared > 20


def test_a_reply_that_overruns_its_turn_gives_way_to_its_rival(monkeypatch):
    monkeypatch.setattr("maillon.explain.builder._FIRST_ALLOWANCES", (1, 1, 1))
    goal = SEVEN.goal()
    builder = Builder([], Adviser(goal, Budget()), random.Random(0))
    builder.win([goal])
    splits = Plan(builder.made).in_use()
    assert checked(Search(SEVEN, 0), splits).winner == "black"
    assert len(splits) < len(builder.made)


def test_two_halves_that_the_solver_wins_make_a_won_game():
    rng, halved = random.Random(3), 0
    for _ in range(150):
        board = random_position(rng, Board(5), 9)
        game, prover = Quest(board).goal(), board.to_move.opponent
        trials = Trials(board.cleared(), prover, prover.edges)
        for near in near_halves(game, rng.randrange(2)) if not board.is_over else ():
            if (first := trials.run(*near.as_solved(), False, 1000, Budget())).won:
                far = far_half(game, near, first.cells, 0)
                if trials.run(*far.as_solved(), False, 1000, Budget()).won:
                    assert solve(board).winner is prover, board
                    halved += 1
    assert halved > 5


def searched(quest, store, threads=1, until=math.inf):
    """For one round, or until there are fewer tactics than this."""
    stop = threading.Event()

    def progress(_, tactics):
        if tactics < until:
            stop.set()

    return search(quest, store, Budget(Limit(threads=threads), stop), progress=progress)


@pytest.fixture
def short_rounds(monkeypatch):
    monkeypatch.setattr("maillon.explain.rounds._seconds", lambda splits: 0.1)


def test_an_unfinished_search_keeps_its_tactics_and_claims_no_win(tmp_path, short_rounds):
    quest, store = Quest(Board(8).play("d5")), tmp_path / "store"
    own, goal = Search(quest, 0), quest.goal()
    builder = Builder([], Adviser(goal, Budget()), random.Random(0))
    learn(builder, Index(first_player_proof(5)), goal.geometry)
    own.write(builder.made).save(store)
    assert searched(quest, store) is None
    assert (check(store).valid, check(store).winner) == (True, None)
    assert len(own.read(Proof.load(store))) >= len(builder.made) == 2


def test_a_search_goes_on_from_the_tactics_in_its_store(tmp_path, built):
    own, store = Search(SEVEN, 0), tmp_path / "store"
    own.write({tactic: split for tactic, split in built.items() if tactic}).save(store)
    assert check(store).winner is None
    assert searched(SEVEN, store).tactics <= len(built) - 1


@pytest.mark.parametrize("threads", [1, 2])
def test_a_resumed_search_gains_and_keeps_its_claim(tmp_path, built, short_rounds, threads):
    store = tmp_path / "store"
    Search(SEVEN, 0).write(built).save(store)
    found = searched(Quest(SEVEN.position), store, threads, until=len(built) - 1)
    assert (found.board, found.winner, found.proof) == (Board(7), "black", Proof.load(store))
    assert found.tactics < len(built) - 1


def test_the_command_leaves_alone_a_store_that_is_not_its_own(tmp_path):
    store = tmp_path / "store"
    solved = solve(Board(6).play("c4"), prove=True).proof
    for content, complaint in (
        (b"my notes", "invalid"),
        (bytes(first_player_proof(5)), "another position"),
        (bytes(solved), "not written by a search"),
    ):
        store.write_bytes(content)
        done = run("explain", "c4", "--size", 6, "--store", store)
        assert (done.code, complaint in done.stderr, store.read_bytes()) == (2, True, content)


def test_the_command_says_when_the_player_who_has_moved_has_lost(tmp_path):
    assert brute.winner(Board(3).play("a1")) == "white"
    done = run("explain", "a1", "--size", 3, "--store", tmp_path / "store")
    assert (done.code, "sees no win" in done.stderr) == (2, True)


@pytest.mark.parametrize("position", [(), ("c3", "--opening", "swap"), ("a1", "--game", "y")])
def test_the_command_refuses_a_position_with_no_win_to_search_for(tmp_path, position):
    done = run("explain", *position, "--size", 5, "--store", tmp_path / "store")
    assert (done.code, "a long search" in done.stderr) == (2, True)
