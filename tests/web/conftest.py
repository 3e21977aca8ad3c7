"""Fixtures for the tests of the server and the page."""

import pickle
from itertools import product

import httpx
import pytest
from playwright.sync_api import BrowserContext, Page, expect
from support.browser import CODE, chromium, serving
from support.site import SITE, Tabs, client_through, hosting, started

from maillon.web.searches import Threads

PATIENCE_MS = 60_000  # only a failing test waits this long
expect.set_options(timeout=PATIENCE_MS)


def pytest_addoption(parser):
    parser.addoption("--site", action="store_true", help="Run the page's tests on build/site.")


def pytest_collection_modifyitems(config, items):
    """The site is tested through its page alone, and the server needs no site."""
    if config.getoption("--site", False):
        left = [item for item in items if not {"visit", "copy"} & {*item.fixturenames}]
    else:
        left = [item for item in items if item.path.name == "test_site.py"]
    config.hook.pytest_deselected(items=left)
    items[:] = [item for item in items if item not in left]


@pytest.fixture(scope="session")
def on_site(pytestconfig):
    return pytestconfig.getoption("--site", False)


@pytest.fixture
def _needs_server(on_site):
    if on_site:
        pytest.skip("it stands between the page and a server")


@pytest.fixture(autouse=True)
def _no_network_to_disturb(on_site, monkeypatch):
    def skip(*_, **__):
        pytest.skip("it stands between the page and a server")

    if on_site:
        for kind, name in product((Page, BrowserContext), ("route", "route_web_socket")):
            monkeypatch.setattr(kind, name, skip)


@pytest.fixture(autouse=True, scope="session")
def _jobs_share_nothing():
    """All that passes to or from a job is copied, as it is between the workers of the site."""
    in_a_thread = Threads.job

    def copied(value):
        return pickle.loads(pickle.dumps(value))

    async def job(self, *work, hear=None, **options):
        options["hear"] = hear and (lambda progress: hear(copied(progress)))
        return copied(await in_a_thread(self, *copied(work), **options))

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Threads, "job", job)
        yield


@pytest.fixture(scope="session")
def server(on_site):
    with hosting(SITE) if on_site else serving() as address:
        yield address


@pytest.fixture(scope="package")
def api(server, on_site, request):
    """A client of the API. On the site it asks the test's latest page."""
    if on_site:
        client = client_through(request.getfixturevalue("tabs").latest)
    else:
        client = httpx.Client(base_url=f"{server}/api", trust_env=False, timeout=60)
    with client:
        yield client


@pytest.fixture
def _empty_library(api):
    """For a test that searches the library, where earlier tests have left their games."""
    api.post("/library/delete", json={"filter": {}})
    api.post("/library/purge", json={})


@pytest.fixture(scope="package")
def tabs(browser, server):
    return Tabs(browser, server)


@pytest.fixture(scope="package")
def browser():
    # Playwright keeps an event loop running in this thread, so it must not outlive these tests.
    with chromium() as launched:
        yield launched


@pytest.fixture
def console_errors():
    """What the test's pages logged. A test that provokes an error takes it out of this list."""
    errors = []
    yield errors
    assert errors == []


@pytest.fixture
def visit(browser, server, on_site, tabs, console_errors):
    """Opens an address such as "/lab" in a new profile, with Playwright's context options."""
    contexts = []

    def note(message):
        # The site stops a job by revoking a blob, which the browser logs as a failed request.
        if message.type == "error" and not message.location["url"].startswith("blob:"):
            console_errors.append(message.text)

    def open_page(address="/", *, at=server, **options):
        if on_site:
            if at != server:
                pytest.skip("it needs a server of its own")
            # Copying the site for offline use is slow, and has tests of its own.
            options = {"storage_state": tabs.storage(), "service_workers": "block"} | options
        options = {"viewport": {"width": 1280, "height": 800}, "locale": "en-GB"} | options
        context = browser.new_context(base_url=at, reduced_motion="reduce", **options)
        contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        context.add_init_script(CODE)
        context.on("console", note)
        context.on("weberror", lambda error: console_errors.append(str(error.error)))
        page = context.new_page()
        page.goto(f"/#{address}")
        if on_site:
            tabs.visiting.append(started(page))
        expect(page.locator(".view[aria-busy=false]")).to_be_attached()
        return page

    yield open_page
    tabs.leave()
    for context in contexts:
        context.close()
