import pytest

import rulewright
from rulewright import Folder
from rulewright.assist import Workspace, applied, is_rules
from tests.assist.editor import HOUSE, line_of, underlined
from tests.checking.test_hints import MEND, OFFER, QUOTE_IT
from tests.support.paths import MISTAKES, MOOR, ROOT

# What their hints say to write needs more than a replacement of what is underlined.
BY_HAND = {"colon-in-text-in-braces", "effect-subtracts", "roll-on-a-table"}


@pytest.fixture(scope="module")
def mistakes():
    return Workspace()


@pytest.mark.parametrize("path", sorted(MISTAKES.glob("*.yaml")), ids=lambda path: path.stem)
def test_a_mistake_has_the_message_of_check_and_a_quick_fix_mends_it(mistakes, path):
    file = str(path)
    (problem,) = mistakes.problems(file)
    assert [str(problem.diagnostic)] == [*map(str, rulewright.check(path).diagnostics)]
    assert problem.at.file == file
    fixes, hint = mistakes.fixes(problem), problem.diagnostic.hint or ""
    if (OFFER.search(hint) or QUOTE_IT in hint) and not MEND.search(path.read_bytes()):
        assert fixes or path.stem in BY_HAND, "Make this hint with `offer`, or list it above."
    left = []
    for fix in fixes:
        mistakes.open(file, applied([fix.edit])[file])
        left.append([str(other.diagnostic) for other in mistakes.problems(file)])
    # Where there are several, they are different guesses at what was meant.
    assert not left or [] in left
    mistakes.close(file)


def test_an_app_gets_a_hint_as_a_plain_string():
    (found,) = rulewright.check(rulewright.RulesText("name: x\nrules: {a: flor(1)}")).diagnostics
    assert (type(found.hint), found.hint) == (str, "Did you mean `floor`?")


@pytest.mark.parametrize(
    ("written", "mended"),
    [
        ("x: 1 + dificulty", "x: 1 + difficulty"),
        ("x: '1 + dificulty'", "x: '1 + difficulty'"),
        ("x: >\n    1 +\n    dificulty", "x: >\n    1 +\n    difficulty"),
        ("x: {type: text, is: 'Ada'}", "x: {type: text, is: '\"Ada\"'}"),
        ('x: {type: text, is: "Ada"}', 'x: {type: text, is: "\\"Ada\\""}'),
    ],
)
def test_a_quick_fix_fits_how_the_value_is_quoted(reader, written, mended):
    (problem,) = reader.problems(f"{HOUSE}rules:\n  {written}\n")
    (fix,) = reader.workspace.fixes(problem)
    assert applied([fix.edit]) == {"mine.yaml": f"{HOUSE}rules:\n  {mended}\n"}


def test_a_file_follows_the_unsaved_text_of_its_base(editor):
    workspace, saved = editor.workspace, (MOOR / "moor.yaml").read_text("utf-8")
    assert workspace.problems("wet-moor.yaml") == []
    editor.type(saved.replace("cold_roll", "chill_roll"), "moor.yaml")
    assert not workspace.is_checked("wet-moor.yaml")
    assert [underlined(one.at) for one in workspace.problems("wet-moor.yaml")] == ["cold_roll"]
    workspace.close("moor.yaml")
    assert workspace.problems("wet-moor.yaml") == []


def test_a_file_follows_the_disk(editor, folder):
    (problem,) = editor.problems("name: mine\nextends: ./new.yaml\nshow: [a]\n")
    assert problem.diagnostic.code == "no-file"
    (folder / "new.yaml").write_text("name: new\nrules: {a: 1}\n")
    assert editor.workspace.problems("mine.yaml") == []
    (folder / "new.yaml").write_text("name: new\nrules: {c: 1}\n")
    assert [underlined(one.at) for one in editor.workspace.problems("mine.yaml")] == ["a"]


