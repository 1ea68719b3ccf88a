import random
import shutil
import sys
from types import SimpleNamespace

import pytest
from lsprotocol import types
from markdown_it import MarkdownIt
from pygls.exceptions import JsonRpcException

from tests.assist.editor import HOUSE
from tests.assist.test_damaged import damaged
from tests.lsp.client import Client
from tests.support.paths import MOOR


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    return shutil.copytree(MOOR, tmp_path_factory.mktemp("editor") / "Zoë's rules #1")


@pytest.fixture(scope="module")
def running(root):
    client = Client(root)
    yield client
    assert client.stop() == (0, "")


@pytest.fixture
def client(running):
    yield running
    for uri in list(running.versions):
        running.close(uri)
    assert running.logged == []


@pytest.fixture
def mine(root):
    return root / "mine.yaml"


def span(found):
    return found.start.line, found.start.character, found.end.line, found.end.character


def hover(client, at):
    return client.ask(types.TEXT_DOCUMENT_HOVER, types.HoverParams(**at))


def complete(client, at):
    found = client.ask(types.TEXT_DOCUMENT_COMPLETION, types.CompletionParams(**at))
    return found and sorted(found, key=lambda item: item.sort_text)


def rename(client, at, name):
    return client.ask(types.TEXT_DOCUMENT_RENAME, types.RenameParams(**at, new_name=name))


def references(client, at, with_definition=True):
    params = types.ReferenceParams(**at, context=types.ReferenceContext(with_definition))
    return client.ask(types.TEXT_DOCUMENT_REFERENCES, params)


def outline(client, at):
    params = types.DocumentSymbolParams(at["text_document"])
    return client.ask(types.TEXT_DOCUMENT_DOCUMENT_SYMBOL, params)


def fixes(client, at):
    here = types.Range(at["position"], at["position"])
    params = types.CodeActionParams(at["text_document"], here, types.CodeActionContext([]))
    return client.ask(types.TEXT_DOCUMENT_CODE_ACTION, params)


def test_an_error_comes_with_its_hint_and_its_fix_and_goes_when_mended(client, mine):
    at = client.type(mine, HOUSE + "change:\n‸  difficulty: previous + gritt\n")
    (error,) = client.diagnostics(mine)
    assert error.message == "Nothing is called `gritt`.\nDid you mean `grit`?"
    assert (error.code, error.severity, span(error.range)) == ("unknown-name", 1, (3, 25, 3, 30))
    (fix,) = fixes(client, at)
    (edit,) = fix.edit.changes[mine.as_uri()]
    assert (fix.title, edit.range, edit.new_text) == ("Write `grit`", error.range, "grit")
    client.type(mine, HOUSE + "change:\n  difficulty: previous + grit\n")
    assert client.diagnostics(mine) == []


def test_an_open_file_follows_its_base_until_that_is_closed_unsaved(client, root):
    base, house = root / "moor.yaml", root / "wet-moor.yaml"
    client.type(house, house.read_text("utf-8"))
    assert client.diagnostics(house) == []
    client.type(base, base.read_text("utf-8").replace("cold_roll", "chill_roll"))
    assert client.diagnostics(house, 1)[0].code == "unknown-path"
    client.close(base.as_uri())
    assert client.diagnostics(house, 0) == []


def test_a_file_follows_the_disk_and_its_errors_go_when_it_is_closed(client, root, mine):
    client.type(mine, "name: mine\nextends: ./later.yaml\nshow: [a, b]\n")
    assert client.diagnostics(mine)[0].code == "no-file"
    (root / "later.yaml").write_text("name: later\nrules: {c: 1}\n")
    event = types.FileEvent((root / "later.yaml").as_uri(), types.FileChangeType.Created)
    client.lsp.workspace_did_change_watched_files(types.DidChangeWatchedFilesParams([event]))
    assert {error.code for error in client.diagnostics(mine, 2)} == {"unknown-name"}
    client.close(mine.as_uri())
    assert client.diagnostics(mine, 0) == []


