"""Builds Python syntax trees from templates of our own.

A word in capitals is a hole, and is filled with a node. A ruleset's text never reaches a template:
its names become numbered identifiers, and its literals become constants.
"""

import ast
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

Holes = dict[str, Any]
_PLACE: dict[str, Any] = {"lineno": 1, "col_offset": 0}
_LOAD, _STORE = ast.Load(), ast.Store()

_COMPARISONS: dict[str, ast.cmpop] = {
    **{"<": ast.Lt(), "<=": ast.LtE(), ">": ast.Gt(), ">=": ast.GtE()},
    **{"==": ast.Eq(), "!=": ast.NotEq()},
}


def name(identifier: str) -> ast.Name:
    return ast.Name(identifier, _LOAD, **_PLACE)


def literal(value: int | str | None) -> ast.expr:
    return ast.Constant(value, **_PLACE)


def call(function: ast.expr, *arguments: ast.expr) -> ast.expr:
    return ast.Call(function, list(arguments), [], **_PLACE)


def items(values: Sequence[ast.expr]) -> ast.expr:
    return ast.Tuple(list(values), _LOAD, **_PLACE)


def comparison(operators: Sequence[str], values: Sequence[ast.expr]) -> ast.expr:
    return ast.Compare(
        values[0], [_COMPARISONS[sign] for sign in operators], [*values[1:]], **_PLACE
    )


def every(tests: Sequence[ast.expr]) -> ast.expr:
    return _joined(ast.And(), tests, True)


def some(tests: Sequence[ast.expr]) -> ast.expr:
    return _joined(ast.Or(), tests, False)


def _joined(operator: ast.boolop, tests: Sequence[ast.expr], if_none: bool) -> ast.expr:
    if len(tests) < 2:
        return tests[0] if tests else literal(if_none)
    return ast.BoolOp(operator, list(tests), **_PLACE)


def choice(test: ast.expr, then: ast.expr, otherwise: ast.expr) -> ast.expr:
    return ast.IfExp(test, then, otherwise, **_PLACE)


def assign(target: ast.expr, value: ast.expr) -> list[ast.stmt]:
    return block("NAME = VALUE", NAME=target, VALUE=value)


def returning(value: ast.expr) -> list[ast.stmt]:
    return [ast.Return(value, **_PLACE)]


def when(
    test: ast.expr, then: Sequence[ast.stmt], otherwise: Sequence[ast.stmt] = ()
) -> list[ast.stmt]:
    return [ast.If(test, [*then] or block("pass"), [*otherwise], **_PLACE)]


def function(identifier: str, parameters: Sequence[ast.Name], body: list[ast.stmt]) -> ast.stmt:
    """Every function takes the character's frame, `s`, first."""
    definition = block("def f(): BODY", BODY=body or block("pass"))[0]
    assert isinstance(definition, ast.FunctionDef)
    arguments = [ast.arg(argument.id, **_PLACE) for argument in (name("s"), *parameters)]
    definition.name = identifier
    definition.args = ast.arguments([], arguments, None, [], [], None, [])
    return definition


def formula(template: str, **holes: Any) -> ast.expr:
    """A hole takes a node or a whole number. Among arguments it may take a list of nodes."""
    return _template(template, "eval")(holes)  # type: ignore[no-any-return]


def block(template: str, **holes: Any) -> list[ast.stmt]:
    """As `formula`. A hole on a line of its own takes a list of statements."""
    return _template(template, "exec")(holes)  # type: ignore[no-any-return]


@cache
def _template(text: str, mode: str) -> Callable[[Holes], Any]:
    parsed: Any = ast.parse(text.strip(), mode=mode).body  # type: ignore[attr-defined]
    return _filler(parsed) or (lambda _: list(parsed) if mode == "exec" else parsed)


def _filler(node: Any) -> Callable[[Holes], Any] | None:
    """What builds this part of a template. None where it has no hole, and so can be shared."""
    if isinstance(node, ast.Expr) and isinstance(node.value, ast.Name):
        node = node.value
    if isinstance(node, ast.Name) and node.id.isupper():
        return _hole(node)
    if isinstance(node, list):
        parts = [(_filler(part), part) for part in node]
        return (
            (lambda holes: _spliced(parts, holes)) if any(filler for filler, _ in parts) else None
        )
    if not isinstance(node, ast.AST):
        return None
    kind, fields = type(node), vars(node)
    fillers = [(key, filler) for key, part in fields.items() if (filler := _filler(part))]
    if not fillers:
        return None
    return lambda holes: kind(**fields | {key: filler(holes) for key, filler in fillers})


def _hole(node: ast.Name) -> Callable[[Holes], Any]:
    key = node.id
    if isinstance(node.ctx, ast.Store):
        return lambda holes: ast.Name(holes[key].id, _STORE, **_PLACE)
    return lambda holes: literal(holes[key]) if isinstance(holes[key], int) else holes[key]


def _spliced(parts: list[tuple[Callable[[Holes], Any] | None, Any]], holes: Holes) -> list[Any]:
    built: list[Any] = []
    for filler, part in parts:
        filled = filler(holes) if filler else part
        built += filled if isinstance(filled, list) else [filled]
    return built
