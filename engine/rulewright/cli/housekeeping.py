"""The commands for writing house rules: `new`, `describe` and `diff`."""

import os
from itertools import groupby
from pathlib import Path
from typing import Any

import click

import rulewright
from rulewright.api.descriptions import is_prose, summary_of
from rulewright.api.starter import in_shell, starter
from rulewright.base.filenames import for_system
from rulewright.base.names import counted, name_key
from rulewright.cli import options
from rulewright.cli.options import Words
from rulewright.cli.output import say, say_json, say_table, say_wrapped
from rulewright.edits import as_yaml
from rulewright.loading.resolver import SUFFIXES, is_yaml
from rulewright.loading.shapes import JOINED

_SIGNS = {"change": "~", "replace": "~", "remove": "-", "add": "+", "define": "+"}
_COLOURS = {"~": "yellow", "-": "red", "+": "green"}
_HEADINGS = {"state": "State"}
_MOST_ROWS = 8


@click.command()
@click.argument("name")
@click.option("--extends", multiple=True, metavar="RULES", help="What it alters. Repeatable.")
@options.house
def new(name: str, extends: Words, house: Words) -> None:
    """Write NAME.yaml, a house rule to start from."""
    if not (extends or house):
        hint = "For rules that extend nothing, start from docs/own-system.md."
        raise click.UsageError(f"Say what it alters, as in `--extends foe/exposure`. {hint}")
    path = Path(name if is_yaml(name) else f"{name}.yaml")
    if path.name.strip().lower() in SUFFIXES:
        raise click.BadParameter("Give the house rule a name.", param_hint="NAME")
    bases = list(dict.fromkeys([*extends, *house]))
    base = rulewright.load(*bases)
    text = starter(str(path), [_as_base(one, path.parent) for one in bases], base)
    try:
        with open(for_system(str(path)), "x", encoding="utf-8", errors="replace") as file:
            file.write(text)
    except (OSError, ValueError) as error:
        reason = "it exists already" if isinstance(error, FileExistsError) else error.args[-1]
        raise rulewright.GivenError(
            "cannot-write", f"`{path}` was not written: {reason}."
        ) from None
    command = f"rulewright diff {in_shell(str(path))}"
    say(f"Wrote {path}. Open it in any text editor, and then try `{command}`.")


def _as_base(rules: str, folder: Path) -> str:
    """How `extends` names these rules from a file in that folder."""
    if not os.path.isfile(for_system(rules)):
        return rules
    if not is_yaml(rules):
        message = f"A house rule can extend only a `.yaml` file, and `{rules}` is not one."
        raise rulewright.GivenError("no-file", message, None, "Rename it.")
    # Resolved, since `..` leads out of where a linked folder really is.
    file = Path(rules).parent.resolve() / Path(rules).name
    try:
        relative = Path(os.path.relpath(file, folder.resolve())).as_posix()
    except ValueError:  # on another drive
        return file.as_posix()
    return relative if relative.startswith("../") else f"./{relative}"


@click.command()
@options.rules
@click.argument("name", required=False)
@options.house
@options.as_json
def describe(rules: str, name: str | None, house: Words, as_json: bool) -> None:
    """List the definitions, or one with its paths to change."""
    described = rulewright.load(rules, *house).describe(name)
    if as_json:
        say_json(described)
    elif name is None:
        _say_overview(described)
        command = " --house ".join(map(in_shell, [rules, *house]))
        say(f"`rulewright describe {command} NAME` shows one in full, with the paths to change.")
    elif described["definitions"]:
        _say_definition(described["definitions"][0])
    else:
        say(f"{name_key(name)}: {as_yaml(described[name_key(name)])}")


def _typed(value: Any) -> str:
    return value if isinstance(value, str) else as_yaml(value)


def _say_overview(described: dict[str, Any]) -> None:
    for ruleset in described["rulesets"]:
        say(f"{ruleset['title'] or ruleset['name']} ({ruleset['file']})", bold=True)
        if ruleset["ruling"]:
            say_wrapped(ruleset["ruling"], "  Ruling: ", 2, dim=True)
    for key in JOINED:
        if described[key]:
            say_wrapped(as_yaml(described[key]), f"{key}: ", 2)
    kinds = list(dict.fromkeys(one["kind"] for one in described["definitions"]))
    ordered = sorted(described["definitions"], key=lambda one: kinds.index(one["kind"]))
    for kind, definitions in groupby(ordered, lambda one: one["kind"]):
        say()
        say(_HEADINGS.get(kind, f"{kind.capitalize()}s"), bold=True)
        for one in definitions:
            is_typed = one["type"] and kind not in ("effect", "check", "track")
            kind_of = f" ({one['type']})" if is_typed else ""
            say_wrapped(f"{_with_parameters(one)}{kind_of}{_gist(one)}", "  ", 6)
            if one["ruling"]:
                say_wrapped(one["ruling"], "      Ruling: ", 6, dim=True)
    say()


def _with_parameters(one: dict[str, Any]) -> str:
    names = [parameter["name"] for parameter in one.get("parameters", ())]
    return f"{one['name']}({', '.join(names)})" if names else str(one["name"])


def _gist(one: dict[str, Any]) -> str:
    written = one["written"]
    if one["kind"] in ("table", "track"):
        levels = written.get("levels", {}).items()
        names = [f"{key} {level.get('name', '')}".strip() for key, level in levels]
        names += (row["name"] for row in one.get("rows", ()))
        more = f" and {len(names) - _MOST_ROWS} more" if names[_MOST_ROWS:] else ""
        return f": {', '.join(names[:_MOST_ROWS])}{more}"
    parts = [f"{key} {_typed(value)}" for key, value in summary_of(one).items()]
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
        if not is_prose(one, path["path"]):
            by = f"  # {path['file']}:{path['line']}" if path["altered_by"] else ""
            say(f"  {as_yaml(path['path'])}: {as_yaml(path['value'])}{by}")
    if one["optional"]:
        say_wrapped(", ".join(one["optional"]), "Keys that it leaves out: ", 2)


@click.command()
@options.rules
@options.house
@options.as_json
def diff(rules: str, house: Words, as_json: bool) -> None:
    """Show what house rules alter, in rules and in examples."""
    difference = rulewright.diff(rules, *house)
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
