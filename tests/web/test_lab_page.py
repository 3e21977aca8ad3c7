"""Every lesson, in Chromium. Each variant is played to its end in the tests of the Play view."""

import re

import pytest
from playwright.sync_api import expect
from support.browser import accessibility_faults, cell, press, stone

from maillon import lab
from maillon.proof.shipped import settled_openings
from maillon.rules import Board, parse_cell

DESK, PHONE = {"width": 1280, "height": 800}, {"width": 320, "height": 640}
A4 = {"width": 718, "height": 1047}  # inside margins of 1 cm
ENGLISH = re.compile(r"\b(the|and|is|of|to|with|your?|wins|moves?|board|cells?|stones?)\b", re.I)
SAME_IN_FRENCH = {"Circuit", "177 branches"}

# Every piece of text, folded answers and labels for a screen reader included, but for citations.
TEXTS = """() => [...document.querySelectorAll("article, article *")]
  .filter((element) => !element.closest(".reading [lang], .timeline strong, .board text"))
  .flatMap((element) => [element.ariaLabel, ...[...element.childNodes].map((node) => node.data)])
  .filter(Boolean)"""

# What would spoil a page: boxes on top of each other, outside their card, or too tall to fit.
PRINT_FAULTS = """(pageHeight) => {
  const seen = (selector) => [...document.querySelectorAll(selector)]
    .filter((element) => element.checkVisibility())
    .map((element) => [element, element.getBoundingClientRect()]);
  const name = (element) => `${element.tagName} ${element.textContent.slice(0, 30)}`;
  const pieces = seen("article :is(h1, h2, h3, p, svg, table, figcaption, .button)");
  const faults = [];
  for (const [one, a] of pieces) {
    const frame = one.closest(".card, article").getBoundingClientRect();
    if (a.right > frame.right + 1 || a.bottom > frame.bottom + 1) faults.push(`out: ${name(one)}`);
    for (const [other, b] of pieces) {
      const wide = Math.min(a.right, b.right) - Math.max(a.left, b.left);
      const tall = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
      const nested = one.contains(other) || other.contains(one);
      if (wide > 1 && tall > 1 && !nested) faults.push(`${name(one)} on ${name(other)}`);
    }
  }
  for (const [element, box] of seen("article :is(svg, div, figure, table)")) {
    const whole = element.matches("svg") || getComputedStyle(element).breakInside === "avoid";
    if (whole && box.height > pageHeight) faults.push(`too tall: ${name(element)}`);
  }
  return faults;
}"""


def trial(page, name):
    return page.locator(f'[data-trial="{name}"]')


def says(scope, text):
    expect(scope.locator(".outcome").filter(has_text=text).first).to_be_visible()


def choose(scope, name):
    scope.get_by_role("radio", name=name, exact=True).check()


def settled(page):
    expect(page.locator("#view [aria-busy=true]")).to_have_count(0)


def change_settings(page, **change):
    page.evaluate("change => code('settings.js').then(s => s.changeSettings(change))", change)
    settled(page)


def work_done(page):
    """The stones and marks on every board, and the state of every control."""
    return page.evaluate(
        """[...document.querySelectorAll("article :is(.stone, .zone, .mark, rect, input)")]
        .map((e) => [e.getAttribute("class"), e.dataset.stone, e.value, e.checked]).sort()"""
    )


def rules(page):
    cell(trial(page, "game"), "c3").click()
    says(trial(page, "game"), "White answers")
    bridge = trial(page, "bridge")
    taken = bridge.locator("[data-color=white]").get_attribute("data-stone")
    bridge.get_by_role("application").focus()
    page.keyboard.type("b3" if taken == "c2" else "c2")
    page.keyboard.press("Enter")
    says(bridge, "Connected")
    cell(trial(page, "ladder"), "g1").click()
    says(trial(page, "ladder"), "The move was c4")


def no_draw(page):
    walk = trial(page, "walk")
    choose(walk, "3")
    expect(walk.locator("[data-stone]")).to_have_count(9)
    for name in ("a2", "b2", "c2"):
        if stone(walk, name, "black").count():
            cell(walk, name).click()
            expect(stone(walk, name, "white")).to_be_visible()
    says(walk, "B is cut off, and its border holds a chain. White wins")
    press(walk, "First step")
    expect(walk.locator(".chain")).to_have_count(0)
    reduction = trial(page, "reduction")
    says(reduction, "One stone is left")
    press(reduction, "Previous step")
    says(reduction, "board of side 2")


