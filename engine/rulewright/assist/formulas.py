"""Completion inside a formula, a step of one line, a loop, or the braces of a text."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from rulewright.api.rules import Rules
from rulewright.assist import options
from rulewright.assist.options import BEST, FITS, FUNCTION, KEYWORD, NEAR, OTHER, Typer, fits
from rulewright.assist.probing import Found, probe, scratch_context, type_of
from rulewright.assist.results import Completions, Option
from rulewright.base.names import name_key, tidy
from rulewright.base.spans import Source
from rulewright.checking.definitions.declarations import read_type
from rulewright.checking.formulas.names import in_formula
from rulewright.checking.formulas.scope import Scope
from rulewright.loading.yaml.nodes import Scalar
from rulewright.model.definitions import Action, Check, Named, Rule, Slot, Table, Trigger
from rulewright.model.functions import FUNCTIONS
from rulewright.model.items import holds_items
from rulewright.model.model import Model
from rulewright.model.types import (
    CHARACTER,
    FLAG,
    TEXT,
    UNKNOWN,
    ListOf,
    Number,
    RowOf,
    Type,
    type_name,
)
from rulewright.model.words import WORDS
from rulewright.syntax import tree
from rulewright.syntax.lexer import TERMINALS
from rulewright.syntax.prefixes import Prefix, Start, read_prefix

_WORD = re.compile(r"(?:[^\W\d]|°)[\w°]{0,200}\Z")
_REST_OF_WORD = re.compile(r"\A\w*")
_SIGNS = {"+=": "adds to it", "-=": "takes from it", "=": "sets it"}
_AS = re.compile(r"\bas\s+\Z", re.I)
_OPEN_BRACE = re.compile(r"(?<!\{)(?:\{\{)*\{([^{}]*)\Z")


def complete_formula(
    rules: Rules, text: str, offset: int | None = None, expected: str | None = None
) -> Completions:
    """For a formula by itself, as `evaluate` or `roll` takes it. The cursor is usually at its end.

    `expected` is a type as a ruleset writes it, such as `flag` or `h`.
    """
    context, offset = scratch_context(rules._checked), len(text) if offset is None else offset
    wanted = (
        read_type(context, Scalar(expected, Source("", expected).whole())) if expected else None
    )
    context.findings.raise_errors()
    completer = FormulaCompleter(Scope(context, ""), rolls_checks=wanted is None)
    typed, found = completer.complete(text[:offset], text[offset:], "_FORMULA", wanted)
    return Completions(offset - len(typed), typed, options.in_order(found))


@dataclass
class FormulaCompleter:
    scope: Scope
    typer: Typer = type_of
    rolls_checks: bool = False
    """Whether the whole formula may be a check."""

    @property
    def model(self) -> Model:
        return self.scope.context.model

    def complete(
        self, before: str, after: str, start: Start, wanted: Type | None
    ) -> tuple[str, list[Option]]:
        """The part of a word that is typed, and what may stand in its place."""
        if tidy(before).count('"') % 2:
            is_said = start == "_STEP" and re.search(r"\bsay\b", before, re.I)
            return self.in_text(before.rpartition('"')[2], after) if is_said else ("", [])
        word = _WORD.search(before)
        typed = word[0] if word else ""
        head, tail = before.removesuffix(typed), _REST_OF_WORD.sub("", after)
        return typed, [*self._options(head, tail, start, wanted)]

    def in_text(self, before: str, after: str) -> tuple[str, list[Option]]:
        if inside := _OPEN_BRACE.search(before):
            return self.complete(inside[1], after.partition("}")[0], "_FORMULA", None)
        return "", []

    def _options(self, head: str, tail: str, start: Start, wanted: Type | None) -> Iterator[Option]:
        scope = self.scope
        if conversion := _AS.search(head):
            # What is converted has the type of whatever it could be compared with.
            operand = re.search(r"[\w.]*\Z", head[: conversion.start()].rstrip())
            rest = head[: operand.start() if operand else 0]
            compared = f"{rest}({operand[0] if operand else ''} == "
            yield from options.units(
                self.model, probe(scope, compared, f"){tail}", start, None).wanted
            )
            return
        prefix = read_prefix(scope.context.parser, head, start)
        if prefix is None:
            yield from self._names(probe(scope, head, tail, start, wanted))
            return
        last = prefix.tokens[-1] if prefix.tokens else None
        if last and isinstance(last.value, tree.Number) and _takes_unit(prefix, last.value):
            kind = self._measured(head[: _number_start(prefix)], tail, start, wanted)
            yield from options.units(self.model, kind, BEST if kind else OTHER)
        elif (
            head.endswith("/")
            and prefix.tokens[1:]
            and getattr(prefix.tokens[-2].value, "unit", None)
        ):
            yield from options.units(self.model, None)
        is_new_name = last.type in ("LET", "_FOR") if last else start == "_LOOP"
        if prefix.accepts("NAME") and not is_new_name:
            found = probe(scope, head, tail, start, wanted)
            if last and last.type == "IN" and found.wanted is None:
                found.wanted = ListOf(None)
            yield from self._names(found)
            if prefix.accepts("LITERAL"):
                is_given = head.rstrip().endswith("=")
                rank = KEYWORD if found.wanted != FLAG else BEST if is_given else FITS
                yield from options.yes_or_no(rank)
            if prefix.accepts("PREVIOUS") and scope.before:
                is_used = any(token.type == "PREVIOUS" for token in prefix.tokens)
                is_misfit = wanted and found.wanted and not fits(wanted, found.wanted)
                rank = KEYWORD if is_used or is_misfit else BEST
                yield Option("previous", "keyword", "what stood here before", rank=rank)
            if self.rolls_checks and not prefix.tokens:
                yield from self._definitions(Check, OTHER)
        if prefix.accepts("CHANGE"):
            yield from (Option(sign, "keyword", does, suffix=" ") for sign, does in _SIGNS.items())
        keywords = (word for word, terminal in TERMINALS.items() if prefix.accepts(terminal))
        yield from options.words(
            keywords, "keyword", rank=KEYWORD if prefix.accepts("NAME") else NEAR
        )

    def _measured(self, head: str, tail: str, start: Start, wanted: Type | None) -> Type | None:
        """The type of a number after `head`. One that is added is like what it is added to."""
        if kind := probe(self.scope, head, tail, start, wanted).wanted:
            return kind
        if head.rstrip().endswith(("+", "-")):
            kind = probe(self.scope, f"{head.rstrip()[:-1]} == ", tail, start, wanted).wanted
        return Number(kind.unit.difference()) if isinstance(kind, Number) else None

    def _names(self, found: Found) -> Iterator[Option]:
        if found.owner is not None:
            yield from self._parts(found)
        elif found.use == "trigger":
            yield from self._definitions(Trigger, BEST)
        elif found.use == "step":
            yield from self._changed_or_run()
            # Only these have anything after a dot for a step to change.
            owners = {k: v for k, v in found.local.items() if _can_be_changed(v.type)}
            yield from self._locals(Found(owners))
            for named in self.model.names.values():
                if _can_be_changed(options.value_type(named, self.typer)) and not isinstance(
                    named, Table
                ):
                    yield options.definition(named, OTHER, self.typer)
        else:
            yield from self._locals(found)
            yield from options.members(found.wanted, in_formula)
            yield from self._parameters(found.callee)
            yield from self._values(found.wanted)
            for word in WORDS.values():
                yield options.definition(word, FITS if fits(word.type, found.wanted) else FUNCTION)
            if found.wanted == CHARACTER:
                yield options.NOBODY
            for name, function in FUNCTIONS.items():
                usage = " or ".join(f"{name}({form.usage})" for form in function.forms)
                yield Option(name, "function", usage, rank=FUNCTION)

    def _locals(self, found: Found) -> Iterator[Option]:
        for variable in reversed(found.local.values()):
            # A condition is mostly a comparison, which may start with any type.
            is_apt = found.wanted in (None, FLAG) or fits(variable.type, found.wanted)
            rank = BEST if is_apt else NEAR
            detail = "" if variable.type is UNKNOWN else type_name(variable.type)
            yield Option(in_formula(variable.name), "local", detail, rank=rank)

    def _values(self, wanted: Type | None) -> Iterator[Option]:
        for named in self.model.names.values():
            if isinstance(named, Trigger):
                yield options.definition(named, FUNCTION)
            elif named.kind == "rule" and named.name == self.scope.owner:
                continue  # a rule cannot read itself
            elif kind := options.value_type(named, self.typer):
                yield options.definition(named, FITS if fits(kind, wanted) else OTHER, self.typer)

    def _definitions(self, kind: type[Named], rank: int) -> Iterator[Option]:
        for named in self.model.names.values():
            if isinstance(named, kind):
                yield options.definition(named, rank)

    def _changed_or_run(self) -> Iterator[Option]:
        for named in self.model.names.values():
            if isinstance(named, Action) or (isinstance(named, Slot) and named.kind != "input"):
                yield options.definition(named, FITS)

    def _parameters(self, key: str | None) -> Iterator[Option]:
        callee = self.model.names.get(key or "")
        for parameter in callee.parameters if isinstance(callee, Rule | Check | Action) else ():
            detail = f"parameter: {type_name(parameter.type)}"
            yield Option(in_formula(parameter.name), "local", detail, suffix=" = ", rank=NEAR)

    def _parts(self, found: Found) -> Iterator[Option]:
        owner, is_step = found.owner, found.use == "step"
        if isinstance(owner, Table):
            yield from options.members(RowOf(owner), in_formula)
        elif isinstance(owner, Trigger):
            yield Option("count", "column", "how often it has fired")
            if owner.each and owner.each.interval:
                yield Option("left", "function", "left(item): the time that an item has left")
        elif isinstance(owner, RowOf):
            for option in options.columns(owner.table, found.wanted, in_formula):
                if not is_step or owner.table.columns[name_key(option.label.strip('"'))].is_state:
                    yield option
        elif owner == CHARACTER:
            yield from self._changed_or_run() if is_step else self._values(found.wanted)
        if (isinstance(owner, RowOf) or owner == CHARACTER) and not is_step:
            yield Option("name", "column", "text", rank=BEST if found.wanted == TEXT else NEAR)


def _takes_unit(prefix: Prefix, number: tree.Number) -> bool:
    is_bare = prefix.tokens[-1].type == "LITERAL" and not (number.unit or number.percent)
    return is_bare or prefix.accepts("UNIT")


def _number_start(prefix: Prefix) -> int:
    """Of the last number or dice."""
    tokens = prefix.tokens
    at = max(n for n, token in enumerate(tokens) if token.type in ("LITERAL", "DIE", "OF_DIE"))
    return tokens[at - (tokens[at].type == "OF_DIE")].span.start


def _can_be_changed(kind: Type | None) -> bool:
    return kind is not None and (kind == CHARACTER or holds_items(kind))