@pytest.mark.parametrize(
    ("text", "line", "column"),
    [
        ("name: x\nrules:\n  a: {text: 🐺🐺, is: wolf}\n", 2, 22),
        ("name: x\r\nrules:\r\n  a: {text: é, is: wolf}\r\n", 2, 19),
        ("\ufeffrules: {a: wolf}\nname: x\n", 0, 12),
        ("\ufeffname: x\nrules: {a: wolf}\n", 1, 11),
        ("name: x\ntext: 'a\u2028b'\nrules: {a: wolf}\n", 2, 11),
        ("name: x\nrules:\n  a: >-\n    1 +\n    2 + wolf\n", 4, 8),
        ("name: x\r\nrules:\r\n  a: '1 +\r\n    2 + wolf'\r\n", 3, 8),
        ('name: x\nrules:\n  a: "\\"🐺\\u00e9\\" is wolf"\n', 2, 22),
    ],
)
def test_columns_are_counted_in_utf_16(client, mine, text, line, column):
    at = client.type(mine, text.replace("wolf", "wolf‸"))
    assert [span(one.range) for one in client.diagnostics(mine)] == [
        (line, column, line, column + 4)
    ]
    at = client.type(mine, text.replace("wolf", "wolf‸") + "inputs: {wolfish: flag}\n")
    (item,) = (item for item in complete(client, at) if item.label == "wolfish")
    assert span(item.text_edit.range) == (line, column, line, column + 4)


def test_completion_has_the_best_first_and_gives_a_text_when_asked(client, mine):
    items = complete(client, client.type(mine, HOUSE + "change:\n  speed: folk.‸"))
    assert [item.label for item in items] == ["coldest", "hardy", "name"]
    items = complete(client, client.type(mine, HOUSE + "change:\n  lade‸"))
    (laden,) = (item for item in items if item.label == "laden")
    assert laden.detail == "effect: flag"
    assert client.ask(types.COMPLETION_ITEM_RESOLVE, laden).documentation == "Weighed down."


@pytest.mark.parametrize(
    "words",
    [
        "[click](command:evil) ![a](http://a.example/b.png) <img src=x> <http://a.example>",
        "# Not a heading, *nor* __bold__, &amp; a \\ or ~~this~~",
        "1. Not a list",
        "--- or ```",
        "an open ` and <b>bold</b>",
    ],
)
def test_a_text_stays_text_in_a_hover(client, mine, words):
    rule = f"  a‸:\n    is: '\"``` <b>\"'\n    text: '{words}'\n"
    found = hover(client, client.type(mine, f"name: x\nrules:\n{rule}")).contents
    code, *rest = MarkdownIt("commonmark").enable("strikethrough").parse(found.value)
    assert (code.type, code.content) == ("fence", 'rule a: text\nis: "``` <b>"\n')
    assert {token.type for token in rest} == {"paragraph_open", "inline", "paragraph_close"}
    assert [(part.type, part.content) for part in rest[1].children] == [("text", words)]


def test_definition_opens_the_installed_ruleset(client, mine):
    at = client.type(mine, "name: mine\nextends: tao/core\nshow: can_‸act\n")
    found = client.ask(types.TEXT_DOCUMENT_DEFINITION, types.DefinitionParams(**at))
    path = MOOR.parents[1] / "rulesets" / "tao" / "core.yaml"
    assert found.uri == path.as_uri()
    assert path.read_text("utf-8").split("\n")[found.range.start.line] == "  can_act:"
    with pytest.raises(JsonRpcException, match="belongs to a bundled ruleset") as caught:
        client.ask(types.TEXT_DOCUMENT_PREPARE_RENAME, types.PrepareRenameParams(**at))
    assert caught.value.data is None


def test_references_and_rename_reach_files_that_are_not_open(client, root, mine):
    at = client.type(mine, HOUSE + "change:\n  speed: if march‸ing then 3 mph else 0\n")
    wanted = {"mine.yaml": 1, "moor.yaml": 3, "crossing.yaml": 1}
    edits = rename(client, at, "on foot").changes
    assert {uri: len(some) for uri, some in edits.items()} == {
        (root / name).as_uri(): count for name, count in wanted.items()
    }
    assert edits[mine.as_uri()][0].new_text == "on_foot"
    assert (len(references(client, at)), len(references(client, at, False))) == (5, 4)


