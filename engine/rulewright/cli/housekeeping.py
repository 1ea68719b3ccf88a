"""The commands for writing house rules: `new`, `describe` and `diff`."""

import os
from itertools import groupby
from pathlib import Path
from typing import Annotated, Any

import typer

import rulewright
from rulewright.api.starter import starter
from rulewright.cli import options
from rulewright.cli.output import say, say_json, say_table, say_wrapped
from rulewright.loading.paths import for_system
from rulewright.loading.previous import PROSE, as_yaml
from rulewright.loading.shelf import is_yaml
from rulewright.values.names import counted

_SIGNS = {"change": "~", "replace": "~", "remove": "-", "add": "+", "define": "+"}
_COLOURS = {"~": "yellow", "-": "red", "+": "green"}
_HEADINGS = {"state": "State"}


def new(
    name: Annotated[str, typer.Argument(metavar="NAME")],
    extends: Annotated[
        list[str], typer.Option("--extends", metavar="RULES", help="What it alters. Repeatable.")
    ],
    house: options.House = None,
) -> None:
    """Write NAME.yaml: a house rule to start from, with suggestions that fit its base."""
    path = Path(name if is_yaml(name) else f"{name}.yaml")
    bases = [*extends, *(house or [])]
    named = [
        _from_folder(one, path.parent) if os.path.isfile(for_system(one)) else one for one in bases
    ]
    text = starter(path.stem, named, rulewright.load(*bases))
    try:
        with open(for_system(str(path)), "x", encoding="utf-8") as file:
            file.write(text)
    except (OSError, ValueError) as error:
        reason = "it exists already" if isinstance(error, FileExistsError) else error.args[-1]
        raise rulewright.GivenError(
            "cannot-write", f"`{path}` was not written: {reason}."
        ) from None
    say(f"Wrote {path}. Open it in any text editor, and then try `rulewright diff {path}`.")


def _from_folder(file: str, folder: Path) -> str:
    relative = Path(os.path.relpath(file, folder)).as_posix()
    return relative if relative.startswith("../") else f"./{relative}"


def describe(
    rules: options.RulesName,
    name: Annotated[str | None, typer.Argument(metavar="[NAME]")] = None,
    house: options.House = None,
    as_json: options.AsJson = False,
) -> None:
    """List the definitions, or show one with every path that a house rule can change."""
    described = rulewright.load(rules, *house or []).describe(name)
    if as_json:
        say_json(described)
    elif name is None:
        _say_overview(described)
        say(f"`rulewright describe {rules} NAME` shows one in full, with the paths to change.")
    else:
        _say_definition(described["definitions"][0])


def _typed(value: Any) -> str:
    return value if isinstance(value, str) else as_yaml(value)


def _say_overview(described: dict[str, Any]) -> None:
    for ruleset in described["rulesets"]:
        say(f"{ruleset['title'] or ruleset['name']} ({ruleset['file']})", bold=True)
    kinds = list(dict.fromkeys(one["kind"] for one in described["definitions"]))
    ordered = sorted(described["definitions"], key=lambda one: kinds.index(one["kind"]))
    for kind, definitions in groupby(ordered, lambda one: one["kind"]):
        say()
        say(_HEADINGS.get(kind, f"{kind.capitalize()}s"), bold=True)
        for one in definitions:
            kind_of = (
                f" ({one['type']})"
                if one["type"] and kind not in ("effect", "check", "track")
                else ""
            )
            say_wrapped(f"{_with_parameters(one)}{kind_of}{_gist(one)}", "  ", 6)
            if one["ruling"]:
                say_wrapped(one["ruling"], "      Ruling: ", 6, dim=True)
    say()


def _with_parameters(one: dict[str, Any]) -> str:
    names = [parameter["name"] for parameter in one.get("parameters", ())]
    return f"{one['name']}({', '.join(names)})" if names else str(one["name"])


def _levels(written: dict[str, Any]) -> list[tuple[str, Any]]:
    return [*written.get("levels", {}).items()]


def _gist(one: dict[str, Any]) -> str:
    written = one["written"]
    if one["kind"] in ("table", "track"):
        levels = [f"{key} {level.get('name', '')}".strip() for key, level in _levels(written)]
        names = levels or [row["name"] for row in one["rows"]]
        return f": {', '.join(names[:8])}" + (f" and {len(names) - 8} more" if names[8:] else "")
    keys = (
        "default",
        "start",
        "every",
        "after",
        "when",
        "while",
        "lasts",
        "roll",
        "check",
        "requires",
    )
    parts = [f"{key} {_typed(written[key])}" for key in keys if key in written]
    parts = [_typed(written["is"])] if "is" in written else parts
    return f": {', '.join(parts)}" if parts else ""


def _say_definition(one: dict[str, Any]) -> None:
    kind = one["kind"] + (f", {one['type']}" if one["type"] else "")
    say(f"{_with_parameters(one)} ({kind})  [{one['file']}:{one['line']}]", bold=True)
    for lead, text in (("", one["text"]), ("Ruling: ", one["ruling"])):
        if text:
            say_wrapped(text, lead, 0)
    say()
    say("Paths, as they stand:")
    for path in one["paths"]:
        if path["path"].removeprefix(f"{one['name']}.") not in PROSE:
            by = f"  # {path['file']}:{path['line']}" if path["altered_by"] else ""
            say(f"  {as_yaml(path['path'])}: {as_yaml(path['value'])}{by}")
    if one["optional"]:
        say_wrapped(", ".join(one["optional"]), "Keys that it leaves out: ", 2)


def diff(
    rules: options.RulesName, house: options.House = None, as_json: options.AsJson = False
) -> None:
    """Show what house rules alter, and which of the bases' examples now come out differently."""
    difference = rulewright.diff(rules, *house or [])
    if as_json:
        say_json(difference)
        return
    for change in difference["changes"]:
        sign = _SIGNS[change["verb"]]
        say(f"{sign} {change['path']}  [{change['file']}:{change['line']}]", fg=_COLOURS[sign])
        sides = {"before": change["before"], "after": change["after"]}
        if sign == "~":
            rows = [
                (side, _typed(value) if value is not None else "(left out)")
                for side, value in sides.items()
            ]
            say_table(rows, "    ")
        else:
            say_wrapped(_typed(sides["before" if sign == "-" else "after"]), "    ", 4)
    if not difference["changes"]:
        say("Nothing is altered.")
    say()
    examples = difference["examples"]
    verb = "comes" if len(examples) == 1 else "come"
    number = counted(len(examples), "example") if examples else "No examples"
    say(f"{number} of the bases now {verb} out differently{':' if examples else '.'}", bold=True)
    for example in examples:
        say(f"  {example['name']}  [{example['file']}:{example['line']}]")
        for message in [one["message"] for one in example["diagnostics"]] or ["It passes now."]:
            say_wrapped(message, "    ", 6)
