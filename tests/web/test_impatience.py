"""Play and Analyse, for someone who clicks twice, on a slow line, or while the server is away."""

import json
import random
import re
from itertools import pairwise

import pytest
from playwright.sync_api import expect
from support.browser import cell, download, press, stone
from support.workbench import TWO_PEOPLE, act, create, eventually

from maillon.proof import check

# Each request takes half the delay to arrive and half to come back. It fails while `away` is set.
SLOW_LINE = """(delay) => {
  const plain = window.fetch;
  const wait = () => new Promise((done) => setTimeout(done, delay / 2));
  Object.assign(window, { sent: [], pending: 0, away: false });
  window.fetch = async (address, options) => {
    if (away) throw new TypeError("Failed to fetch");
    pending++;
    try {
      await wait();
      const answer = await plain(address, options);
      if (address.endsWith("/actions") && answer.ok) sent.push(JSON.parse(options.body));
      await wait();
      return answer;
    } finally {
      setTimeout(() => pending--, 50);
    }
  };
}"""
# Notes each click on a cell with the stones that were on screen, and each on Delete.
WITNESS = """() => {
  window.aimed = [];
  window.deletions = 0;
  addEventListener("click", ({ target, detail }) => {
    const stones = [...document.querySelectorAll("[data-stone]")];
    const seen = stones.map(({ dataset }) => `${dataset.color} ${dataset.stone}`).sort();
    if (target.dataset.cell) aimed.push([target.dataset.cell, seen]);
    if (detail === 1 && target.closest("button")?.textContent === "Delete from here") deletions++;
  }, true);
}"""
DROP = """(files) => {
  const dataTransfer = new DataTransfer();
  for (const [name, text] of Object.entries(files)) dataTransfer.items.add(new File([text], name));
  dispatchEvent(new DragEvent("drop", { dataTransfer }));
}"""


def analyse(visit, state, tab="Edit", **options):
    page = visit("/nowhere", **options)
    page.evaluate("""localStorage["maillon.shown"] = '{"evaluation": false}'""")
    page.goto(f"/#/analyse/{state['id']}")
    page.get_by_role("radio", name=tab, exact=True).check()
    return page


def now(api, state, **query):
    return api.get(f"/games/{state['id']}", params=query).json()


def moves(state):
    return [step["move"] for step in state["nodes"][1:]]


def lines(state):
    found = [()]
    for step in state["nodes"][1:]:
        found.append((*found[step["parent"]], f"{step['color']} {step['move']}"))
    return found


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


@pytest.mark.usefixtures("_needs_server")
def test_a_storm_of_clicks_loses_no_node_and_plays_no_unintended_move(visit, api):
    start = create(api, cols=7, moves=["a1", "b1", "c1", "d1", "e1", "f1"])
    start = act(api, act(api, start, "play", node=2, move="g7"), "play", move="f7")
    page = analyse(visit, start)
    page.evaluate(SLOW_LINE, 200)
    page.evaluate(WITNESS)
    names = ["Previous move", "Next move", "End", "Delete from here", "Make main line"]
    buttons = [centre(page.get_by_role("button", name=name, exact=True)) for name in names]
    cells = [centre(cell(page, f"{column}{row}")) for column in "bdf" for row in range(2, 7)]
    chance = random.Random(11)
    for count in range(50):
        if count % 4 == 0:  # so that some clicks count, however slow the machine
            page.wait_for_function("() => pending === 0")
        place = chance.choice(chance.choice([buttons, cells]))
        page.mouse.click(*place, click_count=chance.choice([1, 2]))
        page.wait_for_timeout(chance.choice([0, 0, 60, 300]))
    page.wait_for_function("() => pending === 0")
    aimed, deletions, sent = page.evaluate("[aimed, deletions, sent]")

    # Undo leads back through every state. Each step must be one that was asked for on screen.
    states = [now(api, start)]
    for _ in range(states[0]["revision"] - start["revision"]):
        states.append(act(api, states[-1], "undo"))
    assert lines(states[-1]) == lines(start)
    played = deleted = 0
    for after, before in pairwise(states):
        old, new = set(lines(before)), set(lines(after))
        for *stones, move in new - old:
            assert [move.split()[1], sorted(stones)] in aimed
            played += 1
        if old - new:
            shown = lines(before)[before["node"]]
            assert old - new == {line for line in old if line[: len(shown)] == shown}
            deleted += 1
    assert played >= 5
    assert 1 <= deleted == sum(each["action"] == "delete" for each in sent) <= deletions


