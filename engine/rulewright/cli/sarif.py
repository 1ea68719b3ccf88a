"""Findings as SARIF 2.1.0, with all that GitHub's code scanning requires."""

import re
from collections.abc import Mapping, Sequence
from importlib.resources import files
from pathlib import Path
from typing import Any
from urllib.parse import quote

import rulewright
from rulewright import Diagnostic
from rulewright.cli.reports import with_hint

_REGION = {
    "startLine": "line",
    "startColumn": "column",
    "endLine": "end_line",
    "endColumn": "end_column",
}
_ROW = re.compile(r"^\| `([a-z0-9-]+)` \| (.+?) \| (.+) \|$", re.MULTILINE)
_LINK = re.compile(r"\[([^]]+)\]\(([\w-]+\.md)[^)]*\)")


def sarif(diagnostics: list[Diagnostic], arguments: Sequence[str]) -> dict[str, Any]:
    """`arguments` are the paths that were given to be checked."""
    codes = list(dict.fromkeys(diagnostic.code for diagnostic in diagnostics))
    results = []
    for diagnostic in diagnostics:
        data = diagnostic.to_json()
        related = [
            {"id": number, "message": _message(note["message"]), **_location(note)}
            for number, note in enumerate(data["related"])
        ]
        place = data if diagnostic.file else _top_of_argument(diagnostic, arguments)
        results.append(
            {
                "ruleId": diagnostic.code,
                "ruleIndex": codes.index(diagnostic.code),
                "level": diagnostic.severity,
                "message": _message(with_hint(diagnostic)),
                "locations": [_location(place)],
                "relatedLocations": related,
            }
        )
    driver = {"name": "rulewright", "version": rulewright.__version__, "rules": _rules(codes)}
    return {
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [
            {"tool": {"driver": driver}, "columnKind": "unicodeCodePoints", "results": results}
        ],
    }


def _rules(codes: list[str]) -> list[dict[str, Any]]:
    page = files("rulewright.docs").joinpath("errors.md").read_text("utf-8")
    rows = {code: words for code, *words in _ROW.findall(_LINK.sub(r"\1 (docs/\2)", page))}
    rules = []
    for code in codes:
        meaning, remedy = map(_message, rows[code])
        rules.append(
            {"id": code, "shortDescription": meaning, "fullDescription": meaning, "help": remedy}
        )
    return rules


def _top_of_argument(diagnostic: Diagnostic, arguments: Sequence[str]) -> dict[str, Any]:
    """GitHub refuses a whole upload for one result with no place, such as a missing file."""
    named = (argument for argument in arguments if f"`{argument}`" in diagnostic.message)
    return {"file": next(named, "."), **dict.fromkeys(_REGION.values(), 1)}


def _location(place: Mapping[str, Any]) -> dict[str, Any]:
    path = Path(place["file"])
    uri = path.as_uri() if path.is_absolute() else quote(path.as_posix(), errors="surrogateescape")
    region = {name: place[key] for name, key in _REGION.items()}
    return {"physicalLocation": {"artifactLocation": {"uri": uri}, "region": region}}


def _message(text: str) -> dict[str, str]:
    """In SARIF, braces make a placeholder and square brackets can make a link."""
    return {"text": text.replace("{", "{{").replace("}", "}}").replace("](", "] (")}
