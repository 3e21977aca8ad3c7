"""The silent bugs of self-play: each would leave a run that learns, only badly."""

import dataclasses
import threading

import numpy as np
import pytest
from safetensors.numpy import load_file
from support import brute

from maillon.engine.arrays import PlayedGame, play_game, quantise
from maillon.engine.engine import SHIPPED_NETWORK
from maillon.rules import Board, Cell, Color
from maillon.training.samples import Window, half_turned, samples_of, value_targets


def boards_of(game):
    boards = [Board(game.size)]
    for move in game.moves:
        boards.append(boards[-1].play(boards[0].shape.cell(move)))
    return boards[game.opening :]


def board_of(view):
    black, white = ([Cell(c, r) for r, c in np.argwhere(view == n).tolist()] for n in (1, 2))
    return Board(len(view)).setup(black, white)


def test_a_view_is_the_same_game_with_the_mover_as_black(network):
    """Without the transposition, or without the exchange of colours, the winner would differ."""
    checked = set()
    for seed in range(30):
        game = play_game(network, 3, 8, seed=seed, play_out=True)
        samples = samples_of(game)
        for views in (samples.views, half_turned(samples).views):
            for board, view in zip(boards_of(game), views, strict=True):
                mover_wins = brute.winner(board) is board.to_move
                assert (brute.winner(board_of(view)) is Color.BLACK) == mover_wins
                checked.add((board.to_move, mover_wins))
    assert len(checked) == 4


def test_targets_turn_with_the_view():
    policies = np.zeros((3, 9), np.float32)
    policies[[0, 1, 2], [1, 5, 3]] = 1  # White b1, Black c2, White a2
    game = PlayedGame(3, [4, 1, 5], 1, False, np.zeros(3, np.float32), policies)
    samples = samples_of(game)
    assert [np.argwhere(p).tolist() for p in samples.policies] == [[[1, 0]], [[1, 2]], [[0, 1]]]
    assert [np.argwhere(p).tolist() for p in samples.replies] == [[[2, 1]], [[1, 0]], []]
    assert np.argwhere(half_turned(samples).policies[0]).tolist() == [[1, 2]]


def test_a_value_target_is_the_movers_and_runs_back_from_the_result():
    policies = np.eye(25, dtype=np.float32)[[1, 5, 3]]
    game = PlayedGame(5, [4, 1, 5], 1, False, np.zeros(3, np.float32), policies)
    stones = np.array([1, 2, 3])
    near, far = (np.cumprod(1 - stones[::-1] / reach)[::-1] * [-1, 1, -1] for reach in (37.5, 375))
    assert value_targets(game) == pytest.approx(far + stones / 7.5 * (near - far))
    sure = dataclasses.replace(game, white_won=True, values=np.array([1, -1, 1], np.float32))
    assert value_targets(sure) == pytest.approx([1, -1, 1])


def test_the_result_reaches_an_opening_but_not_the_middle_of_a_long_game():
    policies = np.eye(289, dtype=np.float32)[1:141]
    game = PlayedGame(17, list(range(140)), 1, False, np.zeros(140, np.float32), policies)
    targets = np.abs(value_targets(game))
    assert targets[0] > 0.5
    assert targets[90] < 0.03


def test_what_a_disliked_move_lost_is_not_held_against_the_position_before_it():
    """Black stands at 0.4 and falls to -0.2 by c2, which the search chose or did not."""
    values = np.array([-0.4, 0.4, 0.2], np.float32)
    chosen, explored = (
        value_targets(PlayedGame(5, [4, 1, 5], 1, True, values, policies))
        for policies in np.eye(25, dtype=np.float32)[[[1, 5, 3], [1, 7, 3]]]
    )
    stones = np.array([1, 2])
    near, far = (np.cumprod(1 - stones[::-1] / reach)[::-1] * [-0.6, 0.6] for reach in (37.5, 375))
    assert explored - chosen == pytest.approx([*(far + stones / 7.5 * (near - far)), 0], abs=1e-6)


def test_a_game_that_ends_in_a_proof_names_the_true_winner(network):
    for seed in range(20):
        game = play_game(network, 3, 8, seed=seed, play_out=seed % 2 == 0)
        last = boards_of(game)[-1]
        if abs(game.values[-1]) == 1:
            assert (brute.winner(last) is Color.WHITE) == game.white_won
        assert (game.values[-1] > 0) == ((last.to_move is Color.WHITE) == game.white_won)


def test_the_chain_target_belongs_to_the_winner(games):
    for game in games:
        samples = samples_of(game)
        winner = 1 if samples.values[-1] > 0 else 2
        assert set(np.unique(samples.chains[-1])) == {0, winner}
        assert not (samples.chains[-1] > 0)[samples.views[-1] == 3 - winner].any()


def test_policy_targets_are_distributions_over_empty_cells(games):
    for game in games:
        samples = samples_of(game)
        assert not samples.policies[samples.views != 0].any()
        assert game.policies[:-1].sum(axis=1) == pytest.approx(1, abs=1e-4)


def test_noise_picks_the_move_but_stays_out_of_the_target(network):
    """Were the noise in the target, the move played would always be the target's favourite."""
    unlike_the_target = 0
    for seed in range(24):
        game = play_game(network, 9, 16, seed=seed)
        favourites = game.policies[:-1].argmax(axis=1)
        unlike_the_target += (favourites != game.moves[game.opening :]).sum()
    assert unlike_the_target > 5


def test_after_the_opening_the_favourite_is_played(network):
    games = [play_game(network, 9, 32, seed=seed) for seed in range(12)]
    late = [(game.policies[:-1].argmax(axis=1) == game.moves[game.opening :])[9:] for game in games]
    assert np.concatenate(late).mean() > 0.85


def test_the_close_values_of_a_large_opening_still_shape_the_target():
    """Were they lost in a uniform prior, the network would never learn where to begin."""
    weights = load_file(SHIPPED_NETWORK)
    clueless = quantise(weights | {"policy.weight": 0 * weights["policy.weight"]})
    game = play_game(clueless, 17, 16, seed=0)
    assert np.median(game.policies[:10].max(axis=1)) > 5 / 17**2


def test_games_differ_by_seed_and_repeat_with_it(network, games):
    assert len({tuple(game.moves) for game in games}) == len(games)
    assert play_game(network, 6, 16, seed=1).moves == games[1].moves


def test_a_stopped_game_is_thrown_away(network):
    stop = threading.Event()
    stop.set()
    assert play_game(network, 9, 16, seed=0, stop=stop) is None


def test_a_batch_has_one_size_and_the_window_forgets_the_oldest(network, games):
    window, random = Window(), np.random.default_rng(0)
    window.add(games)
    newest = [play_game(network, 7, 4, seed=seed) for seed in range(4)]
    window.add(newest)
    assert {window.batch(50, random).views.shape for _ in range(40)} == {(50, 6, 6), (50, 7, 7)}
    window.shrink(sum(len(game.values) for game in newest))
    assert {window.batch(50, random).views.shape for _ in range(20)} == {(50, 7, 7)}
