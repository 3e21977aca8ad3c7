"""The library's pages and the explorer, as a person uses them."""

import io
import re
import zipfile

import pytest
from playwright.sync_api import expect
from support.browser import PHONE, accessibility_faults, cell, download, press, stone
from support.library import game, sgf

pytestmark = pytest.mark.usefixtures("_empty_library")


def stock(api, *games):
    return api.post("/import", content=sgf(*games)).json()["games"]


def file(name, content):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": content}


def choose_files(page, *files):
    press(page, "Import")
    page.locator("dialog input[type=file]").first.set_input_files(files)


def rows(page):
    return page.locator(".who strong")


def test_an_import_reports_what_it_refused_and_can_be_taken_out(visit):
    with zipfile.ZipFile(archive := io.BytesIO(), "w") as packed:
        packed.writestr("round/1.sgf", sgf(game("a1"), game("b1", "Cyd")))
    page = visit("/library")
    bad = sgf(game("a1")) + b"(;GM[11]SZ[5];B[z9])"
    choose_files(page, file("club.zip", archive.getvalue()), file("bad.sgf", bad))
    report = page.get_by_role("dialog", name="Import finished")
    expect(report).to_contain_text("2 added, 1 already here, 1 refused.")
    expect(report).to_contain_text(re.compile(r"bad\.sgf: line \d \(game 2\)"))
    report.get_by_role("button", name="Take out").dblclick()
    question = page.get_by_role("dialog", name="Take out the 2 games of “club.zip, bad.sgf”")
    question.get_by_role("button", name="Take out").click()
    expect(rows(page)).to_have_count(0)
    press(page, "Undo")
    expect(rows(page)).to_have_text(["Cyd – Bob", "Ann – Bob"])

    press(page, "Export")
    backup = download(page, "Back up the whole library").read_bytes()
    page.keyboard.press("Escape")
    choose_files(page, file("backup.zip", backup))
    expect(page.get_by_text("0 added, 2 already here, 0 refused.")).to_be_visible()


def test_an_import_is_cancelled_and_says_what_it_has_kept(visit, api):
    page = visit("/library")
    many = b"".join(b"(;GM[11]SZ[5]GN[%d];B[a1])" % number for number in range(60_000))
    choose_files(page, file("many.sgf", many))
    progress = page.get_by_role("dialog", name="Importing…")
    expect(progress).to_contain_text(re.compile(r"00 added"))
    progress.get_by_role("button", name="Cancel").click()
    report = page.get_by_role("dialog", name="Import stopped")
    expect(report).to_be_visible()
    total = api.get("/games").json()["total"]
    assert 0 < total < 60_000
    expect(report).to_contain_text(f"{total:,} added")


def test_the_list_keeps_its_place_and_deletes_by_name_with_undo(visit, api):
    stock(api, game("c3", "Zed"), *(game("a1", f"Éloïse {n:02}", size=3) for n in range(45)))
    page = visit("/library")
    page.get_by_role("searchbox", name="Search").fill("ELOISE")
    expect(page.get_by_text("45 games")).to_be_visible()
    press(page, "Players")
    expect(rows(page).first).to_have_text("Éloïse 00 – Bob")
    page.get_by_role("button", name="Next page").first.click()
    last = page.get_by_role("link", name="Éloïse 44 – Bob")
    last.click()
    expect(stone(page, "a1", "black")).to_be_visible()
    page.get_by_role("link", name="Library", exact=True).click()
    expect(last).to_be_in_viewport()

    for number in (43, 44):
        page.get_by_label(f"Select Éloïse {number}").check()
    page.get_by_role("button", name="Delete", exact=True).dblclick()
    question = page.get_by_role("dialog", name="Delete 2 games: Éloïse 43 – Bob; Éloïse 44 – Bob?")
    question.get_by_role("button", name="Delete").click()
    expect(rows(page)).to_have_count(18)
    press(page, "Undo")
    expect(rows(page)).to_have_count(20)

    press(page, "Name Éloïse 25 – Bob")
    page.get_by_role("textbox", name="Title").fill("The final")
    page.keyboard.press("Enter")
    expect(page.get_by_role("row").filter(has_text="The final")).to_contain_text("Éloïse 25")
    assert accessibility_faults(page) == []


def test_a_players_page_leads_to_the_explorer_and_a_corner_is_followed(visit, api):
    stock(
        api,
        game("a2 d4 e3 b2", size=7),
        game("g6 d4 f5 b2", size=7, result="W+"),
        game("c6 f2 a7 e2", "Cyd", "Dee", size=7),
    )
    page = visit("/library")
    page.get_by_role("link", name="Ann", exact=True).click()
    expect(page.get_by_text("2 games: 1 won, 1 lost")).to_be_visible()
    press(page, "a2")
    explorer = page.locator(".explorer")
    expect(explorer.get_by_role("row").nth(1)).to_contain_text(re.compile(r"d4\s*2\s*50%.*\d%"))
    explorer.get_by_role("button", name="d4").dblclick()
    expect(explorer.locator("td:first-child")).to_have_text(["b3", "e3"])
    expect(page.locator(".board [data-stone]")).to_have_count(2)
    assert accessibility_faults(page) == []

    explorer.get_by_label("Player").fill("")
    press(page, "Corner")
    cell(page, "e2").click()
    explorer.get_by_role("button", name="White f2").click()
    expect(stone(page, "f2", "white")).to_be_visible()
    expect(explorer.get_by_role("button", name="White e2")).to_be_visible()
    explorer.get_by_role("link", name="Cyd – Dee").click()
    expect(stone(page, "c6", "black")).to_be_visible()
    expect(page.locator(".board [data-stone]")).to_have_count(2)


def test_my_mistakes_become_puzzles_that_come_back_on_a_french_phone(visit, api):
    stock(api, game("b2 b1 c3 c1", "Ann", "Bob", "W+", 3), game("b2 a1", "Ann", "Cyd", "B+", 3))
    page = visit("/library", **PHONE | {"viewport": {"width": 320, "height": 640}}, locale="fr-FR")
    fits = "document.documentElement.scrollWidth <= 320"
    assert page.evaluate(fits)
    page.get_by_role("link", name="Mes erreurs").click()
    press(page, "Revoir les parties")
    expect(page.get_by_text("2 parties revues sur 2")).to_be_visible()
    expect(page.get_by_role("row", name="Pont non défendu")).to_contain_text("01")
    assert page.evaluate(fits)
    assert accessibility_faults(page) == []

    page.get_by_role("link", name="Les résoudre").click()
    cell(page, "a3").click()
    expect(page.get_by_role("main").get_by_text("a3 perd à cause de")).to_be_visible()
    press(page, "Réessayer")
    cell(page, "c1").click()
    expect(page.get_by_text("Ce problème reviendra.")).to_be_visible()
    expect(page.get_by_role("main").get_by_text("c1 gagne")).to_be_visible()
    press(page, "Suivant")
    expect(stone(page, "c1", "black")).to_have_count(0)
    cell(page, "c1").click()
    expect(page.get_by_text("0 à résoudre, 1 résolu")).to_be_visible()
    press(page, "Suivant")
    expect(page.get_by_text("Aucun problème en attente.")).to_be_visible()
