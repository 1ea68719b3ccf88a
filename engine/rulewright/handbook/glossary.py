"""What the names of one set of rules stand for, from `Rules.describe()`."""

import re
from contextlib import suppress
from typing import Any, TypeAlias

import rulewright
from rulewright.base.names import name_key
from rulewright.base.text import Text
from rulewright.handbook.amounts import from_json, own_unit, unit_called
from rulewright.handbook.page import Bit, term
from rulewright.syntax import tree
from rulewright.syntax.parser import Parser
from rulewright.values.numbers import Exact, Fraction, exact, show_number
from rulewright.values.unit_table import UnitSystem, UnitTable
from rulewright.values.units import PLAIN, Unit

Data: TypeAlias = dict[str, Any]
Kind: TypeAlias = Data
"""A `field` of describe.schema.json. It is empty where the type is not known."""

FLAG: Kind = {"kind": "flag"}
TIME: Kind = {"kind": "quantity", "unit": "s"}


def by_key(written: Any) -> Data:
    return {name_key(name): value for name, value in (written or {}).items()}


def listed(written: Any) -> list[Any]:
    return written if isinstance(written, list) else [] if written is None else [written]


def with_previous(formula: str, before: str) -> str:
    """`describe` leaves the word in where it stands for a default."""
    return f"({before})".join(re.split(r"(?<![\w.])previous(?!\w)", formula, flags=re.I))


def innermost(kind: Kind) -> Kind:
    return innermost(kind["item"]) if "item" in kind else kind


class Glossary:
    def __init__(self, rules: rulewright.Rules, system: UnitSystem | None) -> None:
        self.rules, self.system = rules, system
        self.described = rules.describe()
        self.units = UnitTable()
        self.definitions: dict[str, Data] = {}
        self.words: set[str] = set()
        """The key of every row and choice."""
        for one in self.described["definitions"]:
            if one["kind"] == "unit":
                for spelling in (one["name"], *listed(one["written"].get("aliases"))):
                    self.units.add(spelling, own_unit(one["name"]))
                continue
            self.definitions[name_key(one["name"])] = one
            typed = (*one.get("parameters", ()), *one.get("columns", ()), *one.get("keys", ()))
            for kind in (self.kind_of(one), *(part["field"] for part in typed)):
                self.words.update(map(name_key, innermost(kind).get("options", ())))
        self._parser = Parser(self.units, rules.limits)
        self._fixed: dict[str, Any] = {}

    @property
    def capitals(self) -> set[str]:
        """The short words that the author's texts have in capitals, and never otherwise."""
        described = (*self.described["rulesets"], *self.described["definitions"])
        texts = [re.sub(r"`.*?`", "", one["text"] or "") for one in described]
        units = [one["name"] for one in described if one.get("kind") == "unit"]
        found = set(re.findall(r"\b[^\W\d_]{2,4}\b", " ".join(texts + units)))
        return {one for one in found if one.isupper() and not {one.lower(), one.title()} & found}

    def parse(self, text: str, *, step: bool = False) -> tree.Node | None:
        """None where the filling in of `previous` has made it deeper than the parser allows."""
        with suppress(rulewright.RulewrightError):
            return (self._parser.step if step else self._parser.formula)(Text.typed(text, ""))
        return None

    def template(self, text: str) -> list[str | tree.Node]:
        return self._parser.template(Text.typed(text, ""))

    def name(self, text: str) -> Bit:
        found = self.definitions.get(name_key(text))
        return term(found["name"], name_key(text)) if found else term(text)

    def kind_of(self, definition: Data) -> Kind:
        """What its name gives in a formula, or what calling it gives."""
        if definition["kind"] == "effect":
            return FLAG
        if definition["kind"] != "table":
            return definition.get("field") or definition.get("gives") or {}
        if "type" in definition["written"]:
            return dict(definition["columns"][0]["field"])
        row: Kind = {"kind": "row", "table": definition["name"]}
        if definition["keys"]:
            return row
        return {
            "kind": "list",
            "item": row | {"options": [one["name"] for one in definition["rows"]]},
        }

    def kind(self, name: str) -> Kind:
        found = self.definitions.get(name_key(name))
        return self.kind_of(found) if found else {}

    def column(self, row: Kind, name: str) -> Kind:
        columns = self.definitions[name_key(row["table"])]["columns"] if "table" in row else ()
        return next(
            (one["field"] for one in columns if name_key(one["name"]) == name_key(name)), {}
        )

    def unit(self, kind: Kind) -> Unit | None:
        return unit_called(kind["unit"], self.units) if "unit" in kind else None

    def fixed(self, key: str) -> bool | tuple[Exact, Unit] | None:
        """The value of a rule that never varies, if it is a flag or a short number."""
        if key not in self._fixed:
            self._fixed[key] = None
            if self.definitions.get(key, {}).get("fixed"):
                # One that divides by zero keeps its formula, and has no value to show.
                with suppress(rulewright.RulewrightError):
                    self._fixed[key] = self._writable(self.rules.evaluate(key))
        return self._fixed[key]  # type: ignore[no-any-return]

    def _writable(self, value: Any) -> Any:
        if isinstance(value, bool):
            return value
        if isinstance(value, rulewright.Quantity):
            found = from_json(rulewright.to_json(value), self.units)
            return None if str(value).startswith("about") else found
        if hasattr(value, "denominator"):
            number = exact(Fraction(value))
            return None if show_number(number).startswith("about") else (number, PLAIN)
        return None
