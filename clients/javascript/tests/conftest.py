"""`.ci/javascript` installs the package, and names that folder in RULEWRIGHT_APP."""

import os
import shutil
from contextlib import contextmanager
from pathlib import Path

import hosts
import pytest
from playwright.sync_api import expect, sync_playwright
from tests.web.workbench.conftest import QUIET

PATIENCE_MS = 180_000


@pytest.fixture(scope="session")
def app():
    folder = Path(os.environ["RULEWRIGHT_APP"])
    (folder / "index.html").write_text('<!doctype html><link rel="icon" href="data:,">')
    return folder


@pytest.fixture(scope="session")
def site(app):
    with hosts.static_files(app) as url:
        yield url


@pytest.fixture(scope="session")
def visit(site):
    """Opens a page. An uncaught error, or a request to any other origin, fails the test."""

    @contextmanager
    def visiting(path, *other_origins):
        context = browser.new_context(viewport={"width": 900, "height": 800})
        context.set_default_timeout(PATIENCE_MS)
        requests, errors = [], []
        context.on("request", lambda request: requests.append(request.url))
        page = context.new_page()
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(site + path)
        page.requests = requests
        yield page
        context.close()
        allowed = tuple(f"{origin}/" for origin in (site, *other_origins))
        assert [url for url in requests if not url.startswith(allowed)] == []
        assert errors == []

    expect.set_options(timeout=PATIENCE_MS)
    program = shutil.which(os.environ.get("RULEWRIGHT_BROWSER", "chromium"))
    assert program, "These tests need Chromium: put it on PATH, or in RULEWRIGHT_BROWSER."
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=QUIET)
        yield visiting


@pytest.fixture(scope="session", params=["node", "chromium"])
def js(request, app):
    if request.param == "node":
        with hosts.node(app) as run:
            yield run
    else:
        with request.getfixturevalue("visit")("/") as page:
            yield hosts.in_page(page)