def test_a_double_click_deletes_one_leaf_and_the_keyboard_brings_it_back(visit, api, on_site):
    state = act(api, create(api, cols=5, moves=["a1", "b1", "c1"]), "play", node=1, move="e5")
    page = analyse(visit, state)
    page.evaluate(SLOW_LINE, 200)
    page.get_by_role("button", name="Delete from here").dblclick()
    expect(page.locator(".moves button")).to_have_count(3)
    page.keyboard.press("Control+z")
    expect(stone(page, "e5", "white")).to_be_visible()
    if not on_site:  # which sends nothing
        assert [each["action"] for each in page.evaluate("sent")] == ["delete", "undo"]
    assert moves(now(api, state)) == moves(state)


def test_a_stale_click_is_refused_aloud_and_another_tab_s_comment_moves_nothing(
    visit, api, console_errors
):
    state = create(api, cols=5, moves=["a1", "b1", "c1"])
    page = analyse(visit, state)
    state = act(api, state, "comment", node=1, text="elsewhere")
    expect(page.locator(".moves .commented")).to_have_count(1)
    expect(page.locator("[data-stone]")).to_have_count(3)

    def forestall(route):
        act(api, state, "delete", node=2)
        route.continue_()

    page.route("**/actions", forestall, times=1)
    cell(page, "e5").click()
    expect(page.get_by_role("alert")).to_contain_text("Not done: the game changed")
    expect(page.locator("[data-stone]")).to_have_count(1)
    assert moves(now(api, state)) == ["a1"]
    assert "409" in console_errors.pop()


@pytest.mark.usefixtures("_needs_server")
def test_a_comment_typed_while_the_server_is_away_is_marked_then_sent(visit, api):
    state = create(api, cols=5, moves=["a1", "b1"])
    page = analyse(visit, state)
    page.evaluate(SLOW_LINE, 0)
    page.evaluate("away = true")
    page.get_by_label("Comment", exact=True).fill("the losing move")
    expect(page.get_by_text("Not saved yet")).to_be_visible()
    act(api, act(api, state, "play", node=0, move="e5"), "promote")  # its index shifts meanwhile
    page.reload()
    eventually(lambda: now(api, state, node=3)["comment"] == "the losing move")
    assert sum(step["commented"] for step in now(api, state)["nodes"]) == 1


def test_undo_counts_as_the_engine_answers_and_a_double_click_on_swap_only_swaps(visit, api):
    engine = {"white": {"kind": "engine", "level": 1}}
    state = create(api, engine, cols=7)
    page = visit(f"/play/{state['id']}")

    def after_the_answer(route):
        if route.request.post_data_json["action"] == "undo":
            eventually(lambda: len(moves(now(api, state))) == 2)
        route.continue_()

    page.route("**/actions", after_the_answer)
    cell(page, "d4").click()
    press(page, "Undo")
    eventually(lambda: page.wait_for_timeout(1) or now(api, state)["can_redo"])
    expect(page.locator("[data-stone]")).to_have_count(0)

    state = create(api, TWO_PEOPLE, {"seconds": 600}, cols=5, opening="swap", moves=["a2"])
    page.goto(f"/#/play/{state['id']}")
    expect(stone(page, "a2", "black")).to_be_visible()
    places = [centre(each) for each in page.locator(".actions button").all()]
    page.get_by_role("button", name="Swap").dblclick(delay=60)
    press(page, "Pause")
    expect(page.locator(".status h2")).to_have_text("Paused")
    assert [centre(each) for each in page.locator(".actions button").all()] == places
    paused = now(api, state)
    assert (moves(paused), paused["match"]["running"]) == (["a2", "swap-pieces"], False)