def tree(page):
    smallest = trial(page, "smallest")
    expect(smallest.locator(".branch")).to_have_count(52)
    press(smallest, "Next step")
    expect(smallest.locator("rect:not(.bare)")).to_have_count(24)
    press(smallest, "Last step")
    says(smallest, "Black’s strategy")
    own = trial(page, "own")
    press(own, "Undo")
    says(own, "branches and")
    expect(own.locator(".node")).not_to_have_count(0)


def stealing(page):
    says(trial(page, "gift"), "a win into a loss on 0")
    thief = trial(page, "thief")
    choose(thief, "First free cell")
    for move, mirrored in [("a2", "b1"), ("a3", "c1"), ("a5", "e1")]:
        settled(page)
        cell(thief, move).click()
        expect(stone(thief.locator("figure").last, mirrored, "black")).to_be_visible()
    says(thief, "would play a2, whose mirror image, b1, is where the spare stone stands")
    says(trial(page, "duel"), re.compile("has lost the (real|imagined) game"))


def beck(page):
    choose(trial(page, "argument"), "2")
    says(trial(page, "argument"), "On 2×2, after a1: White wins")
    refute = trial(page, "refute")
    refute.get_by_role("switch").check()
    says(refute, "The winning reply is a2")
    cell(refute, "a2").click()
    says(refute, "Black answers")
    cell(refute, "b2" if stone(refute, "b1", "black").count() else "b1").click()
    says(refute, "You win")


def openings(page):
    explorer = trial(page, "map")
    choose(explorer, "1")
    settled(page)
    cell(explorer, "a1").click()
    says(explorer, "The game is over before White can swap")
    choose(explorer, "Torus")
    explorer.get_by_role("switch").check()
    says(explorer, "A draw")
    answer = page.locator(".atlas figure").filter(has_text="4×4").locator("[data-stone]")
    expect(answer).to_have_count(16)
    explorer.get_by_role("switch").uncheck()
    choose(explorer, "Hex")
    settled(page)
    cell(explorer, "b3").click()
    says(explorer, "b3 wins")
    expect(answer).to_have_count(0)
    frontier = page.locator(".atlas figure").filter(has_text="9×9")
    expect(frontier.locator("[data-stone]")).to_have_count(len(settled_openings(9)))
    expect(frontier).to_contain_text(f"{81 - len(settled_openings(9))} left open")
    expect(page.get_by_role("row", name="2×2")).to_have_text(re.compile("Black.*White.*White"))


def growth(page):
    expect(page.get_by_role("row", name="3×3")).to_contain_text("548,649")
    own = trial(page, "own")
    cell(own, "c3").click()
    says(own, "× 10²³")
    for move in ["a1", "c1", "a2", "c2", "a3", "c4", "a4", "c5"]:
        cell(own, move).click()
    says(own, "Branches of the tree: 0.")


def history(page):
    cell(trial(page, "circuit"), "d4").click()
    says(trial(page, "circuit"), "White answers")
    expect(trial(page, "circuit").locator(".tint")).to_have_count(47)


def riddle(page):
    spot, find, answer = (trial(page, name) for name in ("spot", "find", "pairs"))
    expect(spot.locator(".coordinate")).to_have_count(0)
    cell(spot, "i1").click()
    says(spot, "White has answered")
    label = spot.get_by_role("application").get_attribute("aria-label")
    assert not re.search(r"\d", label + spot.text_content())
    press(spot, "It calculates further than I do")
    expect(find).to_have_count(0)
    press(spot, "The board is not the same for both of us")
    partners = {a: b for pair in lab.pairs(Board(9, 10)) for a, b in (pair, pair[::-1])}
    for reply in ("1 of 3", "2 of 3", "found the rule"):
        expect(answer).to_have_count(0)
        press(find, "Another stone")
        says(find, "Where will the machine answer")
        posed = parse_cell(find.locator("[data-stone]").get_attribute("data-stone"))
        cell(find, str(partners[posed])).click()
        says(find, reply)
    expect(answer).to_contain_text("1,024 of the 1,024")


LESSONS = [rules, no_draw, tree, stealing, beck, openings, growth, history, riddle]


def test_the_lessons_lead_from_one_to_the_next(visit):
    page = visit("/lab")
    assert accessibility_faults(page) == []
    page.get_by_role("link", name="Where it comes from").click()
    for place in ("#/lab/riddle", "#/lab"):
        page.get_by_role("navigation", name="Other lessons").get_by_role("link").last.click()
        expect(page).to_have_url(re.compile(f"{place}$"))
    expect(page.get_by_role("heading", level=1)).to_have_text("Lab")


