"""Text stays text, other sites stay out, and nothing outside the folder is touched."""

import json
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

import rulewright
from tests.support.browser.controls import choose, connected, press, visit
from tests.support.browser.play_view import fill, filling, open_game, region, throw

MARKUP = '<img src=x onerror=window.ran=1></script><u>${window.ran=1}</u> **b** " :a="window.ran=1'
PROSE = MARKUP.replace("{", "(").replace("}", ")")
MARKED = {
    "name": "marked",
    "title": MARKUP,
    "text": MARKUP,
    "show": ["motto"],
    "inputs": {"motto": {"type": "text", "default": MARKUP, "text": MARKUP}},
    "effects": {"glad": {"text": MARKUP}},
    "tracks": {"woe": {"levels": {"1": {"name": MARKUP, "text": MARKUP}}}},
    "actions": {
        "shout": {"text": MARKUP, "do": ["woe = d1", 'say "{motto}"']},
        "sulk": {"requires": {"is": "woe > 1", "text": PROSE}, "do": "woe = 0"},
    },
}
PLAIN = "name: plain\nstate: {steps: integer}\n"


def assert_plain(page):
    assert page.evaluate("window.ran") is None
    expect(page.locator("img[src=x], u, strong")).to_have_count(0)


def test_markup_in_rules_names_and_files_stays_text(page, server):
    save = open_game(page, server, json.dumps(MARKED, indent=1), {MARKUP: {}}, {"motto": MARKUP})
    card, dialog = page.locator(".rw-character"), page.get_by_role("dialog")
    expect(card.get_by_role("heading", level=2)).to_have_text(MARKUP)
    expect(card.locator(".rw-reason")).to_have_text(PROSE)
    press(page, "Real dice")
    press(card, "Shout")
    throw(page, 1, [MARKUP], 1)
    expect(card.locator(".rw-level")).to_have_text(MARKUP)
    expect(page.locator(".rw-entry-say span")).to_have_text(MARKUP)
    for opener in (f"Motto: {MARKUP}", f"Edit {MARKUP}", "Change rules"):
        press(page, opener)
        expect(dialog).to_contain_text(MARKUP)
        assert_plain(page)
        press(dialog, "Close")
        expect(dialog).to_have_count(0)
    fill(page, How_long=MARKUP)
    press(page, "Pass time")
    expect(page.get_by_role("alert")).to_contain_text("<img src=x")
    assert_plain(page)

    save.rename(server.folder / "<u>a&b=c#d.json")
    visit(page, "/")
    choose(page, "Rules", "rules.yaml")
    expect(region(page, "New game").locator("p")).to_have_text(MARKUP)
    assert_plain(page)
    region(page, "Saved games").get_by_role("link").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("<u>a&b=c#d")
    expect(card.locator(".rw-level")).to_have_text(MARKUP)
    assert_plain(page)


def test_markup_stays_text_among_house_rules_and_odds(page, server):
    table = {"columns": {"note": "text"}, "rows": {"<u>row": {"note": PROSE}}}
    rule = {"is": "1", "text": MARKUP, "ruling": f"{MARKUP} For <u>two, change `cost: 2`."}
    base = MARKED | {"ruling": MARKUP, "tables": {"notes": table}, "rules": {"cost": rule}}
    house = {
        "name": "ours",
        "title": MARKUP,
        "extends": "./base.yaml",
        "change": {"glad.text": f"{MARKUP}!"},
        "examples": {MARKUP: {"expect": {"motto": "<u>other"}}},
    }
    story = {"title": MARKUP, "rules": "./base.yaml", "party": {MARKUP: {}, "Ann": {}}}
    story["steps"] = [{"pass": "1 h"}]
    for name, data in (("base", base), ("ours", house), ("story", story)):
        (server.folder / f"{name}.yaml").write_text(json.dumps(data, indent=1))

    visit(page, "/rules")
    expect(region(page, "Your rules")).to_contain_text(MARKUP)
    assert_plain(page)
    visit(page, "/rules?rules=ours.yaml")
    expect(page.get_by_role("heading", level=1)).to_have_text(MARKUP)
    expect(region(page, "Difference from the base").locator("ins")).to_have_text(f"{MARKUP}!")
    expect(region(page, "Examples")).to_contain_text(MARKUP)
    expect(page.locator(".rw-remark")).to_contain_text("<u>other")
    dialog = page.get_by_role("dialog")
    for tab, opener in (
        ("Tables", f"Notes, <u>row, Note: {PROSE}"),
        ("Thresholds", "Cost: 1"),
        ("Rulings", "Use this reading of Cost"),
    ):
        press(page, tab)
        page.get_by_role("button", name=opener).click()
        expect(dialog).to_contain_text("<u>")
        assert_plain(page)
        press(dialog, "Close")
        expect(dialog).to_have_count(0)

    visit(page, "/odds?rules=ours.yaml")
    answer = region(page, "Answer")
    expect(answer.get_by_role("heading")).to_contain_text("Chance of motto being <img src=x")
    expect(answer.get_by_role("rowheader").first).to_have_text(MARKUP)
    choose(page, "Set a value", "Motto")
    expect(page.get_by_role("textbox", name="Motto")).to_have_value(MARKUP)
    choose(page, "Who", "<img")
    expect(answer.get_by_role("listitem")).to_have_text([f"{MARKUP}, without", f"{MARKUP}, with"])
    assert_plain(page)
    fill(page, Question=MARKUP)
    expect(answer.get_by_role("alert")).to_be_visible()
    assert_plain(page)


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture
def other_site(chromium, tmp_path):
    """A page of another origin, open in the same browser."""
    (tmp_path / "site").mkdir()
    handler = partial(Quiet, directory=tmp_path / "site")
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as site, chromium.new_context() as context:
        threading.Thread(target=site.serve_forever).start()
        page = context.new_page()
        page.goto(f"http://127.0.0.1:{site.server_port}/")
        yield page
        site.shutdown()


