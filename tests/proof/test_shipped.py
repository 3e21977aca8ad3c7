import json
import random

import pytest
from support.proofs import games_won, random_game
from support.shared import shared_data

from maillon.engine import Engine
from maillon.proof import check, shipped
from maillon.rules import Action, Board, Color


@pytest.mark.parametrize("size", shipped.FIRST_PLAYER_SIZES)
def test_the_first_player_wins_on_each_size(size):
    report = check(shipped.first_player_proof(size))
    assert (report.board, report.winner) == (Board(size), Color.BLACK)
    strategy, rng = shipped.shipped_strategy(Board(size)), random.Random(size)
    for _ in range(10):
        assert random_game(strategy, Board(size), Color.BLACK, rng)[-1].winner == Color.BLACK


@pytest.mark.parametrize("size", shipped.OPENINGS_SIZES)
def test_each_opening_map_is_what_its_proof_proves(size):
    report = check(shipped.openings_proof(size))
    assert report.board == Board(size)
    assert set(report.winning_moves) == shipped.opening_map(size)


def test_the_maps_agree_with_the_published_ones():
    published = json.loads((shared_data() / "opening-maps.json").read_text())
    for size in range(1, 9):
        assert set(map(str, shipped.opening_map(size))) == set(published[str(size)]["winning"])


@pytest.mark.parametrize("size", shipped.OPENINGS_SIZES[1:])
def test_the_second_player_wins_the_swap_game_after_every_opening(size):
    rng, start = random.Random(size), Board(size, opening="swap")
    assert shipped.shipped_strategy(start) is None
    for opening in start.legal_moves():
        board = start.play(opening)
        strategy = shipped.shipped_strategy(board)
        move = strategy.choose(board)
        assert (move == Action.SWAP_PIECES) == (opening in shipped.opening_map(size))
        assert random_game(strategy, board.play(move), Color.WHITE, rng)[-1].winner == Color.WHITE


def test_4x4_is_won_against_every_reply():
    assert games_won(shipped.first_player_proof(4).strategy(), Board(4), Color.BLACK) > 1000


def test_there_is_no_strategy_for_a_lost_or_foreign_position():
    for board in Board(5).play("c3"), Board(5, 4), Board(10), Board(5, variant="y"):
        assert shipped.shipped_strategy(board) is None


def test_the_strategy_of_9x9_is_small_and_is_read_only_on_that_board():
    assert check(shipped.first_player_proof(9)).tactics <= 3000
    shipped._strategy.cache_clear()
    assert shipped.shipped_strategy(Board(11)) is None
    assert shipped._strategy.cache_info().currsize == 0
    assert str(Engine().choose(Board(9), seconds=0)) == "e5"
    assert shipped._strategy.cache_info().currsize == 1


def test_all_of_it_fits_in_ten_megabytes():
    assert sum(len(file.read_bytes()) for file in shipped.FOLDER.iterdir()) < 10_000_000