def test_undo_on_a_finished_game_steps_back_or_asks_and_play_again_makes_one_game(visit, api):
    state = act(api, create(api, TWO_PEOPLE, cols=5, moves=["a1", "b1", "c1"]), "resign")
    page = visit(f"/play/{state['id']}")
    page.locator(".moves [data-node='2']").click()
    expect(page.locator("[data-stone]")).to_have_count(2)
    press(page, "Undo")
    expect(page.locator("[data-stone]")).to_have_count(1)
    assert now(api, state) == state

    press(page, "Back to the game")
    press(page, "Undo")
    press(page, "Take them back")
    expect(page.locator(".status h2")).to_have_text("White to move")
    press(page, "Redo")
    expect(page.locator(".status")).to_contain_text("White resigned")

    rematches = []
    page.on("request", lambda request: "rematch" in request.url and rematches.append(request))
    page.get_by_role("button", name="Play again").dblclick(delay=60)
    expect(page.locator("[data-stone]")).to_have_count(0)
    assert len(rematches) <= 1  # the static site makes no requests


def test_a_typed_size_does_not_move_the_button_that_is_being_pressed(visit):
    page = visit("/play?size=4&mode=friend", locale="fr-FR")
    page.get_by_label("Rangées").fill("5")  # the heading will take two lines
    page.get_by_role("button", name="Commencer").click(position={"x": 99, "y": 5}, delay=100)
    expect(page.locator(".game h1")).to_have_text("Plateau de Shannon 4×5")


def test_a_resignation_is_not_passed_to_the_other_player_by_a_move_in_another_tab(visit, api):
    state = create(api, TWO_PEOPLE, cols=5)
    page = visit(f"/play/{state['id']}")
    press(page, "Resign")
    act(api, state, "move", move="c3")
    expect(stone(page, "c3", "black")).to_be_attached()
    page.get_by_role("dialog").get_by_role("button", name="Resign").click()
    expect(page.get_by_role("alert")).to_contain_text("changed")
    assert moves(now(api, state)) == ["c3"]


def test_the_first_click_after_typing_a_size_starts_a_named_game(visit, api):
    page = visit("/play?size=6&mode=friend")
    page.get_by_text("Names", exact=True).click()
    page.get_by_label("Black", exact=True).fill("Zoë")
    page.get_by_label("Title").fill("Club night")
    page.get_by_label("Columns").fill("4")
    page.get_by_role("button", name="Start the game").click(delay=100)
    expect(page.get_by_role("heading", level=1)).to_have_text("Club nightHex 4×4")
    press(page, "Name the game")
    page.get_by_role("dialog").get_by_label("White").fill("Ana")
    page.keyboard.press("Enter")
    expect(page.locator(".player strong")).to_have_text(["Zoë", "Ana"])

    played = create(api, TWO_PEOPLE, cols=4, rows=5, moves=["a1"])
    create(api, {"white": {"kind": "engine", "level": 1}})  # an empty game does not take the link
    page.get_by_role("link", name="New game").click()
    resume = page.get_by_role("link", name="Resume your last game")
    expect(resume).to_have_attribute("href", f"#/play/{played['id']}")
    expect(resume).to_be_in_viewport(ratio=1)
    resume.click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Shannon’s board 4×5")


def test_a_solution_corrects_the_evaluation_and_is_kept(visit, api):
    state = create(api, cols=5, moves=["c3", "c2"])
    guess = {"black_win_rate": 0.23, "proved": None, "visits": 900}
    hopeful = guess | {"move": "a1", "swap_map": None}
    hopeful["moves"] = [guess | {"move": move, "pv": [move]} for move in ["a1", "e5"]]

    def mistaken_engine(socket):
        server = socket.connect_to_server()

        def hear(text):
            asked = json.loads(text)
            if asked["task"] == "analyse":
                socket.send(json.dumps({"id": asked["id"], "result": hopeful}))
            else:
                server.send(text)

        socket.on_message(hear)

    page = visit("/nowhere")
    page.route_web_socket("**/socket*", mistaken_engine)
    page.goto(f"/?again#/analyse/{state['id']}/1")
    expect(page.locator(".summary")).to_contain_text("White ≈ 77%")
    expect(page.locator(".board .tint")).to_have_count(2)
    page.get_by_role("radio", name="Solve").check()
    press(page, "Solve this position")
    expect(page.locator(".summary .proved")).to_have_text("Proved: Black wins")
    expect(page.locator(".lines .certain")).to_have_text(["loses", "loses"])
    expect(page.locator(".board .tint")).to_have_count(0)

    press(page, "Next move")  # whatever White played, it follows
    expect(stone(page, "c2", "white")).to_be_visible()
    expect(page.locator(".summary .proved")).to_have_text("Proved: Black wins")
    press(page, "Solve this position")
    expect(page.locator(".tools")).to_contain_text("Winning move")
    press(page, "Previous move")
    expect(stone(page, "c2", "white")).to_be_hidden()
    page.reload()
    assert check(download(page, "Proof")).winner == "black"


