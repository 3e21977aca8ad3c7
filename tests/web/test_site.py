"""What only the static site must do. Run with --site, after `make site`."""

import json
import shutil
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect
from support.browser import SCHOOL, accessibility_faults, cell, download, press, stone
from support.firefox import firefox
from support.site import SITE, client_through, hosting, started
from support.workbench import TWO_PEOPLE, create, eventually

from maillon.proof import check

BENCH = "js/workers/bench.js"
CUT_THE_CONNECTION_ONCE = """() => {
    const { transaction } = IDBDatabase.prototype;
    IDBDatabase.prototype.transaction = function (...given) {
        IDBDatabase.prototype.transaction = transaction;
        this.close();
        return this.transaction(...given);
    };
}"""


class Copy:
    """The site under a sub-path of a host of its own, where a test may change it."""

    def __init__(self, folder, host):
        self.folder = shutil.copytree(SITE, folder / "maths" / "hex")
        self.version = json.loads((self.folder / "version.json").read_text())["version"]
        self.address = f"{host}/maths/hex/"
        self.untrusted = self.address.replace("127.0.0.1", SCHOOL)

    def prepend(self, name, script):
        path = self.folder / self.version / name
        path.write_text(script + path.read_text("utf-8"), "utf-8")

    def publish_again(self):
        old, self.version = self.version, "v0123456789"
        code = (self.folder / old).rename(self.folder / self.version)
        for path in [*self.folder.glob("*.[hj]*"), code / "js" / "site" / "build.js"]:
            path.write_bytes(path.read_bytes().replace(old.encode(), self.version.encode()))


@pytest.fixture
def copy(tmp_path):
    with hosting(tmp_path) as host:
        yield Copy(tmp_path, host)


@pytest.fixture
def profile(browser, console_errors):
    with browser.new_context(locale="en-GB", reduced_motion="reduce") as context:
        context.on("weberror", lambda error: console_errors.append(str(error.error)))
        yield context


def tab(profile, address):
    page = profile.new_page()
    page.goto(address)
    return started(page)


def game_of_two(page, *moves):
    game = create(client_through(lambda: page), TWO_PEOPLE, cols=5)["id"]
    page.evaluate("game => { location.hash = `/play/${game}` }", game)
    for move in moves:
        play(page, move)


def play(page, move):
    moves = page.locator(".moves [data-node]")
    expect(page.locator(".status h2")).to_contain_text("to move")
    before = moves.count()
    cell(page, move).click()
    expect(moves).to_have_count(before + 1)


def comes_back_to(page):
    """What the site has to say to someone who returns to its tab."""
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    return page.locator("#warnings").inner_text()


def solve(page):
    page.get_by_role("radio", name="Solve").check()
    press(page, "Solve this position")


def test_a_school_s_plain_server_is_enough_and_no_other_is_asked(copy, profile):
    asked = set()
    profile.on("request", lambda request: asked.add(request.url.removeprefix("blob:")))
    profile.on("response", lambda answer: answer.ok or asked.add(f"missing {answer.url}"))
    page = tab(profile, f"{copy.untrusted}#/open?size=13&black=a1&to_move=white")
    assert page.evaluate("[isSecureContext, crossOriginIsolated]") == [False, False]
    api = client_through(lambda: page)
    solve(page)
    expect(page.get_by_role("progressbar")).to_be_visible()
    page.get_by_role("switch", name="Evaluation").uncheck()
    eventually(lambda: api.get("/info").json()["searches"] == {"running": 1, "waiting": 0})
    workers = set(page.workers)
    press(page, "Cancel")
    eventually(lambda: api.get("/info").json()["searches"]["running"] == 0)
    assert set(page.workers) == workers  # the search ended of itself

    page.goto(f"{copy.untrusted}#/open?size=5&black=c3&to_move=white")
    expect(stone(page, "c3", "black")).to_be_visible()
    solve(page)
    assert check(download(page, "Proof")).winner == "black"
    assert {urlsplit(url).netloc for url in asked} == {urlsplit(copy.untrusted).netloc}


def test_the_board_comes_before_python_and_a_failed_load_is_told(copy, profile):
    (copy.folder / copy.version / "python.bin").unlink()
    page = profile.new_page()
    page.goto(copy.address)
    expect(cell(page, "a1")).to_be_visible()
    expect(page.locator("#warnings")).to_contain_text("could not load")
    assert accessibility_faults(page) == []


def test_a_browser_that_cannot_run_it_is_told_why(copy, profile, console_errors):
    page = profile.new_page()
    page.goto((copy.folder / "index.html").as_uri())
    expect(page.get_by_role("alert")).to_contain_text("put this folder on a web server")
    page.add_init_script("delete window.WebAssembly")
    page.goto(copy.address)
    expect(page.get_by_role("alert")).to_contain_text("has WebAssembly turned off")


def test_the_policy_refuses_what_is_not_the_site_s_own(copy, profile):
    (copy.folder / copy.version / "python.bin").unlink()
    page = profile.new_page()
    page.goto(copy.address)
    assert page.evaluate("url => fetch(url, {mode: 'no-cors'}).catch(() => 0)", copy.untrusted) == 0
    with pytest.raises(Exception, match="TrustedHTML"):
        page.evaluate("document.body.innerHTML = '<b>'")


