import json
import shutil

import pytest

from maillon.explain import settling
from maillon.proof import ProofError, shipped
from maillon.rules import Board, Color, parse_cell


def settled(folder, hours=1.0):
    settling.main(folder / "run", hours, size=4, memory=32, file=folder / "map.json")
    names = json.loads((folder / "map.json").read_text())["sizes"]["4"]
    return {parse_cell(name): Color(winner) for name, winner in names.items()}


def test_it_settles_a_small_board_and_reads_its_proofs_again(tmp_path, capsys):
    assert settled(tmp_path) == shipped.settled_openings(4)
    assert capsys.readouterr().out.count(" wins") == 8
    (tmp_path / "map.json").unlink()
    (tmp_path / "run" / "b1.proof").unlink()
    assert {*map(str, {*Board(4).empty} - {*settled(tmp_path, hours=0)})} == {"b1", "c4"}


def test_a_proof_counts_only_for_its_own_opening(tmp_path):
    settled(tmp_path)
    (tmp_path / "map.json").unlink()
    shutil.copy(tmp_path / "run" / "a4.proof", tmp_path / "run" / "a1.proof")
    with pytest.raises(ProofError, match=r"a1\.proof does not settle"):
        settled(tmp_path, hours=0)


def test_the_surest_openings_come_first():
    order = list(map(str, settling.easiest_first(9)))
    assert len(order) == 41
    assert max(order.index("e5"), order.index("a1")) < order.index("a2")