def test_a_rename_warns_only_of_a_name_that_saved_games_hold(client, mine):
    client.shown.clear()
    rename(client, client.type(mine, "name: x\nrules: {‸a: 1}"), "b")
    assert client.shown == []
    rename(client, client.type(mine, "name: x\nstate: {‸a: flag}"), "b")
    assert [message.partition(".")[0] for message in client.shown] == ["Saved games still say `a`"]


@pytest.mark.parametrize("uri", ["untitled:Untitled-1", "file://"])
def test_a_text_that_was_never_saved_is_in_the_projects_folder(client, uri):
    buffer = SimpleNamespace(as_uri=lambda: uri)
    at = client.type(buffer, HOUSE + "rules:\n  x: dificult‸y\n")
    assert [one.code for one in client.diagnostics(buffer, 1)] == ["unknown-name"]
    assert [list(one.edit.changes) for one in fixes(client, at)] == [[uri]]


def test_an_error_in_a_base_names_it_from_the_files_folder(client, root, mine):
    client.type(root / "moor.yaml", "name: moor\nrules: {a: b}\n")
    client.type(mine, HOUSE)
    assert client.diagnostics(mine, 1)[0].message == "moor.yaml:2:12: Nothing is called `b`."


def test_the_outline_is_a_tree(client, mine):
    (rules,) = outline(client, client.type(mine, "name: x\nrules:\n  a: 1\n  b: 2 ft\n"))
    assert [(one.name, span(one.range)) for one in rules.children] == [
        ("a", (2, 2, 2, 6)),
        ("b", (3, 2, 3, 9)),
    ]


def test_another_programs_file_is_left_alone_even_if_it_starts_as_ours(client, root):
    other = root / "workflow.yaml"
    client.type(other, "name: CI\n")
    client.type(other, "name: CI\non\n")
    assert client.diagnostics(other, 1)
    at = client.type(other, "name: CI\non: pu‸")
    assert client.diagnostics(other, 0) == []
    asked = (ask(client, at) for ask in (hover, complete, outline, references, fixes))
    assert [*asked, rename(client, at, "a")] == [None] * 6


def test_a_position_past_the_end_and_a_file_that_is_not_open(client, mine, root):
    at = client.type(mine, "name: x\nrules: {a: 1}")
    assert hover(client, at | {"position": types.Position(99, 99)}) is None
    closed = types.TextDocumentIdentifier((root / "none.yaml").as_uri())
    assert hover(client, at | {"text_document": closed}) is None


def test_every_request_is_answered_in_damaged_text(client, root):
    dice, path = random.Random(0), root / "wet-moor.yaml"
    for _ in range(12):
        text, offset = damaged(path.read_text("utf-8"), dice)
        text = (text[:offset] + "‸" + text[offset:]).replace("\ud83d", "")
        at = client.type(path, text)
        client.diagnostics(path)
        for ask in (complete, hover, references, outline, fixes):
            ask(client, at)


def test_a_plain_client_that_counts_bytes(root, mine):
    general = types.GeneralClientCapabilities(position_encodings=["utf-8"])
    client = Client(root, types.ClientCapabilities(general=general), "utf-8")
    at = client.type(mine, "name: x\nrules:\n  a: 1\n  b: {text: 🐺, is: a‸}\n")
    found, symbols = hover(client, at), outline(client, at)
    assert client.stop() == (0, "")
    assert (client.capabilities.position_encoding, span(found.range)) == ("utf-8", (3, 22, 3, 23))
    assert (found.contents.kind, found.contents.value) == (
        "plaintext",
        "rule a: integer\nis: 1\n\nBy default: 1",
    )
    assert [(one.name, one.container_name) for one in symbols][1] == ("a", "rules")


def test_without_the_extra_it_says_what_to_install(cli, monkeypatch):
    monkeypatch.delitem(sys.modules, "rulewright.lsp.server", raising=False)
    monkeypatch.setitem(sys.modules, "lsprotocol", None)
    status, out, err = cli("lsp")
    assert (status != 0, out) == (True, "")
    assert 'pip install ".[lsp]"' in err