def test_files_dropped_on_any_view_are_each_reported(visit):
    page = visit("/play")
    page.evaluate(DROP, {"good.sgf": "(;GM[11]SZ[7]RE[B+Time];B[g2];W[a6])", "bad.sgf": "(;GM[11"})
    report = page.get_by_role("dialog")
    expect(report.get_by_role("status")).to_contain_text("1")
    expect(report.locator(".bad")).to_contain_text("bad.sgf")
    page.keyboard.press("Escape")
    expect(page.get_by_role("heading", level=1)).to_contain_text("Black wins on time")


@pytest.mark.usefixtures("_empty_library")
def test_the_explorer_in_analyse_plays_moves_and_marks_cells(visit, api):
    records = [f"(;GM[11]SZ[12]PB[Ada]PW[Bo]RE[B+];B[b2];W[{cell}])" for cell in ["c3", "j9"]]
    api.post("/import", content="".join(records))
    state = create(api, cols=12, moves=["b2"])
    page = analyse(visit, state, "Games")
    expect(page.locator(".board [data-at=j9] text")).to_have_text("1")
    page.locator(".explorer").get_by_role("button", name="c3", exact=True).dblclick(delay=60)
    expect(page.locator(".moves button")).to_have_count(2)
    page.locator(".explorer [aria-pressed]").click()
    cell(page, "b2").click()
    expect(page.locator(".board .zone")).to_be_attached()
    assert moves(now(api, state)) == ["b2", "c3"]


@pytest.mark.parametrize(("width", "height"), [(390, 720), (667, 331), (320, 568)])
def test_on_a_phone_everything_is_in_reach_and_confirm_hides_no_cell(visit, api, width, height):
    state = create(api, TWO_PEOPLE, {"seconds": 600}, cols=19, opening="swap", moves=["a2"])
    phone = {"viewport": {"width": width, "height": height}, "has_touch": True, "is_mobile": True}
    page = visit(f"/play/{state['id']}", locale="fr-FR", **phone)
    for part in [".board", ".players", ".actions"]:
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    page.get_by_role("button", name="Échanger").tap()
    expect(stone(page, "b1", "white")).to_be_visible()

    # Stamped taps, since on a busy machine two real ones would not be quick.
    touch, (x, y) = page.context.new_cdp_session(page), centre(cell(page, "j10"))
    start = page.evaluate("Date.now() / 1000")
    for offset, kind in enumerate(["touchStart", "touchEnd"] * 2):
        points = [{"x": x, "y": y}] * (kind == "touchStart")
        event = {"type": kind, "touchPoints": points, "timestamp": start + 0.05 * offset}
        touch.send("Input.dispatchTouchEvent", event)
    expect(page.get_by_role("button", name="Confirmer j10")).to_be_in_viewport(ratio=0.99)
    assert (
        page.evaluate("""() => [...document.querySelectorAll("[data-cell]")].filter((cell) => {
        const { x, y, width, height } = cell.getBoundingClientRect();
        return document.elementFromPoint(x + width / 2, y + height / 2) !== cell;
    }).length""")
        == 0
    )
    assert len(moves(act(api, now(api, state), "resign"))) == 3
    expect(page.get_by_role("button", name="Rejouer")).to_be_attached()

    overflowing = """() => [document.documentElement, ...document.querySelectorAll("button, a")]
        .filter((each) => each.clientWidth && each.scrollWidth > each.clientWidth + 1)
        .map((each) => each.textContent.slice(0, 40))"""
    assert page.evaluate(overflowing) == []
    for address in [f"/analyse/{state['id']}", "/play"]:
        page.goto(f"/#{address}")
        expect(page.locator(".lobby" if address == "/play" else ".study")).to_be_attached()
        assert (page.evaluate(overflowing), page.evaluate("innerWidth")) == ([], width)


def test_a_view_that_redraws_as_it_is_left_does_not_take_the_address_back(visit, api):
    page = analyse(visit, create(api, cols=5, moves=["a1"]))
    # The router hears of a new address a moment late, and an answer may come in that moment.
    page.get_by_role("radio", name="Show", exact=True).evaluate(
        "(tab) => { location.hash = '/play'; tab.click(); }"
    )
    assert page.evaluate("location.hash") == "#/play"
    expect(page.locator(".lobby")).to_be_attached()


