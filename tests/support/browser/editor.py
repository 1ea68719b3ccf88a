"""What a GM does in the House rules and Odds views."""

from playwright.sync_api import expect


def editor(page):
    return page.get_by_role("textbox", name="Text of ")


def type_at_end(page, text):
    editor(page).focus()
    page.keyboard.press("Control+End")
    page.keyboard.insert_text(text)


def told(page):
    """The line that says what has just been done."""
    return page.locator(".rw-status").get_by_role("status")


def unfold(page, name):
    page.locator("summary").get_by_role("heading", name=name, exact=True).click()


def ends_at(page, *figures):
    """The last figures of the curves: without the house rule, with it, and the difference."""
    expect(page.get_by_role("table", name="At the end").get_by_role("cell")).to_have_text(figures)


def take_back(page, change):
    """Once the list is current. A press on one that is just being drawn afresh goes nowhere."""
    difference = page.get_by_role("region", name="Difference from the base")
    expect(difference).not_to_have_attribute("aria-busy", "true")
    difference.get_by_role("button", name=f"Take back {change}", exact=True).click()
