"""The Handbook view."""

import re

from playwright.sync_api import expect

from tests.support.browser.controls import choose, connected, overflows, press, visit

HOUSE = """\
name: quick
title: Quick <img src=x onerror="console.error('ran')">
extends: foe/exposure
change: {cold_interval: 10 min}
"""


def book_of(page):
    return page.get_by_title("Handbook", exact=True).content_frame


def downloaded(page, words):
    with page.expect_download() as download:
        press(page, words)
    return download.value.suggested_filename, download.value.path().read_bytes()


def test_a_handbook_is_chosen_read_and_downloaded(page, server, cli, tmp_path, monkeypatch):
    (server.folder / "quick.yaml").write_text(HOUSE, encoding="utf-8")
    visit(page, "/handbook")
    choose(page, "Rules", "foe/exposure")
    choose(page, "House rules", "quick.yaml")
    page.keyboard.press("Escape")
    book = book_of(page)
    roll = book.locator("#rule-cold-roll")
    expect(roll).to_contain_text("Every 10 min")
    expect(roll).to_contain_text("Changed by Quick <img src=x")
    expect(book.locator("img")).to_have_count(0)

    page.reload()
    connected(page)
    book.get_by_role("navigation").get_by_role("link", name="Races").click()
    races = book.locator("#rule-races")
    expect(races).to_be_in_viewport()
    press(page, "US")
    expect(races.get_by_role("row", name="pony")).to_contain_text("41 °F")
    expect(races).to_be_in_viewport()

    monkeypatch.chdir(server.folder)
    name = "fallout-equestria-heat-and-cold-quick-img-src-x-onerror-console-error-ran"
    for words, ending in (("Download HTML", "html"), ("Download Markdown", "md")):
        out = tmp_path / f"{name}-handbook.{ending}"
        cli("handbook", "foe/exposure", "--house", "quick.yaml", "--units", "us", "--out", out)
        assert downloaded(page, words) == (out.name, out.read_bytes())
    assert [one.name for one in server.folder.iterdir()] == ["quick.yaml"]


def test_it_prints_follows_the_light_switch_and_fits_a_phone(page):
    page.set_viewport_size({"width": 375, "height": 700})
    visit(page, "/handbook?rules=foe/exposure&rules=foe/harsh-winter")
    body = book_of(page).locator("body")
    expect(body).to_contain_text("Harsh winter")
    assert not overflows(page)
    assert not overflows(page.frames[1])

    page.evaluate("window.print = () => { window.printed = true }; 0")
    press(page, "Print")
    page.wait_for_function("window.printed")

    # An emulated preference would overrule the frame's own.
    page.emulate_media(color_scheme="null")
    light = body.evaluate("body => getComputedStyle(body).backgroundColor")
    press(page, "Switch between light and dark")
    expect(body).not_to_have_css("background-color", light)


def test_rules_that_cannot_be_read_give_an_error_and_no_handbook(page, server):
    (server.folder / "broken.yaml").write_text("name: broken\nrules: {a: b}\n", encoding="utf-8")
    (server.folder.parent / "private.yaml").write_text("name: private\n", encoding="utf-8")
    for name, message in (
        ("broken.yaml", "broken.yaml, line 2"),
        ("../private.yaml", "out of the folder"),
    ):
        visit(page, f"/handbook?rules={name}")
        expect(page.get_by_role("alert")).to_contain_text(message)
        expect(page.get_by_title("Handbook", exact=True)).to_be_hidden()
        expect(page.get_by_role("button", name="Download HTML")).to_be_hidden()


def test_what_is_read_or_downloaded_is_what_the_form_and_the_files_say_now(page, server):
    house = server.folder / "quick.yaml"
    house.write_text(HOUSE, encoding="utf-8")
    visit(page, "/handbook?rules=foe/exposure")
    body = book_of(page).locator("body")
    expect(body).to_contain_text("30 min")
    choose(page, "House rules", "quick.yaml")
    page.keyboard.press("Escape")
    assert b"10 min" in downloaded(page, "Download Markdown")[1]

    house.write_text(HOUSE.replace("10 min", "17 min"), encoding="utf-8")
    assert b"17 min" in downloaded(page, "Download Markdown")[1]
    house.write_text(HOUSE.replace("10 min", "19 min"), encoding="utf-8")
    expect(body).to_contain_text("19 min")

    page.get_by_role("switch", name="Only what this table does differently").click()
    name, short = downloaded(page, "Download Markdown")
    assert name.endswith("-changes.md")
    assert b"19 min" in short
    assert b"dragon" not in short
    page.reload()
    expect(page.get_by_role("switch")).to_be_checked()


def test_the_browsers_own_print_gives_the_whole_book_and_leaves_the_page_as_it_was(page, context):
    visit(page, "/handbook?rules=foe/exposure")
    expect(book_of(page).locator("#rule-races")).to_be_attached()
    alone = context.new_page()
    alone.set_content(downloaded(page, "Download HTML")[1].decode())

    def sheets(printed):
        return len(re.findall(rb"/Type /Page\b", printed.pdf()))

    assert sheets(page) == sheets(alone) > 3
    expect(page.get_by_role("heading", name="Handbook", exact=True)).to_be_visible()
    expect(page.locator("#rule-races")).to_have_count(0)
    assert page.title() == "Handbook · Rulewright"
