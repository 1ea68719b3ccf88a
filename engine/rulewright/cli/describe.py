"""The `describe` command."""

from collections import defaultdict

import click

import rulewright
from rulewright.api.descriptions import Data, is_prose, summary_of
from rulewright.api.starter import in_shell
from rulewright.api.text import JOINED, Units, as_typed, name_key
from rulewright.cli import options
from rulewright.cli.options import Words
from rulewright.cli.output import say, say_json, say_wrapped
from rulewright.edits import as_yaml

_MOST_ROWS = 8


@click.command("describe")
@options.rules
@click.argument("name", required=False)
@options.house
@options.units
@options.as_json
def command(rules: str, name: str | None, house: Words, units: Units, as_json: bool) -> None:
    """List the definitions, or one with its paths to change."""
    described: Data = {**rulewright.load(rules, *house).describe(name, units=units)}
    if as_json:
        say_json(described)
    elif name is None:
        _say_overview(described)
        sources = " --house ".join(map(in_shell, [rules, *house]))
        say(f"`rulewright describe {sources} NAME` shows one in full, with the paths to change.")
    elif described["definitions"]:
        _say_definition(described["definitions"][0])
    else:
        say(f"{name_key(name)}: {as_yaml(described[name_key(name)])}")


def _say_overview(described: Data) -> None:
    for ruleset in described["rulesets"]:
        say(f"{ruleset['title'] or ruleset['name']} ({ruleset['file']})", bold=True)
        if ruleset["ruling"]:
            say_wrapped(ruleset["ruling"], "  Ruling: ", 2, dim=True)
    for key in JOINED:
        if described[key]:
            say_wrapped(as_yaml(described[key]), f"{key}: ", 2)
    by_kind = defaultdict(list)
    for definition in described["definitions"]:
        by_kind[definition["kind"]].append(definition)
    for kind, definitions in by_kind.items():
        say()
        say("State" if kind == "state" else f"{kind.capitalize()}s", bold=True)
        for definition in definitions:
            is_typed = definition["type"] and kind not in ("effect", "check", "track")
            notes = [definition["type"]] * bool(is_typed) + _notes(definition)
            kind_of = f" ({', '.join(notes)})" if notes else ""
            say_wrapped(f"{_with_parameters(definition)}{kind_of}{_gist(definition)}", "  ", 6)
            if definition["ruling"]:
                say_wrapped(definition["ruling"], "      Ruling: ", 6, dim=True)
    say()


def _notes(definition: Data) -> list[str]:
    # Only for what says so itself, since every fixed rule is the same for everybody too.
    notes = ["shared"] if definition["shared"] and "shared" in definition["written"] else []
    notes += ["hidden"] * definition.get("hidden", False)
    if die := definition.get("die"):
        notes.append(f"rolled by {die}" + ", a d6 for each digit" * definition["by_digits"])
    if state := [column["name"] for column in definition.get("columns", ()) if column["state"]]:
        notes.append(f"each item has its own {' and '.join(state)}")
    return notes


def _with_parameters(definition: Data) -> str:
    names = [
        parameter["name"] + (f" from {as_typed(parameter['from'])}" if parameter["from"] else "")
        for parameter in definition.get("parameters", ())
    ]
    return f"{definition['name']}({', '.join(names)})" if names else str(definition["name"])


def _gist(definition: Data) -> str:
    written = definition["written"]
    if definition["kind"] in ("table", "track"):
        levels = written.get("levels", {}).items()
        names = [f"{key} {level.get('name', '')}".strip() for key, level in levels]
        is_listed = definition.get("die") and "roll" not in written
        for row in definition.get("rows", ()):
            names.append(" ".join([row["name"], *(row["cells"].values() if is_listed else ())]))
        more = f" and {len(names) - _MOST_ROWS} more" if names[_MOST_ROWS:] else ""
        between = "; " if any("," in name for name in names) else ", "
        return f": {between.join(names[:_MOST_ROWS])}{more}"
    parts = [f"{key} {as_typed(value)}" for key, value in summary_of(definition).items()]
    parts = [as_typed(written["is"])] if "is" in written else parts
    return f": {', '.join(parts)}" if parts else ""


def _say_definition(definition: Data) -> None:
    kind = ", ".join(filter(None, (definition["kind"], definition["type"], *_notes(definition))))
    place = f"{definition['file']}:{definition['line']}"
    say(f"{_with_parameters(definition)} ({kind})  [{place}]", bold=True)
    for lead, text in (("", definition["text"]), ("Ruling: ", definition["ruling"])):
        if text:
            say_wrapped(text, lead, 0)
    say()
    say("Paths, as they stand:")
    for path in definition["paths"]:
        if not is_prose(definition, path["path"]):
            by = f"  # {path['file']}:{path['line']}" if path["altered_by"] else ""
            say(f"  {as_yaml(path['path'])}: {as_yaml(path['value'])}{by}")
    if definition["optional"]:
        say_wrapped(", ".join(definition["optional"]), "Keys that it leaves out: ", 2)
