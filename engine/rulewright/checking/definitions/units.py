"""A ruleset's own units."""

import re
from dataclasses import replace

from rulewright.base.errors import RulesError
from rulewright.base.names import name_key, tidy
from rulewright.checking import work
from rulewright.checking.context import Context
from rulewright.checking.formulas.arithmetic import refuse_large_unit
from rulewright.checking.ordering import needed_first
from rulewright.loading.book import Definition
from rulewright.loading.yaml.nodes import Scalar, listed, long_form, scalar
from rulewright.model.operation_parts import Site
from rulewright.model.types import Number
from rulewright.syntax.lexer import KEYWORDS, is_dice, is_name
from rulewright.values.numbers import exact
from rulewright.values.units import Unit

_UNIT_WORDS = re.compile(r"[^\W\d][^/·^]*")


def define_units(context: Context) -> None:
    """Each after those that it is measured in, wherever they stand."""
    units, findings = context.book.units, context.findings
    keys = {name.key: key for key, unit in units.items() for name in _spellings(unit)}
    sound: set[str] = set()

    def needs(key: str) -> list[str]:
        size = long_form(units[key].body, "is").text("is") or ""
        words = map(name_key, _UNIT_WORDS.findall(tidy(size)))
        return [keys[word] for word in words if word in keys]

    def refuse(loop: list[str]) -> None:
        name = units[loop[-1]].name
        context.work.spend(len(loop), name.span, work.LOOPS)
        findings.error("loop", f"The unit `{name.text}` is measured in itself.", name.span)

    for key in needed_first(units, needs, refuse):
        with findings.collecting():
            if sound.issuperset(needs(key)):
                _define(context, units[key])
                sound.add(key)


def _spellings(unit: Definition) -> list[Scalar]:
    aliases = listed(long_form(unit.body, "is").get("aliases"))
    return [unit.name, *(alias for alias in aliases if isinstance(alias, Scalar))]


def _define(context: Context, definition: Definition) -> None:
    table, name = context.model.units, definition.name
    written = scalar(long_form(definition.body, "is")["is"])
    if written.key == "base":
        unit = Unit.simple(name.text, 1, ((f"in {name.key}", 1),))
    else:
        size = context.parser.reader(written).whole_text()
        if size is None or size.unit is None or size.value <= 0:
            message = "A unit is an amount of another, such as `12 s`, or `base` for a new kind."
            raise RulesError("bad-value", message, written.span)
        measure = size.unit.difference()
        refuse_large_unit(measure.bits, written.span)
        context.symbols.formulas[written], context.symbols.types[size] = size, Number(measure)
        scale = Site(context.model.limits, written.span).fit(exact(size.value * measure.size))
        unit = Unit.simple(name.text, scale, measure.dimension)
        if len(measure.parts) > 1:  # so that knots times hours is a length with a name
            unit = replace(unit, parts=measure.parts)
    plurals = (
        spelling.text
        for spelling in _spellings(definition)
        if spelling.key in (f"{name.key}s", f"{name.key}es")
    )
    unit = replace(unit, plural=next(plurals, None))
    for spelling in _spellings(definition):
        key = spelling.key
        if (other := table.get(key)) and other is not unit:
            message = f"`{spelling.text}` is a unit already ({other.name})."
            raise RulesError("defined-twice", message, spelling.span, "Choose another name.")
        spelled = is_name(key) or (len(key) == 1 and not key.isascii() and key.isprintable())
        if key in KEYWORDS or key in ("d", "base", "flag", "integer", "number", "text"):
            spelled = False
        if not spelled or is_dice(key) or re.search(r"_(\d|$)|^_", key):
            message = f"`{spelling.text}` cannot be the name of a unit."
            raise RulesError("bad-name", message, spelling.span, "Use a word of your game's own.")
        table.add(key, unit)
        context.symbols.names[spelling] = unit
    context.symbols.units[unit] = name.span
