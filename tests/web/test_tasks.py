"""Searches: how they share threads, and what the socket's tasks answer."""

import asyncio
import json
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from support import brute
from support.workbench import create, eventually, messages, open_socket, run_task

from maillon.proof import check
from maillon.proof.shipped import settled_openings
from maillon.rules import Board
from maillon.web.searches import Searches
from maillon.workbench.swap_map import SwapMap


def run_loop(main):
    """In a thread of its own, since Playwright may be holding this one's event loop."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, main()).result()


def test_no_more_searches_run_than_there_are_slots():
    running, most, pairs = [], [], threading.Barrier(2)

    def work(stop):
        running.append(stop)
        pairs.wait(30)
        most.append(len(running))
        pairs.wait(30)
        running.remove(stop)

    async def main():
        searches = Searches(2)
        await asyncio.gather(*(searches.run(work) for _ in range(8)))

    run_loop(main)
    assert most == [2] * 8


def test_a_first_answer_interrupts_a_deeper_one_but_not_another_first():
    async def main():
        searches = Searches(1)
        deep = asyncio.create_task(searches.run(lambda stop: stop.wait(30), rank=3))
        await asyncio.sleep(0)
        first = searches.run(lambda stop: stop.wait(0.05))
        return await asyncio.gather(deep, first, searches.run(lambda stop: stop.is_set()))

    assert run_loop(main) == [True, False, False]


def test_searches_stop_when_cancelled_and_when_their_socket_closes(api, server):
    def running():
        return api.get("/info").json()["searches"]["running"]

    eventually(lambda: running() == 0)
    with open_socket(server) as socket:
        for number in (1, 2):
            socket.send(json.dumps({"id": number, "task": "solve", "position": {"cols": 13}}))
        eventually(lambda: running() == 2)
        socket.send(json.dumps({"id": 1, "task": "cancel"}))
        eventually(lambda: running() == 1)
    eventually(lambda: running() == 0)


def test_a_bad_message_gets_an_error_and_the_socket_goes_on(server):
    with open_socket(server) as socket:
        for text in ("{", b"\xff", "[]", '{"id": 1}', '{"id": 1, "task": "analyse"}'):
            socket.send(text)
            assert json.loads(socket.recv(30))["status"] == 422
        named = next(messages(socket, "analyse", position={}, engine="/bin/echo"))
        assert named["error"].startswith("engine:")
        assert "move" in next(messages(socket, "hint", position={"cols": 2}))["result"]


@pytest.mark.parametrize(("game", "cols", "rows"), [("hex", 3, 3), ("hex", 4, 3), ("y", 4, 4)])
def test_the_swap_map_of_a_small_board_agrees_with_brute_force(server, game, cols, rows):
    position = {"game": game, "cols": cols, "rows": rows, "opening": "swap"}
    cells = run_task(server, "analyse", position=position)["swap_map"]
    board = Board(cols, rows, variant=game)
    winning = {str(cell) for cell in brute.winning_moves(board)}
    assert {cell: each["proved"] for cell, each in cells.items()} == {
        str(cell): "black" if str(cell) in winning else "white" for cell in board.shape.cells
    }


def test_the_swap_map_of_9x9_calls_proved_only_what_is():
    found = {cell: each.proved for cell, each in SwapMap(Board(9, opening="swap")).items()}
    assert len(found) == 81
    assert {cell: won for cell, won in found.items() if won} == settled_openings(9)


def test_the_proof_to_download_checks(api, server, tmp_path):
    solved = run_task(server, "solve", position={"cols": 4}, all_moves=True)
    assert sorted(solved["winning_moves"]) == ["a4", "b3", "c2", "d1"]
    (tmp_path / "proof").write_bytes(api.get(server + solved["proof"]).content)
    assert check(tmp_path / "proof").winner == solved["winner"] == "black"


def test_a_draw_and_an_unknown_result_are_told_apart(server):
    assert run_task(server, "solve", position={"game": "torus", "cols": 3})["winner"] == "draw"
    unknown = run_task(server, "solve", position={"cols": 13}, seconds=0.01)
    assert (unknown["winner"], unknown["proof"]) == (None, None)


def test_a_review_is_kept_with_its_game(api, server):
    game = create(api, cols=4, moves=["a1", "c2"])["id"]
    plies = run_task(server, "review", game=game)["plies"]
    assert [(ply["verdict"], ply["verdict_proved"]) for ply in plies] == [
        ("blunder", True),
        ("best", True),
    ]
    with open_socket(server) as socket:
        assert next(messages(socket, "review", game=game))["result"]["plies"] == plies


def test_overlays_show_bridges_and_larger_connections(api):
    found = api.post(
        "/structure", json={"cols": 7, "black": ["d3", "c5"], "to_move": "white"}
    ).json()
    links = {frozenset(link["ends"]): link for link in found["connections"]}
    bridge = links[frozenset({"d3", "c5"})]
    assert (bridge["bridge"], bridge["carrier"]) == (True, ["c4", "d4"])
    assert not links[frozenset({"d3", "north"})]["bridge"]


def test_every_route_and_task_is_documented(api):
    manual = (Path(__file__).parents[2] / "docs" / "api.md").read_text(encoding="utf-8")
    schema = api.get("/openapi.json").json()
    paths = schema["paths"]
    assert [name for name in [*paths, *schema["x-tasks"]] if f"{name}`" not in manual] == []