@pytest.mark.usefixtures("_needs_server")
def test_a_slow_answer_does_not_fetch_back_someone_who_has_left(visit, api):
    state = act(api, create(api, TWO_PEOPLE, cols=5, moves=["a1"]), "resign")
    page = visit(f"/play/{state['id']}")
    again = page.get_by_role("button", name="Play again")
    expect(again).to_be_visible()
    page.evaluate(SLOW_LINE, 1000)
    again.evaluate("(button) => { button.click(); location.hash = '/lab'; }")
    page.wait_for_function("() => pending === 0")
    assert page.evaluate("location.hash") == "#/lab"


def test_the_tree_keeps_its_height_under_every_tab(visit, api):
    page = analyse(visit, create(api, cols=5, moves=["a1"]), "Show")
    tree = page.locator(".moves").bounding_box()
    assert tree["height"] >= 6 * 27
    for tab in ["Edit", "Solve"]:
        page.get_by_role("radio", name=tab, exact=True).check()
        assert page.locator(".moves").bounding_box() == tree
    expect(page.get_by_role("button", name="Export")).to_be_in_viewport(ratio=1)


def test_the_explorer_moves_neither_the_tabs_nor_the_tree_s_buttons(visit, api):
    page = analyse(visit, create(api, cols=5, moves=["a1"]), "Show")
    tab, step = page.get_by_role("radio", name="Games"), page.get_by_role("button", name="End")
    places = centre(tab), centre(step)
    tab.check()
    expect(page.locator(".explorer")).to_be_visible()
    assert (centre(tab), centre(step)) == places


ENGLISH = re.compile(
    r"\b(the|is|has|not|no|of|to|and|this|that|be|cannot|with|your?|game|moves?|board|wins?|won"
    r"|black|white|level|swap|undo|start|name|end|line|cell)\b",
    re.IGNORECASE,
)
WORDS = """() => [document.title, document.body.innerText,
  ...[...document.querySelectorAll("*")].flatMap((each) =>
    [each.ariaLabel, each.title, each.children.length ? "" : each.textContent,
      each.matches("textarea[rows='4']") ? "" : each.placeholder])].join(" ")"""


def test_no_english_is_left_on_a_french_page_nor_in_its_errors(visit, api, console_errors):
    page = visit("/play?size=5", locale="fr-FR")
    page.evaluate("document.querySelector('noscript')?.remove()")

    def all_french(awaited):
        expect(page.locator(awaited).first).to_be_visible()
        assert ENGLISH.findall(page.evaluate(WORDS)) == []

    all_french(".lobby")
    press(page, "Réglages")
    page.get_by_role("radio", name="Blanc commence").check()
    all_french("dialog")
    seats = {"white": {"kind": "engine", "level": 1}}
    state = create(api, seats, {"seconds": 600}, game="y", cols=5, opening="swap")
    page.goto(f"/#/play/{state['id']}")
    all_french(".actions")
    press(page, "Abandon")
    all_french("dialog")
    act(api, state, "resign")  # the game ends while the question is open
    expect(page.locator(".status h2")).to_have_text("Noir gagne")
    page.get_by_role("dialog").get_by_role("button", name="Abandon").click()
    expect(page.get_by_role("alert")).to_contain_text(re.compile("Noir|finie"))
    all_french(".result")

    page.get_by_role("link", name="Analyser").last.click()
    all_french(".tools")
    for tab in page.locator(".tools > .choice input").all():
        tab.check()
        all_french(".tools")
    for name, awaited in [("Exporter", "dialog p"), ("Nommer la partie", "dialog input")]:
        press(page, name)
        all_french(awaited)
        page.keyboard.press("Escape")
    press(page, "Ouvrir une partie")
    for text in ["(;GM[11]SZ[5];B[a1];W[a1])", "(;GM[11]SZ[99])", "(;GM[11", "bonjour", "c3 c3"]:
        page.get_by_role("dialog").get_by_role("textbox").fill(text)
        press(page, "Ouvrir")
        all_french("dialog .bad:not(:empty)")
    page.goto("/#/analyse/absente")
    all_french(".empty")
    console_errors[:] = [error for error in console_errors if "status of 4" not in error]
