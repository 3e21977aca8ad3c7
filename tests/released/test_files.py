"""Files that release 0.1.0 wrote still open, whole. Never make them again with later code.

The solver's store is in tests/solver.
"""

import json
import shutil
from pathlib import Path

import httpx
import pytest
from support.browser import serving
from support.cli import run
from support.workbench import messages, open_socket

from maillon import Board, Color, Engine, Limit, Proof, check, read_game, read_games
from maillon.training import export_games


@pytest.fixture
def files(tmp_path):
    return shutil.copytree(Path(__file__).with_name("files"), tmp_path / "files")


def test_a_proof_checks_and_plays(files):
    report = check(files / "hex.proof")
    assert (report.winner, report.tactics) == (Color.BLACK, 18)
    board, strategy = Board(5).play("c3"), Proof.load(files / "hex.proof").strategy()
    while not board.is_over:
        board = board.play(board.legal_moves()[0])
        board = board.play(strategy.reply(board))
    assert board.winner is Color.BLACK


def test_a_proof_of_every_opening_checks(files):
    report = run("check", files / "openings.proof", "--json").json
    assert (report["valid"], report["winning_moves"]) == (True, ["d1", "c2", "b3", "a4"])


def test_a_library_keeps_its_clocks_variations_and_reviews(files, maillon_home):
    shutil.copy(files / "games.sqlite", maillon_home)
    with serving() as server, httpx.Client(base_url=f"{server}/api", trust_env=False) as api:
        listed = {game["id"]: game for game in api.get("/games").json()["games"]}
        clocked, imported = (
            api.get(f"/games/{n}").json() for n in ("910d52568365", "4d891d4122a3")
        )
        sgf = api.get("/games/4d891d4122a3/export/sgf").text
        with open_socket(server) as socket:
            review = next(
                messages(socket, "review", game="4d891d4122a3")
            )  # a new one reports first
    assert len(listed) == 5
    assert listed["69468ff327c8"]["winner"] == "white"
    assert listed["4d891d4122a3"]["players"] == {"black": "Première", "white": "Second"}
    assert clocked["match"]["clock"] == {"seconds": 300, "increment": 5}
    assert clocked["match"]["left"] == {"black": 310, "white": 310}
    assert clocked["position"]["white"] == ["b2", "c2"]
    assert [node["move"] for node in imported["nodes"]] == [None, "b3", "c2", "b2", "a4"]
    for kept in ("RE[B+Time]", "DT[2024-03-01]", "EV[Club]", "LB[c2:A]", "C[Le centre.]"):
        assert kept in sgf
    assert [ply["move"] for ply in review["result"]["plies"]] == ["b3", "c2", "b2"]


def test_a_network_gives_the_estimate_that_it_did(files):
    engine = Engine(seed=1, network=files / "run" / "network.safetensors")
    analysis = engine.analyse(Board(9).play("c3"), Limit(nodes=1))
    # In floats it is 0.5048. How the kernel rounds the weights is no part of the file.
    assert analysis.black_win_rate == pytest.approx(0.5048, abs=2e-4)


def test_a_training_run_is_taken_up_where_it_stopped(files):
    pytest.importorskip("torch")
    from maillon.training.folder import RunFolder
    from maillon.training.run import Run

    resumed = Run(RunFolder(files / "run"), seed=1)
    assert (resumed.tally.rounds, resumed.learner.model.channels) == (1, 16)
    assert export_games(files / "run", files / "games.sgf") == resumed.tally.games
    assert {game.root.board.cols for game in read_games(files / "games.sgf")} == {5}


def test_a_match_is_reported_from_its_folder(files):
    folder = files / "match"
    before = (folder / "results.jsonl").read_text()
    engines = json.loads((folder / "match.json").read_text())["engines"]
    flags = ["--size", 4, "--games", 2, "--time", 0.05, "-o", folder, "--json"]
    report = run("match", *engines, *flags).json
    assert (report["games"], report["wins"], report["losses"]) == (2, 1, 1)
    assert (folder / "results.jsonl").read_text() == before
    assert read_game(folder / "game-0002.sgf").end().board.winner is Color.BLACK
