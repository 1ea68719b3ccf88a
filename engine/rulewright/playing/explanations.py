"""The tree that explains a value, as text and as JSON."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, cast

from rulewright.base.names import printable
from rulewright.base.spans import Span
from rulewright.model.display import to_json, to_python, with_state
from rulewright.model.types import Type
from rulewright.values.quantity import Value
from rulewright.values.unit_table import UnitSystem, UnitTable

if TYPE_CHECKING:
    from rulewright.base.json_types import ExplanationJson

_MODES = {"multiply": "× ", "at_least": "at least ", "at_most": "at most ", "set": "set to "}


@dataclass(eq=False)
class Explanation:
    """A value, where it is written, and the parts that it comes from."""

    name: str
    kind: str
    """formula, input, state, track, rule, effect, level, cell, item, bound or previous."""
    _value: Any
    _type: Type
    _units: UnitTable = field(repr=False)
    _span: Span | None = None
    formula: str | None = None
    note: str | None = None
    mode: str | None = None
    """How an effect or a level changes the value: add, multiply, at_least, at_most or set."""
    parts: list["Explanation"] = field(default_factory=list)
    _amount: Span | None = None
    who: str | None = None
    """The character that the value is read through, or `GM` for a shared one."""
    _is_shared: bool = False

    @property
    def _written(self) -> Span | None:
        return self._amount or self._span

    @property
    def value(self) -> Value:
        return cast(Value, to_python(self._value, self._type, self._units))

    @property
    def file(self) -> str | None:
        return self._span.file if self._span else None

    @property
    def line(self) -> int | None:
        return self._span.line if self._span else None

    def heading(self, units: UnitSystem | None = None) -> str:
        """This part alone, in words."""
        amount = with_state(self._value, self._type, units)
        whose = "shared " if self._is_shared else f"{self.who}'s " if self.who else ""
        name = whose + self.name
        if self.mode:
            sign = _MODES.get(self.mode, "" if "-" in amount else "+")
            words = f"{sign}{amount} from {name}"
        else:
            words = f"{name} = {amount}"
        return words + (f", {self.note}" if self.note else "")

    def text(self, units: UnitSystem | None = None) -> str:
        """The whole tree, a part to a line."""
        lines = []
        pending = [(self, "", "")]
        while pending:
            part, branch, indent = pending.pop()
            formula = f"  ← {part.formula}" if part.formula else ""
            where = f"  [{part.file}:{part.line}]" if part._span else ""
            lines.append(printable(f"{branch}{part.heading(units)}{formula}{where}"))
            for number, inner in enumerate(reversed(part.parts)):
                marks = ("├─ ", "│  ") if number else ("└─ ", "   ")
                pending.append((inner, indent + marks[0], indent + marks[1]))
        return "\n".join(lines)

    def to_json(self, units: UnitSystem | None = None) -> "ExplanationJson":
        top: list[dict[str, Any]] = []
        pending = [(self, top)]
        while pending:
            part, siblings = pending.pop()
            plain = {key: getattr(part, key) for key in ("name", "kind", "formula", "note", "mode")}
            where = {"file": part.file, "line": part.line} | ({"who": part.who} if part.who else {})
            value = {"value": to_json(part._value, part._type), "text": part.heading(units)}
            siblings.append({**plain, **value, **where, "parts": []})
            pending += ((inner, siblings[-1]["parts"]) for inner in reversed(part.parts))
        return cast("ExplanationJson", top[0])

    def __str__(self) -> str:
        return self.text()
