"""A ruleset's names and text cannot become Python, terminal control codes or CI commands."""

import ast
import json
import re
from pathlib import Path
from xml.etree import ElementTree

import pytest

import rulewright
from rulewright.compiling import program

NASTY = "\x1b]0;owned\x07\x1b[2J\x9b1m\r::error::forged\n::add-mask::x ##[error]y \u202e\uffff</b>"
PYTHON = "'); __import__('os').system('x') # \"\"\" \\"


def ruleset(text, broken=False):
    """JSON is YAML, and can spell any character."""
    return json.dumps(
        {
            "name": text,
            "title": text,
            "text": text,
            "show": ["label", "kin"],
            "inputs": {
                "label": {"type": "text", "default": text, "text": text},
                "kin": {"type": "kins", "default": text},
            },
            "tables": {"kins": {"columns": {"n": "integer"}, "rows": {text: {"n": 1}}}},
            "rules": {"import": "kin.n", "__builtins__": {"is": "import + 1", "ruling": text}},
            "state": {"s": "integer", "t": "integer", "lambda": "text"},
            "tracks": {"class": {"levels": {"1": {"name": text, "text": text}}}},
            "triggers": {
                "exec": {"every": "1 h", "do": ["say label", "class = 1", "lambda = label"]},
                "def": {"every": "1 h", "do": text if broken else ["s += 2", "t = s * import"]},
            },
            "examples": {text: {"steps": {"pass": "1 h"}, "expect": {"label": "other"}}},
        }
    )


@pytest.fixture
def modules(monkeypatch):
    """All the code that is generated."""
    modules = []

    def spy(module, *arguments):
        modules.append(module)
        return compile(module, *arguments)

    monkeypatch.setattr(program, "compile", spy, raising=False)
    return modules


def names_in(modules):
    nodes = [node for module in modules for node in ast.walk(module)]
    return {getattr(node, key, None) for node in nodes for key in ("id", "attr", "name", "arg")}


def test_no_word_of_a_ruleset_is_a_name_in_the_generated_code(modules):
    game = rulewright.loads(ruleset(PYTHON)).start()
    game.join(PYTHON)
    game.advance("2 h")
    values = game[PYTHON].values
    assert (values["s"], values["t"], values["lambda"], values["__builtins__"]) == (4, 4, PYTHON, 2)
    names = names_in(modules)
    assert len(names) > 20
    assert not names & {"import", "__builtins__", "lambda", "class", "exec", "def", "label", "kin"}


def test_no_character_is_a_name_in_the_generated_code(modules):
    rules = """
    name: x
    state: {import: character, lambda: text, s: integer, b: {type: integer, shared: yes}}
    actions:
      exec: {given: {class: character}, do: [class.import = me, class.lambda = me.name]}
    triggers:
      def:
        shared: yes
        at: 1:00
        do: [{for: yield in party, do: [yield.exec(yield), yield.s += d2, b += 1]}]
    """
    names = [PYTHON, "__builtins__", "s[0]", "{0} {name} %s", "nobody", "None"]
    game = rulewright.loads(rules).start(seed=1)
    for name in names:
        game.join(name)
    assert game.odds("all(one.import is one for one in party)", within="1 h") == {True: 1}
    game.advance("1 h")
    game = rulewright.resumes(game.dumps(), game.rules)
    assert [(game[name]["import"], game[name]["lambda"]) for name in names] == [
        (name, name) for name in names
    ]
    assert not names_in(modules) & {*names, "import", "lambda", "exec", "class", "def", "yield"}


@pytest.mark.parametrize("broken", [False, True])
@pytest.mark.parametrize("text", [NASTY, "::error::forged", " ::stop-commands::x"])
def test_nothing_printed_can_be_obeyed(cli, folder, text, broken):
    Path("x.yaml").write_text(ruleset(text, broken))
    commands = [
        *(["run", "x.yaml", "--for", "1 h"], ["eval", "x.yaml", "label", "kin"]),
        *(["explain", "x.yaml", "import"], ["roll", "x.yaml", "label"], ["diff", "x.yaml"]),
        *(["describe", "x.yaml"], ["describe", "x.yaml", "kins"], ["check", "x.yaml"]),
        ["test", "x.yaml", "--coverage", "--junit", "out.xml"],
    ]
    printed = "".join(
        "".join(cli(*command, *flags)[1:]) for command in commands for flags in ([], ["--json"])
    )
    assert "error::forged" in printed or "stop-commands" in printed
    assert printed.replace("\n", "").isprintable()
    assert not re.search(r"^\s*::|##\[", printed, re.M)
    assert ElementTree.parse("out.xml").getroot().get("failures") == "1"


def test_json_gives_the_text_back_as_it_was(cli, folder):
    Path("x.yaml").write_text(ruleset(NASTY))
    assert cli("eval", "x.yaml", "label", "--json").json("eval")["values"]["label"] == NASTY


def test_an_annotation_is_one_line_whatever_it_quotes(cli, folder):
    Path("x.yaml").write_text(json.dumps({"name": "x", "inputs": {"a": NASTY + "%0A::error::x"}}))
    (line,) = cli("check", "x.yaml", "--format", "github").out.splitlines()
    assert line.isprintable()
    assert "%250A::error::x" in line
    assert "##[" not in line
