"""Writes a first house rule, whose suggestions are real places in its base."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from importlib.resources import files
from pathlib import Path
from typing import Any

from rulewright.api.descriptions import Data
from rulewright.api.rules import Rules
from rulewright.api.values import to_text
from rulewright.base.errors import RulewrightError
from rulewright.base.names import name_key, printable
from rulewright.checking.formulas.names import in_formula
from rulewright.loading.house.previous import as_yaml

_AMOUNT = re.compile(r"[-+]?[\d./]+(?: [^\s\d]+)?")


def starter(file: str, extends: list[str], base: Rules) -> str:
    """Remarks start with `##`, so that taking one `#` off any line below the first is safe."""
    described = base.describe()
    # Those of the last ruleset first, since that is the one that was asked for.
    definitions = sorted(described["definitions"], key=lambda one: one["ruleset"] != base.name)
    name, typed = Path(file).stem, in_shell(file)
    blocks = [
        [
            f"# yaml-language-server: $schema={_schema(Path(file))}",
            f"name: {as_yaml(name)}",
            f"extends: {as_yaml(extends[0] if len(extends) == 1 else extends)}",
            "text: Say here what this house rule is for.",
        ],
        [
            "## To try a block below, take away the single # at the start of each of its lines.",
            f"##   rulewright diff {typed}       shows what you have altered",
            f"##   rulewright test {typed}       runs your examples",
            f"##   rulewright describe {typed}   lists everything else that you can alter",
        ],
        _block(
            "Alter what exists. `previous` is what stood there before.",
            "change",
            _changes(definitions),
        ),
        _block("Add a row, a level or an outcome.", "add", _additions(definitions)),
        _block("Drop a rule altogether.", "remove", _removals(definitions, described)),
        *_effect(definitions),
        _example(base, definitions),
    ]
    return "\n\n".join("\n".join(block) for block in blocks if block) + "\n"


def _schema(file: Path) -> str:
    """A repository's own copy, which everybody who works there has, or else the installed one."""
    name = "schemas/ruleset.schema.json"
    for steps, folder in enumerate(file.absolute().parents):
        if os.path.isfile(folder / name):
            return ("../" * steps or "./") + name
    return Path(str(files("rulewright.schemas").joinpath("ruleset.schema.json"))).as_uri()


def in_shell(word: str) -> str:
    """Double quotes, which every system's terminal takes."""
    return word if re.fullmatch(r"[\w./:\\-]+", word) else f'"{printable(word)}"'


def _block(comment: str, key: str, lines: Iterator[str]) -> list[str]:
    found = [f"#  {line}" for line in lines]
    return [f"## {comment}", f"#{key}:", *found] if found else []


def _of(definitions: list[Data], kind: str) -> list[Data]:
    return [one for one in definitions if one["kind"] == kind]


def _is_amount(value: Any) -> bool:
    return isinstance(value, str) and _AMOUNT.fullmatch(value) is not None


def _changes(definitions: list[Data]) -> Iterator[str]:
    for trigger in [one for one in _of(definitions, "trigger") if "every" in one["written"]][:1]:
        yield f"{as_yaml(trigger['name'] + '.every')}: previous * 2  # half as often"
    cells = (
        path
        for table in _of(definitions, "table")
        for path in table["paths"]
        if ".rows." in path["path"] and _is_amount(path["value"])
    )
    rules = (
        {"path": one["name"], "value": one["formula"]}
        for one in _of(definitions, "rule")
        if _is_amount(one["formula"])
    )
    for found in filter(None, (next(cells, None), next(rules, None))):
        yield f"{as_yaml(found['path'])}: {as_yaml(found['value'])}  # as it is now"


def _additions(definitions: list[Data]) -> Iterator[str]:
    keyed = " ".join(str(one["written"].get("key")) for one in _of(definitions, "table"))
    for table in _of(definitions, "table"):
        if (
            table["rows"]
            and not {"key", "roll"} & set(table["written"])
            and table["name"] not in keyed
        ):
            row = table["rows"][0]
            name = _unused("my own", [one["name"] for one in table["rows"]])
            yield f"{as_yaml(table['name'] + '.rows.' + name)}: {as_yaml({'like': row['name']})}"
            return


def _removals(definitions: list[Data], described: Data) -> Iterator[str]:
    """The last trigger that nothing else names, and that no other suggestion alters."""
    triggers = _of(definitions, "trigger")
    changed = next((one for one in triggers if "every" in one["written"]), None)
    everything = name_key(str([one["written"] for one in definitions] + described["show"]))
    free = [
        one for one in triggers if one is not changed and name_key(one["name"]) not in everything
    ]
    if free:
        yield f"- {as_yaml(free[-1]['name'])}"


def _unused(name: str, taken: list[str]) -> str:
    keys = set(map(name_key, taken))
    return next(
        one for n in range(len(keys) + 1) if name_key(one := name + "_again" * n) not in keys
    )


def _effect(definitions: list[Data]) -> list[list[str]]:
    names = [one["name"] for one in definitions]
    switch, effect = _unused("on_holy_ground", names), _unused("blessed", names)
    targets = [one for one in _of(definitions, "input") if one["type"] in ("integer", "number")]
    bonus = [f"#    add: {as_yaml({targets[0]['name']: '+1'})}"] if targets else []
    return [
        [
            "## Define something new, as any ruleset does.",
            "#inputs:",
            f"#  {switch}: {{type: flag, default: no}}",
            "#effects:",
            f"#  {effect}:",
            f"#    when: {switch}",
            "#    text: Something watches over them.",
            *bonus,
        ]
    ]


def _example(base: Rules, definitions: list[Data]) -> list[str]:
    expected = next(_expectations(base, definitions), None)
    if expected is None:
        return []
    defaults = [(one["name"], one["written"].get("default")) for one in _of(definitions, "input")]
    given = [pair for pair in defaults if _is_amount(pair[1])][:1]
    return [
        "## Each example gives a character some values, and says what must follow.",
        "examples:",
        "  an ordinary day:",
        f"    given: {as_yaml(dict(given))}",
        f"    expect: {as_yaml(expected)}",
    ]


def _expectations(base: Rules, definitions: list[Data]) -> Iterator[Data]:
    """Flags first, since they outlast a change of figures. None owes anything to a trigger."""
    values = _of(definitions, "rule") + _of(definitions, "input") + _of(definitions, "state")
    with suppress(RulewrightError):
        game = base.start()
        game.join("A", dice=[])
        for one in [one for kind in ("flag", "integer") for one in values if one["type"] == kind]:
            formula = in_formula(one["name"])
            with suppress(RulewrightError):
                if (value := game["A"][one["name"]]) == base.evaluate(formula):
                    yield {formula: to_text(value)}