OPENS = """url => new Promise(done => {
    const socket = new WebSocket(url);
    socket.onmessage = () => { socket.close(); done(true) };
    socket.onerror = () => done(false);
})"""


def test_another_site_can_neither_call_nor_frame_it(page, server, other_site):
    save = open_game(page, server, PLAIN, {"Ann": {}})
    before = save.read_bytes()
    channel = f"{server.url}/_nicegui_ws/socket.io/?EIO=4&transport="
    socket = channel.replace("http", "ws") + "websocket"
    assert page.evaluate(OPENS, socket) is True
    assert other_site.evaluate(OPENS, socket) is False

    assert page.evaluate("url => fetch(url).then(r => r.status)", channel + "polling") == 200
    for url in (channel + "polling", page.url):
        reads = "url => fetch(url).then(() => true, () => false)"
        assert other_site.evaluate(reads, url) is False
    with other_site.expect_response(channel + "polling") as answer:
        posts = "url => fetch(url, {method: 'POST', mode: 'no-cors', body: '40'}).catch(() => {})"
        other_site.evaluate(posts, channel + "polling")
    assert answer.value.status == 403

    with other_site.expect_console_message(lambda said: "X-Frame-Options" in said.text):
        other_site.set_content(f'<iframe src="{page.url}"></iframe>')
    assert save.read_bytes() == before


# Whatever the server prints fails the test.
WATCHED = """
import os, sys
folder = os.path.realpath(sys.argv[2])

def watch(event, arguments):
    if event in ("open", "os.scandir", "os.listdir") and not isinstance(arguments[0], int):
        path = os.path.realpath(os.fsdecode(arguments[0] or "."))
        # The standard library throws a helper program's output away by opening the null device.
        writes = event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR) and path != os.devnull
        near = path.startswith(os.path.dirname(folder))
        if (writes or near) and not (path + os.sep).startswith(folder + os.sep):
            print(event, path, flush=True)

sys.path.remove("")
sys.dont_write_bytecode = True
from rulewright.cli.main import main
sys.addaudithook(watch)
main()
"""


def test_nothing_outside_the_folder_is_read_or_written(page, server, tmp_path):
    private = tmp_path / "private"
    private.mkdir()
    (private / "secret.yaml").write_text(PLAIN + "title: Confidential\n")
    game = rulewright.load(private / "secret.yaml").start()
    game.join("Confidential")
    game.save(private / "secret.json")
    game.save(server.folder / "leaning.json")
    (server.folder / "leaning.yaml").write_text("name: leaning\nextends: ../private/secret.yaml\n")
    for name in ("secret.yaml", "secret.json"):
        (server.folder / name).symlink_to(private / name)
    (server.folder / "door").symlink_to(private)
    (server.folder / "blizzard.json").symlink_to(private / "new.json")
    before = {file: file.read_bytes() for file in private.iterdir()}
    server.stop()
    server.start(WATCHED)

    outward = ("../private/secret.json", private / "secret.json", "secret.json", "door/secret.json")
    for name in (*outward, "leaning.json"):
        visit(page, f"/play?game={name}")
        expect(page.get_by_role("alert")).to_contain_text("leads out of the folder")
        assert "Confidential" not in page.content()

    for name in ("secret.yaml", "leaning.yaml"):
        for view in ("/rules?rules=", "/odds?rules=", "/odds?situation="):
            visit(page, view + name)
            expect(page.get_by_role("alert")).to_contain_text("leads out of the folder")
            assert "Confidential" not in page.content()

    for name in ("../private/x", "secret"):
        visit(page, "/rules")
        choose(page, "Rules", "srd/hazards")
        fill(page, Name_of_the_house_rule=name)
        press(page, "Make it")
        expect(page.get_by_role("heading", level=1)).to_have_text(name)
    assert (server.folder / "%2E.%2Fprivate%2Fx.yaml").is_file()
    assert (server.folder / "secret 2.yaml").is_file()

    visit(page, "/")
    expect(region(page, "Saved games").get_by_role("heading", level=3)).to_have_text(["leaning"])
    expect(region(page, "Your rules").get_by_role("heading", level=3)).to_have_text(
        ["../private/x", "leaning.yaml", "secret (secret 2.yaml)"]
    )
    choose(page, "Rules", "leaning.yaml")
    press(page, "Begin")
    expect(page.get_by_role("alert")).to_contain_text("leads out of the folder")
    choose(page, "Rules", "srd/hazards")
    fill(page, Name_of_the_game="leaning")
    press(page, "Begin")
    expect(page.get_by_role("alert")).to_contain_text("“leaning” already")
    fill(page, Name_of_the_game="../private/x")
    press(page, "Begin")
    expect(page.get_by_role("heading", level=1)).to_have_text("../private/x")
    assert (server.folder / "%2E.%2Fprivate%2Fx.json").is_file()

    visit(page, "/")
    press(page, "Play A blizzard on the pass")
    page.wait_for_url("**/play?game=blizzard-2.json")
    connected(page)
    with filling(page, "Add a character", "Add to the party") as form:
        fill(form, Name="Ann")
    assert "Ann" in rulewright.resume(server.folder / "blizzard-2.json")
    assert {file: file.read_bytes() for file in private.iterdir()} == before
