"""Works out a column's name, type and unit from its header and its cells."""

import re
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any, NamedTuple

from rulewright.base.errors import RulesError, RulewrightError
from rulewright.base.names import counted, name_key, tidy
from rulewright.loading.house.previous import as_data
from rulewright.loading.yaml.reader import yaml_value
from rulewright.sheets.grid import Cell, Formula
from rulewright.sheets.keys import as_dice
from rulewright.sheets.names import is_free_for_table
from rulewright.sheets.numbers import Numbers, is_amount, is_pair, unit_of
from rulewright.sheets.options import Job
from rulewright.sheets.texts import Texts
from rulewright.values.unit_table import UnitTable

_NOTE = re.compile(r"(.*?) ?(?:\((.+)\)|\[(.+)\]|(?:,| in) (\S+))", re.S)
_DECLARED = re.compile(r"text|flag|integer|number|(?:one|list|row) of .+", re.S)
_NO_UNITS = "avg average max approx each total optional mod bonus no x st nd rd th of d".split()  # noqa: SIM905
_PRICES = ("cost", "price", "worth")
_TICKS = ("y", "✓", "✔", "☑", "✅")
_FLAGS = {
    **dict.fromkeys(("yes", "true", "x", *_TICKS), "yes"),
    **dict.fromkeys(("no", "false", "n", "✗", "✘", "☐", "❌"), "no"),
}
_BUILT_IN = UnitTable()


class Header(NamedTuple):
    whole: str
    name: str
    note: str
    """What stands in brackets after the name, which may be a unit or a type."""


def read_header(text: str) -> Header:
    found = (
        _NOTE.fullmatch(text.replace("（", "(").replace("）", ")")) if len(text) < 2000 else None
    )
    if not found or (found[4] and not _BUILT_IN.parse(tidy(found[4]).removesuffix("."))):
        return Header(text, text, "")
    note = (found[2] or found[3] or found[4]).strip().removesuffix(".").removeprefix("in ")
    note = note.lower() if _DECLARED.fullmatch(note.lower()) and " " not in note else note
    return Header(text, found[1], {"$": "dollars", "in": "inch"}.get(note, note))


def is_blank(cell: Cell) -> bool:
    """Books print a dash where a number or a flag has nothing."""
    return tidy(cell.text) in ("", "-", "--")


def formula_of(cell: Cell, job: Job) -> str | None:
    if len(cell.parts) == 1 and isinstance(cell.parts[0], Formula):
        return cell.parts[0].text
    return as_dice(cell.text) if job.options.roll_dice else None


def with_unit(figure: str, unit: str) -> str:
    return figure + unit if unit in ("", "%") else f"{figure} {unit}"


def read_flag(cell: Cell) -> str:
    if (flag := _FLAGS.get(cell.text.lower())) is None:
        raise RulesError("bad-value", f"`{cell.text}` is neither yes nor no.", cell.span)
    return flag


def refuse_crosses(cells: list[Cell]) -> None:
    """An `x` means yes, but beside a tick it may mean no."""
    marks = {cell.text.lower(): cell for cell in reversed(cells)}
    if "x" in marks and (other := next((mark for mark in _TICKS if mark in marks), None)):
        message = f"Beside `{other}`, `x` may mean yes or no."
        hint = "Write `yes` and `no` in this column."
        raise RulesError("ambiguous-cell", message, marks["x"].span, hint)


def read_list(cell: Cell, job: Job) -> Any:
    text = cell.text if cell.text.startswith("[") else f"[{cell.text}]"
    try:
        return as_data(yaml_value(text, "", job.limits), {})
    except RulewrightError:
        hint = "Put commas between the items, and quotes around one that holds a comma."
        raise RulesError("bad-value", "This cannot be read as a list.", cell.span, hint) from None


@dataclass
class Column:
    heading: str
    """What its name is made of."""
    type: Any
    values: list[Any]
    """None where the cell is left to the default."""
    default: Any = None


