"""What a person does in any view."""

from tests.support import paths

MOOR = paths.MOOR / "moor.yaml"


def connected(page):
    """Wait until the server hears this page's clicks."""
    page.wait_for_function("window.did_handshake === true")


def visit(page, address):
    page.goto(address)
    connected(page)


def press(within, name):
    within.get_by_role("button", name=name, exact=True).click()


def choose(within, label, option):
    """Pick from the list that a labelled select opens."""
    select = within.get_by_role("combobox", name=label, exact=True)
    select.locator("xpath=ancestor::label").click()
    select.page.get_by_role("option", name=option).first.click()


def overflows(page):
    return page.evaluate("document.documentElement.scrollWidth > innerWidth")
