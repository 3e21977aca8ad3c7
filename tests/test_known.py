"""Theorems check the opening maps where brute force cannot, and no published table is at hand."""

import pytest
from support import brute

from maillon import Board, Cell, solve
from maillon.proof import shipped


@pytest.mark.parametrize("size", range(2, 9))
def test_an_opening_map_obeys_the_theorems(size):
    winning = shipped.opening_map(size)
    assert winning, "the first player wins, by strategy stealing"
    assert Cell(0, 0) not in winning, "the acute corner loses (Beck)"
    assert size == 2 or Cell(1, 0) not in winning, "so does b1"
    assert {Cell(size - 1 - column, size - 1 - row) for column, row in winning} == winning
    if size <= 3:
        assert winning == brute.winning_moves(Board(size))
    if size <= 5:
        assert winning == set(solve(Board(size), all_moves=True).winning_moves)


def test_what_is_settled_of_9x9_obeys_them_too():
    settled = {str(cell): winner for cell, winner in shipped.settled_openings(9).items()}
    assert 20 < len(settled) < 81
    assert settled["a1"] == settled["b1"] == settled["i9"] == "white"
    assert settled["e5"] == "black", "as the shipped strategy shows"
    assert shipped.settled_openings(10) == {}
