"""Holds a value against what an `expect` says that it must be."""

from typing import Any

from rulewright.base.diagnostics import Diagnostic
from rulewright.model.commands import Expectation
from rulewright.model.display import with_state
from rulewright.model.items import holds_items, is_as_expected
from rulewright.model.types import Number
from rulewright.values.numbers import decimal, exact, nearest_whole, ratio


def unmet(expectation: Expectation, value: Any, who: str | None) -> Diagnostic | None:
    kind, about, hint = expectation.formula.type, expectation.about, None
    found, wanted = with_state(value, kind), with_state(expectation.value, kind)
    if about is None:
        if (
            is_as_expected(value, expectation.value)
            if holds_items(kind)
            else value == expectation.value
        ):
            return None
        if isinstance(kind, Number) and found.startswith("about"):
            hint = f"It is exactly {exact(value)}. To compare at the digits written, use `about`."
    else:
        assert isinstance(kind, Number)
        unit = about.unit or kind.unit
        unit = unit if kind.unit.is_reading else unit.difference()
        number = kind.unit.convert(value, unit)
        if nearest_whole(ratio(number, about.precision)) * about.precision == about.value:
            return None
        places = len(str(about.precision.denominator)) + 1
        found, wanted = f"{decimal(number, places)} {unit.name}".strip(), f"about {about.text}"
    whose = f" for {who}" if who else ""
    message = f"Expected `{expectation.written}`{whose} to be {wanted}, and it is {found}."
    return Diagnostic("not-as-expected", message, expectation.span, hint)