def test_two_tabs_share_their_games_which_outlive_them(copy, profile):
    first = tab(profile, copy.untrusted)
    game_of_two(first, "c3")
    address = first.url
    second = tab(profile, address)
    play(second, "b2")
    expect(stone(first, "b2", "white")).to_be_visible()
    (bench,) = (worker for worker in first.workers if worker.url.endswith(BENCH))
    bench.evaluate(CUT_THE_CONNECTION_ONCE)
    play(first, "d4")
    expect(stone(second, "d4", "black")).to_be_visible()
    first.close()
    second.close()
    expect(tab(profile, address).locator("[data-stone]")).to_have_count(3)


@pytest.mark.parametrize("stuck", ["refused", "full"])
def test_without_storage_it_says_so_and_still_plays(copy, profile, stuck):
    def storage(name, fault):
        return f"""const real = {name};
        {name} = function (...given) {{
            if (globalThis.broken ?? true) throw new DOMException("", "{fault}");
            return real.apply(this, given);
        }};"""

    if stuck == "refused":
        copy.prepend(BENCH, storage("IDBFactory.prototype.open", "SecurityError"))
    else:
        copy.prepend(BENCH, storage("IDBObjectStore.prototype.put", "QuotaExceededError"))
    page = tab(profile, copy.untrusted)
    warnings = page.locator("#warnings")
    expect(warnings).to_contain_text("is full" if stuck == "full" else "does not let Maillon save")
    game_of_two(page, "c3", "b2")
    assert download(page, "Export my games").stat().st_size > 0
    if stuck == "full":
        (bench,) = (worker for worker in page.workers if worker.url.endswith(BENCH))
        bench.evaluate("globalThis.broken = false")
        play(page, "d4")
        expect(warnings).to_be_empty()
        expect(tab(profile, page.url).locator("[data-stone]")).to_have_count(3)


def test_it_works_offline_after_one_visit_and_an_update_keeps_the_games(copy, profile):
    page = tab(profile, copy.address)
    game_of_two(page, "c3")
    eventually(lambda: page.evaluate("navigator.serviceWorker.controller !== null"))
    away = copy.folder.rename(copy.folder.with_name("away"))
    profile.set_offline(True)
    page.reload()
    play(started(page), "b2")
    press(page, "Hint")
    expect(page.locator(".status")).to_contain_text("Hint: ")

    profile.set_offline(False)
    away.rename(copy.folder)
    copy.publish_again()
    comes_back_to(page)
    with page.expect_event("load", timeout=120_000):
        page.get_by_role("button", name="Update").click(timeout=120_000)
    expect(started(page).locator("[data-stone]")).to_have_count(2)
    assert copy.version in page.locator("script[type=module]").get_attribute("src")
    assert [name.split()[-1] for name in page.evaluate("caches.keys()")] == [copy.version]


def test_a_tab_of_an_old_version_leaves_the_games_to_the_new_one(copy, profile):
    old = tab(profile, copy.untrusted)
    game_of_two(old, "c3")
    copy.publish_again()
    eventually(lambda: "A new version of Maillon is ready" in comes_back_to(old))
    new = tab(profile, old.url.replace("#", "?afresh#"))
    expect(stone(new, "c3", "black")).to_be_visible()
    expect(old.locator("#warnings")).to_contain_text("Another tab has a new version")


def test_a_game_a_reload_a_cancel_and_a_solve_in_firefox(copy):
    def solve_at(address):
        page.goto(f"{copy.address}#/open?{address}")
        page.wait_for("h1", address.removeprefix("size=").split("&")[0])
        page.click("label", "Solve")
        page.click("button", "Solve this position")

    # A worker that starts another hangs there once in thirty times. This makes it fail every time.
    copy.prepend(BENCH, "delete globalThis.Worker;")
    with firefox() as page:
        page.goto(f"{copy.address}#/play?size=3&opening=free&level=1")
        page.click("button", "Start the game")
        needs = [{"b2"}, {"b1", "c1"}, {"a3", "b3"}]  # the centre, and a cell of each bridge
        while needs:
            page.wait_for(".status h2", "Your turn")
            stones = "[...document.querySelectorAll('[data-stone]')].map((s) => s.dataset.stone)"
            taken = set(page.evaluate(f"{stones}.join(' ')").split())
            needs.sort(key=lambda cells: len(cells - taken))  # an intrusion is answered first
            move = min(needs.pop(0) - taken)
            page.click(f"[data-cell={move}]")
            page.wait_for(".moves [data-node]", move)
        page.wait_for(".board .chain")
        page.reload()
        page.wait_for(".board .chain")

        solve_at("size=13&black=a1&to_move=white")
        page.wait_for(".tools progress, .tools [role=progressbar]")
        page.click("button", "Cancel")
        solve_at("size=5&black=c3&to_move=white")
        page.wait_for(".tools .proved", "Black wins")
        assert page.evaluate("document.getElementById('warnings').textContent") == ""
