"""A real server, and a real Chromium to drive it."""

import os
import shutil
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.browser.firefox import firefox
from tests.support.browser.server import ON_THE_NETWORK, Server

BROWSERS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
    f"--host-resolver-rules=MAP {ON_THE_NETWORK} 127.0.0.1",
]
PATIENCE_MS = int(os.environ.get("RULEWRIGHT_PATIENCE_MS", 45_000))
# Playwright waits for a control to stand still, and drawing each frame takes a processor's time.
NO_MOTION = """
const sheet = new CSSStyleSheet();
sheet.replaceSync("* { transition: none !important; animation: none !important }");
document.adoptedStyleSheets = [sheet];
"""


def browser_program(variable, names):
    """Where the variable is set, a missing browser fails the test, and else it is skipped."""
    names = [os.environ[variable]] if variable in os.environ else names
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None and variable in os.environ:
        pytest.fail(f"{variable} names `{names[0]}`, which is no program.")
    if path is None:
        pytest.skip(f"this test needs {names[0]}: put it on PATH, or in {variable}")
    return path


@pytest.fixture
def firefox_tab(tmp_path):
    program = browser_program("RULEWRIGHT_FIREFOX", ("firefox", "firefox-esr"))
    (profile := tmp_path / "profile").mkdir()
    with firefox(program, profile, PATIENCE_MS / 1000) as tab:
        yield tab
    assert tab.faults == []


@pytest.fixture(scope="package")
def chromium():
    path = browser_program("RULEWRIGHT_BROWSER", BROWSERS)
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture
def server(chromium, tmp_path):
    """It serves an empty folder. A traceback, or a file made outside, fails the test."""
    folder, outside = tmp_path / "table", tmp_path / "outside"
    folder.mkdir()
    outside.mkdir()
    server = Server(folder, outside)
    server.start()
    yield server
    server.stop()
    assert "".join(server.complaints) == ""
    assert list(outside.iterdir()) == []


@pytest.fixture
def device(chromium, server):
    """Gives a browser of its own, with these options.

    An error in any page's console, or a request to another origin, fails the test.
    """
    contexts, faults = [], []

    def heard(message):
        # While the server is being restarted, an open page tries to reach it.
        is_retry = "net::ERR_CONNECTION_" in message.text or "/_nicegui_ws/" in message.text
        if message.type == "error" and not is_retry:
            faults.append(f"console: {message.text} ({message.location['url']})")

    def made(**options):
        def check(url):
            parts = urlsplit(url)
            if parts.scheme not in ("data", "blob") and parts.netloc != origin:
                faults.append(f"a request left the origin: {url}")

        options = {"base_url": server.url, "viewport": {"width": 1360, "height": 900}} | options
        context, origin = chromium.new_context(**options), urlsplit(options["base_url"]).netloc
        contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        context.add_init_script(NO_MOTION)
        context.on("request", lambda request: check(request.url))
        context.on("page", lambda page: page.on("websocket", lambda socket: check(socket.url)))
        context.on("console", heard)
        context.on("weberror", lambda error: faults.append(f"uncaught: {error.error}"))
        return context

    yield made
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def context(device):
    return device()


@pytest.fixture
def page(context):
    return context.new_page()
