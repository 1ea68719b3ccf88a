"""Numbers and amounts that are given from outside, as text, JSON or Python values."""

import collections.abc
import fractions
import math
import re
from datetime import timedelta
from decimal import Decimal
from typing import Any

from rulewright.base.errors import GivenError, RulesError
from rulewright.base.names import may_suggest, name_key, suggest, tidy
from rulewright.base.offers import offer
from rulewright.base.text import Text
from rulewright.given.written import entries, misfit, place_of, short_text, text_of
from rulewright.loading.yaml.nodes import Mapping, Scalar
from rulewright.model import types
from rulewright.model.display import with_a_unit
from rulewright.model.model import Model
from rulewright.model.operation_parts import too_large
from rulewright.model.types import Type
from rulewright.syntax import tree
from rulewright.syntax.habits import invisible
from rulewright.syntax.literals import NumberReader
from rulewright.values.numbers import Exact, Fraction, exact, from_digits, ratio
from rulewright.values.quantity import Quantity
from rulewright.values.unit_table import SECOND, TIME
from rulewright.values.units import PLAIN, Unit

_MOVED = re.compile(r"[\w ]+[-+] ?\d")
_COUNTING = "zero one two three four five six seven eight nine ten eleven twelve"
_NUMBER_WORDS = {word: n for n, word in enumerate(_COUNTING.split())} | {"a": 1, "an": 1}
_NUMBERS = (int, float, Fraction, fractions.Fraction, Decimal)


class GivenNumbers:
    """Reads a number or an amount in the unit of a type."""

    def __init__(self, model: Model) -> None:
        self.model = model
        self.too_large = too_large(model.limits.digits)

    def _reader(self, text: Text) -> NumberReader:
        return NumberReader(text, self.model.units, self.model.limits)

    def without_unit(self, given: Scalar, kind: Type) -> Any:
        number = self._reader(given).whole_text() if isinstance(kind, types.Number) else None
        return number.value if number and number.unit is None else given

    def read(self, given: Any, kind: types.Number, name: str) -> Exact:
        if isinstance(given, Mapping | collections.abc.Mapping):
            number = self._json_quantity(given, kind, name)
        elif isinstance(given, Quantity):
            number = self._measured(given.value, given.unit, given, kind, name)
        elif isinstance(given, timedelta):
            seconds = ratio(given // timedelta(microseconds=1), 10**6)
            number = _converted(seconds, SECOND, given, kind, name)
        elif isinstance(given, str | Text):
            written = self.literal(given, kind, name)
            number = _converted(written.value, written.unit or PLAIN, given, kind, name)
        else:
            number = self._plain(given, kind, name)
        if abs(number.numerator) >= self.too_large or number.denominator >= self.too_large:
            raise self.model.limits._passed("digits", place_of(given))
        if kind.whole and number.denominator != 1:
            raise misfit(given, kind, name)
        return exact(number)

    def literal(self, given: str | Text, kind: types.Number, name: str) -> tree.Number:
        text = (
            Text.typed(short_text(given, self.model.limits), f"<{name}>")
            if isinstance(given, str)
            else given
        )
        try:
            written = self._reader(text).whole_text()
        except RulesError as error:
            raise GivenError._of(error.diagnostics) from None
        if written is None:
            example = f"5 {kind.unit.name}".strip()
            hint = f"Give a value such as `{example}`, not a formula."
            if invisible(text):
                hint = "It holds an invisible character. Type it afresh."
            elif digits := self._in_digits(text.text, kind):
                hint = offer("Write `{}`.", digits)
            elif kind.unit.dimension == TIME:
                hint = "Write a number in digits and its unit, as in `90 min` or `1 h 30 min`."
            elif name == "dice":
                hint = "Give the faces in square brackets, as in `[12, 7]`."
            elif _MOVED.match(text.text) and name_key(text.text).startswith(name_key(name)):
                hint = f"To move it, give `{name} +=` or `{name} -=` an amount."
            level = may_suggest() and self.model.level_hint(text.text)
            raise misfit(given, kind, name, level or hint)
        return written

    def _in_digits(self, text: str, kind: types.Number) -> str | None:
        """`6 hours` for `six hours`, if that would fit."""
        word, _, rest = text.strip().partition(" ")
        number, unit = _NUMBER_WORDS.get(word.lower()), self.model.units.parse(rest.strip())
        fits = unit.matches(kind.unit) if unit else not (rest or kind.unit.parts)
        return f"{number} {rest}".strip() if number is not None and fits else None

    def _plain(self, given: Any, kind: types.Number, name: str) -> Exact:
        """A Python or JSON number, or its digits. `0.1` means one tenth."""
        if isinstance(given, str | Text):
            written = self.literal(given, kind, name)
            if written.unit is None:
                return written.value
        if isinstance(given, bool) or not isinstance(given, _NUMBERS):
            raise misfit(given, kind, name)
        if isinstance(given, float | Decimal):
            if not math.isfinite(given) or abs(Decimal(str(given)).adjusted()) > 1000:
                raise misfit(given, kind, name)
            return from_digits(str(given))
        return given if type(given) is int else Fraction(given.numerator, given.denominator)

    def _json_quantity(self, given: Any, kind: types.Number, name: str) -> Exact:
        fields = {text_of(key): value for key, value in entries(given, "An amount")}
        amount = fields.get("exact") or fields.get("value")
        if amount is None or not set(fields) <= {"value", "unit", "exact"}:
            raise misfit(given, kind, name)
        return self._measured(amount, text_of(fields.get("unit", "")), given, kind, name)

    def _measured(
        self, amount: Any, spelling: str, given: Any, kind: types.Number, name: str
    ) -> Exact:
        same = spelling == kind.unit.name
        unit = (
            kind.unit
            if same
            else self.model.units.parse(tidy(short_text(spelling, self.model.limits)))
            if spelling
            else PLAIN
        )
        if unit is None:
            hint = suggest(spelling, self.model.units.spellings())
            raise GivenError("unknown-unit", f"`{spelling}` is not a unit.", place_of(given), hint)
        return _converted(self._plain(amount, kind, name), unit, given, kind, name)


def _converted(number: Exact, unit: Unit, given: Any, kind: types.Number, name: str) -> Exact:
    wanted = kind.unit
    if not wanted.is_reading:
        unit = unit.difference()
    if unit.matches(wanted):
        return unit.convert(number, wanted)
    if unit.parts:
        minutes = unit.name == "m" and wanted.dimension == TIME
        raise misfit(given, kind, name, "`m` is metres. Write `min`." if minutes else None)
    if number == 0 and not wanted.is_reading:
        return 0
    hint = with_a_unit(text_of(given).strip(), wanted)
    raise GivenError("missing-unit", f"The value for `{name}` needs a unit.", place_of(given), hint)
