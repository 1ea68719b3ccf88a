import pytest

import rulewright
from tests.assist.editor import HOUSE, Editor
from tests.support.paths import ROOT


def renameable_names(path):
    """Where each definition, unit, column, named row, outcome and parameter is written."""
    model = rulewright.load(path)._checked.model
    things = [*model.names.values()]
    for named in model.names.values():
        things += getattr(named, "named", {}).values()
        things += getattr(named, "outcomes", {}).values()
        things += getattr(named, "parameters", [])
        things += [] if getattr(named, "single", True) else named.columns.values()
    return {one.span.start: one.name for one in things if one.span.file == str(path)}


def rename_all(editor, file):
    places = renameable_names(editor.folder / file)
    renames = (editor.workspace.rename(file, at, f"new {name}") for at, name in places.items())
    editor.save([edit for edits in renames for edit in edits])
    now = renameable_names(editor.folder / file).values()
    assert sorted(now) == sorted(f"new {name}" for name in places.values())


def test_the_examples_pass_once_every_name_of_the_moor_is_renamed(editor, folder):
    count = len(rulewright.run_examples(folder).results)
    rename_all(editor, "moor.yaml")
    results = rulewright.run_examples(folder).results
    assert [result.passed for result in results] == [True] * count
    assert "new_felt < new_folk.new_coldest" in (folder / "moor.yaml").read_text("utf-8")


@pytest.mark.parametrize("name", ["tao/core", "foe/core"])
def test_a_bundled_rulesets_copy_keeps_its_examples_and_its_texts(tmp_path, name):
    copy = tmp_path / "copy.yaml"
    copy.write_bytes((ROOT / "rulesets" / f"{name}.yaml").read_bytes())
    count, before = len(rulewright.run_examples(copy).results), texts(copy)
    rename_all(Editor(tmp_path), "copy.yaml")
    assert count and [one.passed for one in rulewright.run_examples(copy).results] == [True] * count
    assert texts(copy) == before


def texts(path):
    return [named.text for named in rulewright.load(path)._checked.model.names.values()]


@pytest.mark.parametrize(
    ("before", "new", "after"),
    [
        (
            "rules:\n  ‸a: 1  # a stays\n  b: {is: a + A, text: a}\n",
            "Hit Points",
            "rules:\n  Hit Points: 1  # a stays\n  b: {is: Hit_Points + Hit_Points, text: a}\n",
        ),
        (
            "rules:\r\n  a: 1\r\n  b: >\r\n    1 +\r\n    ‸a\r\n  c: {is: 1, text: '🐺 {-a}'}\r\n",
            "z",
            "rules:\r\n  z: 1\r\n  b: >\r\n    1 +\r\n    z\r\n  c: {is: 1, text: '🐺 {-z}'}\r\n",
        ),
        (
            "rules:\n  a: sum(‸n for n in [1]) + sum(n for n in [2])\n",
            "k",
            "rules:\n  a: sum(k for k in [1]) + sum(n for n in [2])\n",
        ),
        (
            "inputs: {sky: {type: [‸dry, wet], default: dry}}\nrules: {a: sky is dry}\n",
            "fair",
            "inputs: {sky: {type: [fair, wet], default: fair}}\nrules: {a: sky is fair}\n",
        ),
        (
            'rules: {‸a: 1}\nruling: "Or change `a: 2`."\nactions:\n  b:\n    do: say "a {a}"',
            "z",
            'rules: {z: 1}\nruling: "Or change `z: 2`."\nactions:\n  b:\n    do: say "a {z}"',
        ),
        (
            "rules: {‸a: 1, b: 2}\nruling: >\n  `b: previous +\n  a`, or `{remove: a}`.",
            "z y",
            "rules: {z y: 1, b: 2}\nruling: >\n  `b: previous +\n  z_y`, or `{remove: z y}`.",
        ),
        (
            "state: {‸a: integer}\nactions: {b: {do: a = 1}}\nruling: '`b.do: [a += a]`'",
            "z",
            "state: {z: integer}\nactions: {b: {do: z = 1}}\nruling: '`b.do: [z += z]`'",
        ),
        (
            "rules: {b: {given: {‸n: number}, is: n, ruling: 'Or `b: n * 2`, but no `n`.'}}",
            "k",
            "rules: {b: {given: {k: number}, is: k, ruling: 'Or `b: k * 2`, but no `n`.'}}",
        ),
        (
            "inputs: {s: {type: [‸dry, wet], default: wet, ruling: 'Or `s: {default: dry}`.'}}",
            "fair",
            "inputs: {s: {type: [fair, wet], default: wet, ruling: 'Or `s: {default: fair}`.'}}",
        ),
        (
            "units: {‸turn: 10 min}\ninputs: {t: turn}\nrules: {a: t + 2 turn}\n",
            "spell",
            "units: {spell: 10 min}\ninputs: {t: spell}\nrules: {a: t + 2 spell}\n",
        ),
    ],
)
def test_only_the_name_is_altered(tmp_path, before, new, after):
    editor = Editor(tmp_path)
    editor.save(editor.workspace.rename(*editor.type(f"name: mine\n{before}"), new))
    assert (tmp_path / "mine.yaml").read_bytes().decode() == f"name: mine\n{after}"


@pytest.mark.parametrize(
    ("text", "new", "reason"),
    [
        ("name: mine\nextends: tao/core\nrules: {a: ‸can_act}", "b", "a bundled ruleset"),
        (HOUSE + "rules: {a: flo‸or(1.5)}", "b", "`floor` is built in"),
        (HOUSE + "rules: {a: 1 f‸t}", "b", "`ft` is built in"),
        (HOUSE + "change: {endure.outcomes.fumble: roll < tar‸get}", "b", "built in"),
        (HOUSE + "text: a wo‸rd", "b", "no name here"),
        (HOUSE + "rules: {‸a: 1, b: nothing}", "c", "An error may hide"),
        (HOUSE + "rules: {‸a: 1}", "Felt", "will not do"),
        (HOUSE + "rules: {a: ‸felt}", "raining", "wet-moor.yaml"),
        (HOUSE + "rules:\n  a: sum(‸n + grit for n in [1])", "grit", "`grit`"),
        (HOUSE + "rules:\n  ‸a: 1\n  b: sum(n + a for n in [1])", "n", "`n`"),
        (HOUSE + "rules: {‸a: 1}", "if", "`if`"),
        (HOUSE + "rules: {‸a: 1}", "b: c", "`b: c`"),
        (HOUSE + "rules: {‸a: 1}", " ", "name"),
        (HOUSE + "rules: {a: 'folk.name is \"lowlander\" or folk is low‸lander'}", "b", "a text"),
    ],
)
def test_a_refusal_gives_its_reason(reader, text, new, reason):
    with pytest.raises(rulewright.RulewrightError, match=reason) as caught:
        reader.workspace.rename(*reader.type(text), new)
    assert caught.value.code == "cannot-rename"


def test_a_file_that_builds_on_it_must_be_readable(editor, folder):
    (folder / "half.yaml").write_text("name: half\nextends: ./moor.yaml\nrules:\n  a: [felt\n")
    with pytest.raises(rulewright.RulewrightError, match=r"half\.yaml"):
        editor.workspace.rename(*editor.point("moor.yaml", "  fe‸lt:"), "feels")