def test_an_error_in_a_base_stands_where_the_base_is_named(editor):
    editor.type("name: moor\nrules:\n  a: b\n", "moor.yaml")
    (problem,) = editor.problems(HOUSE)
    assert underlined(problem.at) == "./moor.yaml"
    assert problem.message == "moor.yaml:3:6: Nothing is called `b`."
    assert [(at.file, line_of(at)) for _, at in problem.related] == [("moor.yaml", "a: b")]
    assert editor.workspace.fixes(problem) == []


def test_house_rules_are_checked_over_the_rules_that_they_are_for(folder):
    workspace = Workspace(Folder(folder), over=[Folder(folder).file("moor.yaml")])
    workspace.open("mine.yaml", "name: mine\nchange: {difficulty: previous + gritt}\n")
    assert [underlined(one.at) for one in workspace.problems("mine.yaml")] == ["gritt"]


def test_nothing_outside_a_folder_is_read(folder):
    (folder / "inner").mkdir()
    workspace = Workspace(Folder(folder / "inner"))
    workspace.open("mine.yaml", text := "name: mine\nextends: ../moor.yaml")
    (problem,) = workspace.problems("mine.yaml")
    assert problem.message == "This leads out of the folder that is in use."
    offered = workspace.complete("mine.yaml", text.index("moor")).matching()
    assert (offered, workspace.definition("mine.yaml", len(text))) == ([], None)


@pytest.mark.parametrize("end", ["", "\n", "\n\n# a ] more\n"])
@pytest.mark.parametrize(
    "marked",
    ["a: ‸{", "a: ‸[", "a: ‸{is: 1,", "a: ‸{is:", "a: ‸{is: [1], text: '}',", "a: {is: ‸["],
)
def test_a_bracket_that_is_open_at_the_end_is_underlined(reader, marked, end):
    text = f"name: mine\nrules:\n  {marked}{end}"
    found = reader.problems(text)[-1]
    assert (found.message, found.at.start) == ("This bracket is never closed.", text.index("‸"))


def test_a_brace_in_words_between_brackets_is_not_taken_for_an_open_quote(reader):
    (found,) = reader.problems(HOUSE + 'change:\n  sip.do: [previous, say "Now {hp}"]\n')
    assert (found.diagnostic.code, underlined(found.at)) == ("yaml-quote", "{")


def test_a_file_that_began_as_ours_stops_being_so():
    assert is_rules("", was=True)
    assert is_rules("name: mine\nrules: {}\nmonsters: {}\n", was=True)
    assert not is_rules("name: app\nservices:\n  web: {image: a}\n", was=True)


def test_every_bundled_file_is_known_for_ours():
    files = [*(ROOT / "rulesets").rglob("*.yaml"), *MOOR.iterdir()]
    assert [file.name for file in files if not is_rules(file.read_text("utf-8"))] == []


@pytest.mark.parametrize(
    ("text", "is_ours"),
    [
        ("name: mine\n", True),
        ("\ufeffname: mine\r\nrules:\r\n  a: [\r\n", True),
        ("extends: foe/exposure\n", True),
        ("name: mine\ninputs: {}\nrulse: {}\n", True),
        ("extends: foe/expo\n", True),
        ("rules: ./moor.yaml\n", True),
        ("title: Noon\nrules:\n", True),
        ("", False),
        ("extends: ./foe/base.yaml\n", False),
        ("name: CI\non: push\njobs:\n  test: {}\n", False),
        ("name: app\nservices:\n  web: {image: a}\n", False),
        ("name: env\nchannels: [a]\ndependencies: [b]\n", False),
        ("name: Greet\ndescription: Hi\ninputs: {}\nruns: {}\n", False),
        ("name: build\nsteps:\n  - run: make\n", False),
        ("extends: default\nrules:\n  line-length: disable\n", False),
        ("rules:\n  - id: no-eval\n", False),
        ("apiVersion: v1\nkind: Role\nrules: []\n", False),
        ("- name: play\n  hosts: all\n", False),
    ],
)
def test_other_programs_yaml_is_told_apart(text, is_ours):
    assert is_rules(text) == is_ours
