"""Each file in mistakes/ has one mistake, and stands beside all that `check` says about it.

To add one, run `rulewright check NAME.yaml > NAME.txt` in that folder, and read the result as a
GM would: is the right place underlined, and does it say what to type? test_hints.py then types it.
"""

import re

import pytest

import rulewright
from tests.support.error_codes import all_codes
from tests.support.paths import MISTAKES

NAMES = sorted(file.stem for file in MISTAKES.glob("*.yaml"))
JARGON = re.compile(
    r"\b(?:token|scalar|mapping|node|schema|enum|properties|array|object|string|None|True|False"
    r"|Traceback|\w+Error|(?!YAML|UTF)[A-Z_]{3,})\b"
)


def said_of(name):
    return (MISTAKES / f"{name}.txt").read_text("utf-8")


@pytest.mark.parametrize("name", NAMES)
def test_a_mistake_draws_its_one_message(name, cli, monkeypatch):
    monkeypatch.chdir(MISTAKES)
    status, out, err = cli("check", f"{name}.yaml")
    assert out + err == said_of(name)
    is_warning = name.startswith("warning-")
    assert status == (0 if is_warning else 1)
    assert out.endswith(" 0 errors, 1 warning.\n" if is_warning else " 1 error, 0 warnings.\n")


def test_every_message_underlines_a_place_and_is_in_plain_words():
    for name in NAMES:
        lines = said_of(name).splitlines()
        assert re.fullmatch(r" +\| +\^+", lines[2]), name
        words = " ".join(line.partition(": ")[2] for line in lines if " | " not in line)
        assert not JARGON.findall(re.sub(r"`[^`]*`", "", words)), name


def test_every_warning_has_a_file():
    shown = {code for name in NAMES for code in re.findall(r"warning: .*\[(.*)\]", said_of(name))}
    # `check` gives none of an import's warnings, which tests/sheets holds.
    uses = (pair for pair in all_codes().items() if not pair[1].place.startswith("sheets/"))
    wanted = {code for code, use in uses if use.is_warning}
    assert shown == wanted, "Add tests/mistakes/warning-CODE.yaml and .txt for a new warning."


def test_no_message_has_lost_its_file():
    assert sorted(file.stem for file in MISTAKES.glob("*.txt")) == NAMES


def test_the_bases_have_no_mistake_of_their_own():
    assert rulewright.check(MISTAKES / "sound").diagnostics == []


def test_a_file_that_yaml_cannot_read_keeps_the_faults_above():
    text = "name: x\ntitle:\nrules: {a: 1, a: 2}\ntext: Warning: thin ice\n"
    found = rulewright.check(rulewright.RulesText(text)).diagnostics
    assert [one.code for one in found] == ["empty-value", "repeated-key", "yaml-quote"]


@pytest.mark.parametrize(
    "text",
    [
        "state:\n  hp:\n    type: integer\n  rate: number\n  start: flag",
        "rules:\n  a:\n    is: 1\n  type: 2\n  state:\n    is: 3",
        "inputs: {x: integer, over: integer, times: integer}\nrules: {a: x * over - times}",
    ],
)
def test_what_only_looks_like_a_mistake_passes(text):
    assert not rulewright.loads(f"name: x\n{text}").warnings


@pytest.mark.parametrize(
    ("condition", "warned"),
    [
        ("not running and t > 0", False),
        ("t > 0", False),
        ("0 < t", False),
        ("not running and t > 1 h", False),
        ("running and t > 1 h", True),
        ("not running or t > 1 h", True),
    ],
)
def test_a_clock_is_late_only_where_the_other_sign_would_help(condition, warned):
    rules = rulewright.loads(f"""
name: x
inputs: {{running: flag}}
state: {{t: {{type: h, rate: 1, while: running}}}}
triggers: {{rested: {{after: 8 h, while: {condition}, do: t = 0}}}}""")
    assert [one.code for one in rules.warnings] == ["late-clock"] * warned


@pytest.mark.parametrize(
    ("formula", "shown"),
    [
        ("[0] + [1 ft]", "0 ft, 1 ft"),
        ("[1 ft] + [0]", "1 ft, 0 ft"),
        ("[0, 0] + [] + [1 ft]", "0 ft, 0 ft, 1 ft"),
        ("if yes then [0] else [1 ft]", "0 ft"),
        ("[0] + [1.5]", "0, 1.5"),
    ],
)
def test_a_list_of_zeros_fits_any_unit(formula, shown):
    assert rulewright.to_text(rulewright.loads("name: x").evaluate(formula)) == shown


@pytest.mark.parametrize("formula", ["[0, 1] + [1 ft]", "[0] + [1 °C]", "[0 lb] + [1 ft]"])
def test_no_other_list_does(formula):
    with pytest.raises(rulewright.RulesError):
        rulewright.loads("name: x").evaluate(formula)


def test_previous_in_a_text_cell_is_the_text_that_stood_there():
    rules = rulewright.loads(
        "name: a\ninputs: {n: {type: integer, default: 3}}\n"
        "tables: {met: {key: integer, type: text, rows: {1: 'a pack of {n} wolves'}}}",
        "name: b\nextends: a\nchange: {met.rows.1: '{previous}, starving'}",
        "name: c\nextends: b\nchange: {met.rows.1: 'at dusk, {previous}'}",
    )
    assert rules.evaluate("met(1)") == "at dusk, a pack of 3 wolves, starving"
