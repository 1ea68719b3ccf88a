"""Reads a sheet's numbers, whichever sign it uses for decimals."""

import math
import re
from collections.abc import Iterable
from contextlib import suppress
from decimal import Decimal
from typing import NamedTuple

from rulewright.base.errors import RulesError, RulewrightError
from rulewright.base.text import Text
from rulewright.sheets.grid import Cell
from rulewright.sheets.keys import plain
from rulewright.sheets.options import Job
from rulewright.syntax.literals import NumberReader
from rulewright.values.numbers import Exact
from rulewright.values.unit_table import UnitTable

_AMOUNT = re.compile(
    r"""(?P<sign>[-+]?)(?P<money>[$€£¥]?)\ ?
        (?P<figure>(?:\d+\ ?)?[¼-¾⅐-⅞] | (?:\d+\ )?\d+/\d+
                 | (?:[1-9]\d{0,2}(?:[ ']\d{3})+|\d*)(?:[.,]\d+)*(?<=\d)
                   (?P<exponent>e[-+]?\d{1,2})?)
        \ ?(?P<unit>%|[$€£¥]|(?:[^\W\d]|[°/])[^\d,;()]{0,30}(?:\^\d)?|)""",
    re.VERBOSE | re.I,
)
_EITHER = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
_SHAPES = {
    "point": re.compile(r"(?:\d*|[1-9]\d{0,2}(?:,\d{3})+)(?:\.\d+)?"),
    "comma": re.compile(r"(?:\d*|[1-9]\d{0,2}(?:\.\d{3})+)(?:,\d+)?"),
}


class Amount(NamedTuple):
    figure: str
    """As the language writes it."""
    value: Exact
    unit: str


def _match(cell: Cell) -> re.Match[str] | None:
    text = cell.text
    return _AMOUNT.fullmatch(plain(text)) if len(text) < 100 else None


def _digits(found: re.Match[str]) -> str:
    return re.sub("[ ']", "", found["figure"].removesuffix(found["exponent"] or ""))


def _signs(digits: str) -> list[str]:
    """The decimal signs under which this is a number."""
    return [sign for sign, shape in _SHAPES.items() if shape.fullmatch(digits)]


def is_amount(cell: Cell) -> bool:
    """Codes such as `007` and `1.2.3` are not."""
    found = _match(cell)
    if found is None or re.match(r"0\d", found["figure"]) or (found["money"] and found["unit"]):
        return False
    return not re.search("[.,]|/0+$", found["figure"]) or bool(_signs(_digits(found)))


def is_pair(cell: Cell) -> bool:
    """A bow's range of `80/320` is no fraction: that would be written `1/4`."""
    found = _match(cell)
    pair = re.fullmatch(r"(\d+)/(\d+)", found["figure"]) if found else None
    return bool(pair and math.gcd(int(pair[1]), int(pair[2])) > 1)


def unit_of(cell: Cell) -> str:
    found = _match(cell)
    unit = (found["money"] or found["unit"]).strip().removesuffix(".") if found else ""
    return {"$": "dollars", "in": "inch"}.get(unit, unit)


class Numbers:
    """The numbers of one table, which may show between them what a comma is."""

    def __init__(self, cells: Iterable[Cell], has_semicolons: bool, job: Job) -> None:
        self._job, self._has_semicolons = job, has_semicolons
        found = (_match(cell) for cell in cells if not cell.is_number and is_amount(cell))
        signs = (_signs(_digits(one)) for one in found if one)
        self._shown = {sign[0] for sign in signs if len(sign) == 1}
        self._units = UnitTable()

    def read(self, cell: Cell) -> Amount:
        """For a cell that `is_amount`."""
        found = _match(cell)
        assert found is not None
        figure = found["figure"]
        if signs := _signs(digits := _digits(found)):
            sign = "point" if cell.is_number else self._sign(cell, digits, signs)
            groups, point = (",", ".") if sign == "point" else (".", ",")
            plain = digits.replace(groups, "").replace(point, ".") + (found["exponent"] or "")
            figure = f"{Decimal(plain):f}"
            figure = figure.rstrip("0").rstrip(".") if "." in figure else figure
        figure = found["sign"] + figure
        number = None
        with suppress(RulewrightError):
            number = NumberReader(
                Text(figure, cell.span), self._units, self._job.limits
            ).whole_text()
        if number is None:
            raise RulesError("bad-number", f"`{cell.text}` cannot be read as a number.", cell.span)
        return Amount(figure, number.value, unit_of(cell))

    def _sign(self, cell: Cell, digits: str, signs: list[str]) -> str:
        given = self._job.options.decimal
        if given and given not in signs:
            message = f"`{cell.text}` is no number with a decimal {given}."
            raise RulesError("bad-number", message, cell.span, "Correct it, or `--decimal`.")
        if given or not _EITHER.fullmatch(digits):
            return given or signs[0]
        if "," in digits and self._has_semicolons and self._shown == {"comma"}:
            return "comma"
        looks_grouped = self._has_semicolons or digits.endswith("0")
        if "." in digits and (self._shown == {"point"} or not (self._shown or looks_grouped)):
            return "point"
        small, large = digits.replace(",", ".").rstrip("0").rstrip("."), re.sub("[.,]", "", digits)
        first, second = ("point", "comma") if "," in digits else ("comma", "point")
        hint = f"Use `--decimal {first}` for {large}, or `--decimal {second}` for {small}."
        raise RulesError(
            "ambiguous-cell", f"`{digits}` may be {large} or {small}.", cell.span, hint
        )
