"""Finds the code of every error and warning that the engine can give, by reading its source."""

import ast
import builtins
import re
from collections.abc import Iterator
from dataclasses import fields
from functools import cache
from pathlib import Path
from typing import NamedTuple

import rulewright

ENGINE = Path(rulewright.__file__).parent
REPORTERS = ("error", "warn", "fault", "Diagnostic")
CODE = re.compile(r"[a-z]+(?:-[a-z0-9]+)*")


class Use(NamedTuple):
    place: str
    is_warning: bool


def _called(call: ast.Call) -> str:
    return getattr(call.func, "id", None) or getattr(call.func, "attr", "")


def _strings(node: ast.expr) -> Iterator[str]:
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        yield node.value
    elif isinstance(node, ast.IfExp):
        yield from (*_strings(node.body), *_strings(node.orelse))


def _holding_codes(node: ast.AST) -> Iterator[ast.expr]:
    """A reporter's first argument, and whatever is passed or stored under the name `code`."""
    if isinstance(node, ast.Call):
        name = _called(node)
        if name in REPORTERS or (name.endswith("Error") and not hasattr(builtins, name)):
            yield from node.args[:1]
            yield from (one.value for one in node.keywords if one.arg == "code")
        elif name == "refusal":
            yield from node.args[1:2]
    elif isinstance(node, ast.Assign):
        for target in node.targets:
            pairs = [(target, node.value)]
            if isinstance(target, ast.Tuple) and isinstance(node.value, ast.Tuple):
                pairs = list(zip(target.elts, node.value.elts, strict=False))
            yield from (value for name, value in pairs if getattr(name, "id", "") == "code")


def codes_in(source: str, file: str) -> dict[str, Use]:
    return {
        code: Use(f"{file}:{value.lineno}", isinstance(node, ast.Call) and _called(node) == "warn")
        for node in ast.walk(ast.parse(source))
        for value in _holding_codes(node)
        for code in _strings(value)
        if CODE.fullmatch(code)
    }


@cache
def all_codes() -> dict[str, Use]:
    found = {
        "limit-" + limit.name.replace("_", "-"): Use("values/limits.py", False)
        for limit in fields(rulewright.Limits)
    }
    for file in sorted(ENGINE.rglob("*.py")):
        found |= codes_in(file.read_text("utf-8"), file.relative_to(ENGINE).as_posix())
    return found
