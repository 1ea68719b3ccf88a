"""Writes a first house rule, whose suggestions are real places in its base."""

import os
import re
from collections import defaultdict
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
from rulewright.loading.yaml.emitter import as_yaml

Kinds = dict[str, list[Data]]
"""The described definitions of each kind."""

_AMOUNT = re.compile(r"[-+]?[\d./]+(?: [^\s\d]+)?")


def starter(file: str, extends: list[str], base: Rules) -> str:
    """Remarks start with `##`, so that taking one `#` off any line below the first is safe."""
    described: Data = {**base.describe()}
    # Those of the last ruleset first, since that is the one that was asked for.
    kinds: Kinds = defaultdict(list)
    for definition in sorted(
        described["definitions"], key=lambda data: data["ruleset"] != base.name
    ):
        kinds[definition["kind"]].append(definition)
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
            "Alter what exists. `previous` is what stood there before.", "change", _changes(kinds)
        ),
        _block("Add a row, a level or an outcome.", "add", _additions(kinds)),
        _block("Drop a rule altogether.", "remove", _removals(kinds, described)),
        _effect(kinds),
        _example(base, kinds),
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


def _is_amount(value: Any) -> bool:
    return isinstance(value, str) and _AMOUNT.fullmatch(value) is not None


def _first_repeating(kinds: Kinds) -> Data | None:
    return next((trigger for trigger in kinds["trigger"] if "every" in trigger["written"]), None)


def _changes(kinds: Kinds) -> Iterator[str]:
    if trigger := _first_repeating(kinds):
        yield f"{as_yaml(trigger['name'] + '.every')}: previous * 2  # half as often"
    cells = (
        path
        for table in kinds["table"]
        for path in table["paths"]
        if ".rows." in path["path"] and _is_amount(path["value"])
    )
    rules = (
        {"path": rule["name"], "value": rule["formula"]}
        for rule in kinds["rule"]
        if _is_amount(rule["formula"])
    )
    for found in filter(None, (next(cells, None), next(rules, None))):
        yield f"{as_yaml(found['path'])}: {as_yaml(found['value'])}  # as it is now"


def _additions(kinds: Kinds) -> Iterator[str]:
    keyed = " ".join(str(table["written"].get("key")) for table in kinds["table"])
    for table in kinds["table"]:
        if (
            table["rows"]
            and not {"key", "roll"} & set(table["written"])
            and table["name"] not in keyed
        ):
            row = table["rows"][0]
            name = _unused("my own", [other["name"] for other in table["rows"]])
            yield f"{as_yaml(table['name'] + '.rows.' + name)}: {as_yaml({'like': row['name']})}"
            return


def _removals(kinds: Kinds, described: Data) -> Iterator[str]:
    """The last trigger that nothing else names, and that no other suggestion alters."""
    written = [definition["written"] for definition in described["definitions"]]
    everything = name_key(str(written + described["show"]))
    for trigger in reversed(kinds["trigger"]):
        if trigger is not _first_repeating(kinds) and name_key(trigger["name"]) not in everything:
            yield f"- {as_yaml(trigger['name'])}"
            return


def _unused(name: str, taken: list[str]) -> str:
    keys = set(map(name_key, taken))
    while name_key(name) in keys:
        name += "_again"
    return name


def _effect(kinds: Kinds) -> list[str]:
    names = [definition["name"] for group in kinds.values() for definition in group]
    switch, effect = _unused("on_holy_ground", names), _unused("blessed", names)
    targets = [data for data in kinds["input"] if data["type"] in ("integer", "number")]
    bonus = [f"#    add: {as_yaml({targets[0]['name']: '+1'})}"] if targets else []
    return [
        "## Define something new, as any ruleset does.",
        "#inputs:",
        f"#  {switch}: {{type: flag, default: no}}",
        "#effects:",
        f"#  {effect}:",
        f"#    when: {switch}",
        "#    text: Something watches over them.",
        *bonus,
    ]


def _example(base: Rules, kinds: Kinds) -> list[str]:
    expected = next(_expectations(base, kinds), None)
    if expected is None:
        return []
    defaults = [(data["name"], data["written"].get("default")) for data in kinds["input"]]
    given = [pair for pair in defaults if _is_amount(pair[1])][:1]
    return [
        "## Each example gives a character some values, and says what must follow.",
        "examples:",
        "  an ordinary day:",
        f"    given: {as_yaml(dict(given))}",
        f"    expect: {as_yaml(expected)}",
    ]


def _expectations(base: Rules, kinds: Kinds) -> Iterator[Data]:
    """Flags first, since they outlast a change of figures. None owes anything to a trigger."""
    values = kinds["rule"] + kinds["input"] + kinds["state"]
    names = [
        data["name"] for kind in ("flag", "integer") for data in values if data["type"] == kind
    ]
    with suppress(RulewrightError):
        game = base.start()
        game.join("A", dice=[])
        for name in names:
            formula = in_formula(name)
            with suppress(RulewrightError):
                if (value := game["A"][name]) == base.evaluate(formula):
                    yield {formula: to_text(value)}