@pytest.mark.parametrize("work", LESSONS)
def test_a_lesson_once_worked_through_turns_french_fits_a_phone_and_prints(visit, work):
    page = visit(f"/lab/{work.__name__.replace('_', '-')}")
    work(page)
    settled(page)
    assert accessibility_faults(page) == []
    english, done = page.evaluate(TEXTS), work_done(page)

    asked = []
    page.on("request", lambda request: "/api/lab" in request.url and asked.append(request.url))
    page.set_viewport_size(PHONE)
    change_settings(page, language="fr", colours="red-blue")
    assert (work_done(page), asked) == (done, [])
    french = page.evaluate(TEXTS)
    untranslated = {text for text in french if text in english and re.search("[a-z]{3}", text)}
    assert untranslated <= SAME_IN_FRENCH
    assert [text for text in french if ENGLISH.search(text)] == []
    assert not re.search(r"[{}]|\*\*|undefined|null\b", " ".join(english + french))
    assert not re.search(r"(?i)\b(black|white|noir|blanc)", " ".join(french))
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]

    page.set_viewport_size(A4)
    page.emulate_media(media="print")
    page.evaluate("new Promise(requestAnimationFrame)")
    assert page.evaluate(PRINT_FAULTS, A4["height"]) == []
    expect(page.locator(":is(button, input, details):visible:not(.theories *)")).to_have_count(0)
    expect(page.locator(".questions li").first).to_be_visible()


def test_a_board_outlives_the_server_and_a_reload(visit, console_errors):
    page = visit("/lab/tree")
    own = trial(page, "own")
    choose(own, "4×4")
    says(own, "× 10¹³ branches")
    page.route("**/api/lab/**", lambda route: route.abort())
    for move in ("b3", "c2"):
        cell(own, move).click()
    expect(own.get_by_role("button", name="Try again")).to_be_visible()
    page.unroute("**/api/lab/**")
    says(own, "× 10¹⁰ branches")
    page.reload()
    expect(stone(own, "c2", "white")).to_be_visible()
    expect(own.get_by_role("radio", name="4×4")).to_be_checked()
    console_errors[:] = [error for error in console_errors if "ERR_FAILED" not in error]


@pytest.mark.parametrize("screen", [DESK, PHONE], ids=["desk", "phone"])
def test_a_control_stays_under_the_pointer_that_pressed_it(visit, screen):
    page = visit("/lab/no-draw", viewport=screen, locale="fr-FR")
    walk = trial(page, "walk")
    sizes = [walk.get_by_role("radio", name=size, exact=True) for size in ("11", "3")]
    for control in [*sizes, walk.get_by_role("button", name="Première étape")]:
        control.scroll_into_view_if_needed()
        element, place = control.element_handle(), control.bounding_box()
        element.click(force=True)
        settled(page)
        assert element.bounding_box() == place


def test_undo_stays_put_when_the_tree_beneath_it_goes(visit):
    page = visit("/lab/tree", viewport={"width": 1280, "height": 1200})
    undo = trial(page, "own").get_by_role("button", name="Undo")
    page.evaluate("scrollTo(0, document.body.scrollHeight)")
    place = undo.bounding_box()
    undo.dblclick()
    says(trial(page, "own"), "too large to draw")
    assert undo.bounding_box() == place


def test_undo_takes_back_a_move_that_awaits_its_reply_and_no_other(visit):
    page = visit("/lab/history")
    game = trial(page, "circuit")
    cell(game, "d4").click()
    says(game, "White answers")
    page.route("**/api/lab/reply", lambda route: None)
    cell(game, "a1").dblclick()
    expect(game.locator("[data-stone]")).to_have_count(3)
    press(game, "Undo")
    expect(game.locator("[data-stone]")).to_have_count(2)
    says(game, "Your move")


@pytest.mark.parametrize(
    ("route", "body", "status", "words"),
    [
        ("walk", {"cols": 3}, 400, "full board"),
        ("reduce", {"cols": 64, "game": "y"}, 422, "cols"),
        ("steal", {"cols": 3, "rows": 4}, 400, "square"),
        ("steal", {"cols": 3, "program": "outside"}, 400, "no outside engine"),
        ("duel", {"cols": 19}, 422, "cols"),
        ("reply", {"game": "y", "program": "circuit"}, 400, "plays hex"),
        ("beck", {"cols": 1}, 400, "2x2"),
        ("pairing/reply", {"cols": 4}, 400, "longer by one"),
        ("exercises/bridge", {"move": "a1"}, 400, "outside the carrier"),
        ("exercises/castling", {}, 404, "bridge"),
    ],
)
def test_the_routes_name_what_is_wrong_with_a_request(api, route, body, status, words):
    response = api.post(f"/lab/{route}", json=body)
    assert response.status_code == status
    assert words in response.json()["error"]
