import json

import pytest

from maillon import Action, Board, Cell, Color, Engine, Limit
from maillon.engine import openings
from maillon.engine.engine import SHIPPED_NETWORK
from maillon.engine.openings import book_analysis, half_turned, opening_book
from maillon.training import openings as maker
from maillon.workbench.swap_map import SwapMap


@pytest.mark.parametrize("size", maker.SIZES)
def test_the_book_estimates_every_first_stone_and_proves_none(size):
    board = Board(size)
    book = opening_book(board)
    assert set(book) == board.empty
    for stone, analysis in book.items():
        assert not analysis.solved
        assert 0 < analysis.black_win_rate < 1
        assert analysis.black_win_rate == book[half_turned(stone, size)].black_win_rate
        position = board
        for move in stone, *analysis.moves[0].pv:
            position = position.play(move)
    assert book[Cell(0, 0)].black_win_rate < 0.5 < book[Cell(size // 2, size // 2)].black_win_rate


@pytest.mark.parametrize(
    "board",
    [
        Board(8),
        Board(11, 12),
        Board(11, variant="y"),
        Board(11, variant="torus"),
        Board(11).setup(to_move=Color.WHITE),
        Board(11).setup(black="a1"),
    ],
    ids=repr,
)
def test_the_book_says_nothing_of_other_games(board):
    assert not opening_book(board)
    assert book_analysis(board.play("c3")) is None


def test_not_every_lone_stone_is_an_opening_of_the_books():
    assert book_analysis(Board(9, 11).play("a11")) is None
    assert book_analysis(Board(11).setup(black="f6", to_move=Color.BLACK)) is None


@pytest.mark.parametrize("size", [11, 19])
def test_the_swap_is_settled_with_no_time_to_think(size):
    board, engine = Board(size, opening="swap"), Engine(seed=size)
    book = opening_book(board)
    uneven = {stone: abs(analysis.black_win_rate - 0.5) for stone, analysis in book.items()}
    assert uneven[engine.choose(board, seconds=0)] <= min(uneven.values()) + 0.031
    for stone, analysis in book.items():
        swaps = isinstance(engine.choose(board.play(stone), seconds=0), Action)
        assert swaps == (analysis.black_win_rate > 0.5)


def test_a_loose_level_varies_its_first_stone_among_the_fair_ones():
    board, engine = Board(11, opening="swap"), Engine("club", seed=1)
    book, stones = opening_book(board), {engine.choose(board) for _ in range(20)}
    assert len(stones) >= 3
    assert all(0.25 < book[stone].black_win_rate < 0.75 for stone in stones)


def test_the_book_leads_a_short_search_and_goes_only_with_its_network(tmp_path):
    board, limit = Board(11).play("a2"), Limit(nodes=30)
    known, analysis = book_analysis(board), Engine(seed=1).analyse(board, limit)
    assert (analysis.move, analysis.black_win_rate) == (known.move, known.black_win_rate)
    assert len({entry.move for entry in analysis.moves}) == len(analysis.moves) > 1
    (copy := tmp_path / "mine.safetensors").write_bytes(SHIPPED_NETWORK.read_bytes())
    for engine in Engine(book=False), Engine(network=copy), Engine(network=None):
        assert engine.analyse(board, limit).visits < known.visits


def test_a_longer_search_overrules_the_book():
    searched = Engine(book=False, seed=1).analyse(Board(9).play("a2"), Limit(nodes=30))
    shorter = Engine(book=False, seed=1).analyse(Board(9).play("a2"), Limit(nodes=5))
    assert openings.deepened(searched, shorter) is searched


def test_the_swap_map_starts_full():
    board = Board(13, opening="swap")
    swap_map = SwapMap(board)
    assert dict(swap_map.items()).keys() == board.empty
    assert swap_map.short_of(100) == []


def test_a_book_is_made_size_by_size_and_searches_even_stones_longest(tmp_path):
    file = tmp_path / "book.json"
    maker.main([9], visits=4, file=file)
    first = json.loads(file.read_bytes())["sizes"]["9"]
    maker.main([2], visits=4, file=file)
    sizes = json.loads(file.read_bytes())["sizes"]
    assert sizes["9"] == first == maker.search_openings(9, 4, SHIPPED_NETWORK, threads=2)
    assert [entry["black_win_rate"] for entry in sizes["2"].values()] == [0.001, 0.999]
    by_evenness = sorted(first.values(), key=lambda entry: abs(entry["black_win_rate"] - 0.5))
    assert len(first) == 41
    assert by_evenness[0]["visits"] > by_evenness[-1]["visits"]
