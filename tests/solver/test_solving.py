import gzip
import random
import signal
import threading

import pytest
from support import brute
from support.boards import random_position

from maillon.errors import LimitError, MaillonError
from maillon.proof import check
from maillon.rules import Action, Board, Color, parse_cell
from maillon.solver import Limit, solve

HARD = Board(11).play("a2")


def proved(board, **options):
    """The solution, once the checker agrees with all that it says."""
    solution = solve(board, prove=True, **options)
    report = check(solution.proof)
    assert report.valid, report.reason
    assert report.winner is solution.winner
    if solution.winning_moves is not None and not board.is_over:
        assert set(report.winning_moves) == set(solution.winning_moves)
    return solution


@pytest.mark.parametrize("seed", range(4))
def test_every_move_is_judged_as_brute_force_judges_it(seed):
    rng = random.Random(seed)
    for _ in range(40):
        board = Board(rng.randint(2, 6), rng.randint(2, 6))
        board = random_position(rng, board, min(len(board.empty), rng.randint(2, 8)))
        board = board.setup(to_move=rng.choice(list(Color)))
        solution = proved(board, all_moves=True)
        assert set(solution.winning_moves) == brute.winning_moves(board), board
        assert solution.winner is brute.winner(board)
        assert solution.move in (solution.winning_moves or [None])


@pytest.mark.parametrize("size", [(7, 7), (8, 8), (9, 7), (11, 11), (13, 13), (15, 14), (19, 19)])
def test_middle_games_have_proofs_at_every_width_of_bitboard(size):
    rng = random.Random(sum(size))
    for _ in range(4):
        proved(random_position(rng, Board(*size), 30 + sum(size)))


def test_mirroring_the_board_and_exchanging_the_colours_changes_the_winner():
    rng = random.Random(5)
    for _ in range(10):
        board = random_position(rng, Board(7, 6), 34)
        black, white = ([cell.mirrored() for cell in board.stones(color)] for color in Color)
        mirror = Board(6, 7).setup(white, black, to_move=board.to_move.opponent)
        assert solve(mirror).winner is solve(board).winner.opponent


@pytest.mark.parametrize("size", [(1, 1), (1, 5), (5, 1), (1, 19), (19, 1), (2, 19), (19, 2)])
def test_on_a_narrow_board_the_shorter_way_wins(size):
    cols, rows = size
    assert proved(Board(cols, rows), all_moves=True).winner is (
        Color.WHITE if cols < rows else Color.BLACK
    )


def test_a_finished_game_has_a_winner_a_proof_and_no_move():
    board = Board(3).setup("a1 a2 a3", "c1 c2", to_move="black")
    solution = proved(board, all_moves=True)
    assert (solution.winner, solution.move, solution.winning_moves) == (Color.BLACK, None, ())


def test_a_resignation_is_not_a_proof():
    assert solve(Board(5).play("c3").play("pass").play("resign")).winner is Color.BLACK


def test_the_second_player_wins_under_the_swap_rule():
    board = Board(4, opening="swap")
    solution = proved(board, all_moves=True)
    assert (solution.winner, solution.winning_moves) == (Color.WHITE, ())
    assert proved(board.play("b3"), all_moves=True).winning_moves == (Action.SWAP_PIECES,)
    reply = proved(board.play("a1")).move
    assert solve(Board(4).play("a1").play(reply)).winner is Color.WHITE
    assert proved(Board(4, 3, opening="swap").play("b2")).move is Action.SWAP_SIDES


def test_a_first_stone_that_ends_the_game_cannot_be_swapped():
    assert proved(Board(1, opening="swap"), all_moves=True).winner is Color.BLACK
    assert proved(Board(3, 1, opening="swap")).winner is Color.BLACK


@pytest.mark.parametrize("size", [2, 3, 4, 5, 6])
def test_without_the_centre_black_still_wins_from_size_three(size):
    board = Board(size, opening="no-centre")
    solution = proved(board, all_moves=size < 6)
    assert solution.winner is (Color.WHITE if size == 2 else Color.BLACK)
    assert not board.forbidden & {solution.move, *(solution.winning_moves or ())}


@pytest.mark.parametrize("limit", [Limit(nodes=50), Limit(seconds=0.05), Limit(seconds=0)])
def test_at_a_limit_the_answer_is_unknown(limit):
    solution = solve(HARD, limit, prove=True, all_moves=True)
    assert not solution.solved
    assert (solution.move, solution.winning_moves, solution.proof) == (None, None, None)
    assert solution.nodes <= (limit.nodes or solution.nodes)


def test_a_list_cut_short_is_withheld_but_the_winner_stands():
    board = Board(7).play("d4").play("a1")
    solution = proved(board, limit=Limit(nodes=solve(board).nodes + 1), all_moves=True)
    assert (solution.winner, solution.winning_moves) == (Color.BLACK, None)


def test_progress_accounts_for_every_move_and_can_stop_the_search():
    stop, seen = threading.Event(), []
    solution = solve(HARD, progress=lambda state: (seen.append(state), stop.set()), stop=stop)
    assert not solution.solved
    assert sorted(seen[0].winning + seen[0].losing + seen[0].open) == sorted(HARD.legal_moves())


@pytest.mark.parametrize("threads", [1, 2])
def test_ctrl_c_reaches_a_running_search(threads):
    beats = []

    def interrupt(state):
        assert not beats, "the search went on"
        beats.append(state)
        signal.raise_signal(signal.SIGINT)

    with pytest.raises(KeyboardInterrupt):
        solve(HARD, Limit(threads=threads), progress=interrupt)


def test_a_table_that_keeps_forgetting_still_ends_in_a_proof():
    board = Board(7).play("b3")
    cramped = proved(board, limit=Limit(memory_mb=1))
    assert cramped.winner is Color.BLACK
    assert cramped.nodes != solve(board).nodes, "one megabyte was meant to be too little"


def test_threads_find_the_same_winning_moves():
    board = Board(6).play("a2")
    together = proved(board, limit=Limit(threads=3), all_moves=True)
    assert together.winning_moves == solve(board, all_moves=True).winning_moves


def test_proving_does_not_change_the_search():
    board = Board(6).play("b2")
    assert solve(board, prove=True).nodes == solve(board).nodes > 1


def test_a_proof_in_many_pieces_checks(monkeypatch):
    monkeypatch.setattr("maillon.solver.session.PIECE_STEPS", 50)
    text = gzip.decompress(bytes(proved(Board(6), all_moves=True).proof))
    assert min(text.count(b"\npiece "), text.count(b" given ")) > 10


def test_the_named_move_keeps_the_win():
    board = Board(6).play("c3").play("c4")
    move = solve(board).move
    assert move != parse_cell("c3")
    assert solve(board.play(move)).winner is Color.BLACK


def test_refusals_name_their_cause():
    with pytest.raises(LimitError, match="up to 19x19"):
        solve(Board(20))
    with pytest.raises(MaillonError, match="only hex has proofs"):
        solve(Board(3, variant="y"), prove=True)
    with pytest.raises(MaillonError, match="time limit"):
        Limit(seconds=-1)
