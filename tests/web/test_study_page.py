"""Analysing, reviewing and keeping games, in a real browser."""

import shlex
import sys
from contextlib import closing

import pytest
from playwright.sync_api import expect
from support.browser import accessibility_faults, asked, cell, download, press, serving, stone
from support.workbench import create, eventually

from maillon.files import home
from maillon.htp import HtpEngine
from maillon.proof import check
from maillon.records import parse_games, read_game
from maillon.workbench.bench import Workbench
from maillon.workbench.engines import Engines

MARKUP = "<img src=x onerror=alert(1)><script>alert(2)</script></textarea> &amp; {Black} [b]"


def test_import_review_try_again_and_export(visit):
    page = visit("/review")
    paste = page.get_by_label("A link, a list of moves, or SGF")
    paste.fill("https://hexworld.org/board/#4c1,a1c2b2b3")
    assert accessibility_faults(page) == []
    press(page, "Open")

    graph = page.get_by_role("slider")
    expect(graph).to_be_visible()
    graph.click(position={"x": graph.bounding_box()["width"] / 4, "y": 20})
    expect(page.locator("[data-stone]")).to_have_count(1)
    expect(page.locator(".status .proved").first).to_have_text("Blunder")
    assert accessibility_faults(page) == []

    press(page, "Try this position again")
    expect(page.locator(".status")).to_contain_text("Find a better move than a1")
    cell(page, "b1").click()
    expect(page.locator(".status")).to_contain_text("b1 is not it")
    cell(page, "a4").click()
    expect(page.locator(".status")).to_contain_text("Yes: a4")

    press(page, "Export")
    link = page.get_by_label("HexWorld link").input_value()
    assert next(parse_games(link)).end().board == read_game(download(page, "SGF")).end().board
    assert read_game(download(page, "SGF")).end().ply == 4
    assert download(page, "PNG").read_bytes().startswith(b"\x89PNG")
    assert "<svg" in download(page, "SVG").read_text()
    assert "tikzpicture" in download(page, "TikZ").read_text()

    page.evaluate("window.print = () => {}")
    press(page, "Print a blank board")
    page.emulate_media(media="print")
    expect(page.locator(".sheet [data-cell]:visible")).to_have_count(16)
    expect(page.locator("[data-cell]:visible")).to_have_count(16)


@pytest.mark.usefixtures("_empty_library")
def test_markup_in_a_dropped_file_stays_text(visit):
    escaped = MARKUP.replace("]", "\\]")
    record = f"(;GM[11]SZ[3]PB[{escaped}]PW[Zoë];B[b2]C[{escaped}]LB[a1:<b>x])"
    page = visit("/library")

    def drop(text):
        page.evaluate(
            """(text) => {
                const dataTransfer = new DataTransfer();
                dataTransfer.items.add(new File([text], "game.sgf"));
                dispatchEvent(new DragEvent("drop", { dataTransfer }));
            }""",
            text,
        )

    drop(record[:30])
    expect(page.get_by_role("alert")).to_contain_text("game.sgf: ")
    drop(record)
    comment = page.get_by_label("Comment", exact=True)
    expect(comment).to_have_value(MARKUP)
    expect(page.get_by_role("heading", level=1)).to_contain_text(MARKUP)
    expect(page.locator("[data-at=a1] text")).to_have_text("<b>x")
    comment.press("End")
    comment.press_sequentially(" <i>!")
    game = page.url.split("/")[-2]
    eventually(lambda: asked(page, f"/games/{game}")["comment"] == MARKUP + " <i>!")

    page.get_by_role("link", name="Review").last.click()
    expect(page.locator(".status .written")).to_have_text(MARKUP + " <i>!")
    expect(page.locator("main :is(img, script, i)")).to_have_count(0)
    page.get_by_role("link", name="Library").click()
    page.get_by_role("searchbox", name="Search").fill("ZOË")
    expect(page.locator(".who strong")).to_have_text([f"{MARKUP} – Zoë"])
    assert accessibility_faults(page) == []
    page.get_by_role("row").get_by_role("button", name="Delete").click()
    page.get_by_role("dialog").get_by_role("button", name="Delete").click()
    expect(page.get_by_text("0 games")).to_be_visible()


def test_estimates_overlays_variations_and_a_cancelled_solve(visit, api):
    page = visit(f"/analyse/{create(api, cols=11)['id']}")
    expect(page.locator(".board .tint")).to_have_count(121)  # the swap map
    expect(page.locator(".summary .estimate")).to_contain_text("≈")
    expect(page.locator(".proved")).to_have_count(0)
    page.get_by_role("switch", name="Evaluation").uncheck()
    assert accessibility_faults(page) == []

    for number, name in enumerate(["f6", "a1", "g4"], start=1):
        cell(page, name).click()
        expect(page.locator(".moves button")).to_have_count(number)
    page.get_by_role("switch", name="Bridges").check()
    expect(page.locator(".board .path.tone-black")).to_have_count(2)
    page.keyboard.press("ArrowLeft")
    expect(stone(page, "g4", "black")).to_be_hidden()
    cell(page, "c3").click()
    expect(page.locator(".moves .variation")).to_contain_text("c3")
    page.get_by_role("switch", name="Connections").check()
    press(page, "north–c3 · ziggurat")
    expect(page.locator(".board .zone")).to_be_attached()

    page.get_by_role("radio", name="Edit").check()
    page.get_by_role("radio", name="Set up a white stone").check()
    cell(page, "f6").click()
    expect(stone(page, "f6", "white")).to_be_visible()
    page.get_by_role("radio", name="Solve").check()
    press(page, "Solve this position")
    expect(page.get_by_role("progressbar")).to_be_visible()
    press(page, "Cancel")
    eventually(lambda: api.get("/info").json()["searches"]["running"] == 0)


def test_a_solved_position_looks_proved_and_gives_its_proof(visit, api):
    page = visit(f"/analyse/{create(api, cols=5, moves=['c3'])['id']}")
    page.get_by_role("radio", name="Solve").check()
    press(page, "Solve this position")
    expect(page.locator(".tools .proved")).to_have_text("Proved: Black wins")
    assert check(download(page, "Proof")).winner == "black"
    page.goto(f"/#/analyse/{create(api, game='torus', cols=3)['id']}")
    expect(page.get_by_role("heading", level=1)).to_contain_text("Torus")
    page.get_by_role("radio", name="Solve").check()
    press(page, "Solve this position")
    expect(page.locator(".tools .proved")).to_have_text("Proved: Draw")


def test_an_outside_engine_can_be_chosen_in_place_of_ours(visit):
    command = shlex.join([sys.executable, "-m", "maillon", "htp", "--time", "0.05"])
    with (
        closing(HtpEngine(command)) as engine,
        serving(bench=Workbench(home(), Engines(engine))) as server,
    ):
        page = visit("/play?size=5&opening=free", at=server)
        page.get_by_role("radio", name="Maillon (HTP)").check()
        press(page, "Start the game")
        expect(page.locator(".status h2")).to_have_text("Your turn")
        cell(page, "a1").click()
        expect(page.locator("[data-stone]")).to_have_count(2)

        page.get_by_role("link", name="Analyse").last.click()
        page.get_by_role("radio", name="Maillon (HTP)").check()
        expect(page.locator(".lines button").first).to_be_visible()
        engine.close()  # which shows that it is the one being asked
        page.get_by_role("button", name="Previous move").click()
        expect(page.locator(".lines .bad")).to_be_visible()
        page.context.close()