@dataclass
class Columns:
    """Reads the columns of one table."""

    job: Job
    numbers: Numbers
    texts: Texts
    named_tables: Collection[str]
    units: dict[str, str]
    """The ruleset's own units so far, by their keys."""

    def read(self, head: Cell, cells: list[Cell], *, is_alone: bool) -> Column:
        """`is_alone` says that the cells are whole results, such as "2 wolves"."""
        header = read_header(head.text)
        used = [cell for cell in cells if not is_blank(cell)]
        if _DECLARED.fullmatch(header.note):
            return self._declared(head, header, cells)
        flags = {cell.text.lower() for cell in used}
        are_letters = {"x", "y"} <= flags
        if flags and flags <= _FLAGS.keys() and not (is_alone or are_letters):
            return self._flags(header.whole, cells)
        amounts = [cell for cell in used if is_amount(cell) or formula_of(cell, self.job)]
        is_complete = (
            used and len(amounts) == len(used) and not (is_alone and len(used) < len(cells))
        )
        if is_complete and (pair := next(filter(is_pair, used), None)):
            self._as_text(pair, f"`{pair.text}` may be two numbers", header, "number")
        elif is_complete and (column := self._amounts(header, cells, used, is_alone)):
            return column
        is_mostly = len(used) > len(amounts) >= len(used) / 2 and any(map(self._is_figure, amounts))
        if is_mostly and not is_alone and (len(amounts) > 1 or self._unit(header.note, most=0)):
            odd = next(cell for cell in used if not (is_amount(cell) or formula_of(cell, self.job)))
            self._as_text(odd, f"`{odd.text}` is no number", header)
        return Column(header.whole, "text", [*map(self.texts.template, cells)])

    def _is_figure(self, cell: Cell) -> bool:
        return not (unit := unit_of(cell)) or bool(self._unit(unit, most=3))

    def _as_text(self, cell: Cell, reason: str, header: Header, kind: str = "text") -> None:
        hint = f"Correct the cell, or head the column `{header.name} ({kind})` if that is meant."
        message = f"{reason}, so all of `{header.whole}` is read as text."
        self.job.findings.warn("guessed", message, cell.span, hint)

    def _declared(self, head: Cell, header: Header, cells: list[Cell]) -> Column:
        kind, name = header.note, header.name
        table = re.sub(r"^(?:list of )?row of ", "", kind)
        if table != kind and name_key(table) not in self.named_tables:
            message = f"`{name}` holds rows of `{table}`, which is not here, so it is read as text."
            hint = f"Import `{table}` with it, or bring it back to its rules with `--into`."
            self.job.findings.warn("guessed", message, head.span, hint)
            kind = "list of text" if kind.startswith("list") else "text"
        if kind == "text":
            return Column(name, kind, [*map(self.texts.template, cells)])
        if kind == "flag":
            return self._flags(name, cells)
        if kind in ("integer", "number"):
            return self._with_default(Column(name, kind, [*map(self._number, cells)]), cells)
        if kind.startswith("list of "):
            values = [formula_of(cell, self.job) or read_list(cell, self.job) for cell in cells]
            return Column(name, kind.replace("row of ", ""), values)
        words = read_list(head.saying(kind[7:]), self.job) if kind.startswith("one") else table
        return Column(name, words, [cell.text or None for cell in cells])

    def _flags(self, name: str, cells: list[Cell]) -> Column:
        refuse_crosses(cells)
        values = [
            None if is_blank(cell) else formula_of(cell, self.job) or read_flag(cell)
            for cell in cells
        ]
        return Column(name, "flag", values, "no" if None in values else None)

    def _unit(self, text: str, most: int = 20) -> str | None:
        """The usual spelling of a unit. A short word may be one of the game's own."""
        if known := _BUILT_IN.parse(tidy(text)):
            return known.name
        key = name_key(text)
        is_word = text.isalpha() and len(key) <= most and key not in _NO_UNITS
        is_unit = (is_word and is_free_for_table(key)) or key in ("€", "£", "¥", "dollars")
        return self.units.get(key, text) if is_unit else None

    def _amounts(
        self, header: Header, cells: list[Cell], used: list[Cell], is_alone: bool
    ) -> Column | None:
        figures = [cell for cell in used if not formula_of(cell, self.job)]
        stated = "%" if header.note == "%" else self._unit(header.note)
        # "5 gp" is an amount, and "2 wolves" is not, unless the header speaks of money.
        most = 20 if stated or header.name.lower() in _PRICES else 0 if is_alone else 3
        written = ((cell, unit_of(cell)) for cell in figures)
        units = {cell: own if own in ("", "%") else self._unit(own, most) for cell, own in written}
        if None in units.values() or (is_alone and not stated and len({*units.values()}) > 1):
            return None
        counts = Counter(name_key(unit) for unit in units.values() if unit)
        usual = counts.most_common(1)[0][0] if counts else ""
        unit = stated or next(
            (unit for unit in units.values() if unit and name_key(unit) == usual), ""
        )
        for cell, own in units.items():
            if own and not _converts(own, unit):
                self._as_text(cell, f"`{cell.text}` cannot be measured in `{unit}`", header)
                return None
            if not own and unit and not stated and re.search("[1-9]", cell.text):
                self._as_text(cell, f"`{cell.text}` has no unit, and other cells have", header)
                return None
        values = [self._number(cell, unit) for cell in cells]
        if unit and unit != "%" and not _BUILT_IN.parse(unit):
            self.units.setdefault(name_key(unit), unit)
        is_whole = not unit and not any(re.search("[./¼-¾⅐-⅞]", value or "") for value in values)
        kind = unit if unit not in ("", "%") else "integer" if is_whole else "number"
        return self._with_default(
            Column(header.name if stated else header.whole, kind, values), cells
        )

    def _number(self, cell: Cell, unit: str = "") -> str | None:
        """Bare where it is in the column's unit."""
        if is_blank(cell):
            return None
        if formula := formula_of(cell, self.job):
            return with_unit(f"({formula}) * 1", unit) if unit and as_dice(formula) else formula
        with self.job.findings.collecting():
            if not is_amount(cell):
                raise RulesError("bad-number", f"`{cell.text}` is not a number.", cell.span)
            figure, _, own = self.numbers.read(cell)
            if "%" in (own, unit):
                return f"{figure}%"
            own = self._unit(own) or own
            return f"{figure} {own}" if own and name_key(own) != name_key(unit) else figure
        return "0"

    def _with_default(self, column: Column, cells: list[Cell]) -> Column:
        if blanks := [cell for cell in cells if is_blank(cell)]:
            empty = counted(len(blanks), "empty cell")
            message = f"`{column.heading}` has {empty}. An empty cell counts as 0."
            self.job.findings.warn("guessed", message, blanks[0].span, "Fill in any that is not.")
            column.default = "0"
        return column


def _converts(unit: str, wanted: str) -> bool:
    first, second = _BUILT_IN.parse(unit), _BUILT_IN.parse(wanted)
    return first.matches(second) if first and second else name_key(unit) == name_key(wanted)
