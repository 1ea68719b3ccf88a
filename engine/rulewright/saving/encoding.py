"""Values as a save holds them: exact, and with their units."""

from typing import Any

from rulewright.given.values import Givens
from rulewright.model.display import exported
from rulewright.model.types import Type
from rulewright.values.numbers import Exact, exact
from rulewright.values.units import Unit

# JavaScript reads a larger number as a float.
_SAFE = 2**53


def encoded(value: Any, kind: Type | None) -> Any:
    return exported(value, kind, _number)


def _number(amount: Exact, unit: Unit) -> Any:
    number = exact(amount)
    if unit.parts:
        return {"exact": str(number), "unit": unit.name}
    return whole(number) if type(number) is int else {"exact": str(number)}


def whole(number: int) -> Any:
    return number if abs(number) < _SAFE else {"exact": str(number)}


def decoded(givens: Givens, saved: Any, kind: Type, name: str) -> Any:
    return givens.read(_without_assumed_units(saved, givens.model.limits.nesting), kind, name)


def _without_assumed_units(saved: Any, depth: int) -> Any:
    """An app's plain number is taken in the declared unit. A saved one was plain, and stays so."""
    if not depth:
        return None
    if isinstance(saved, list):
        return [_without_assumed_units(item, depth - 1) for item in saved]
    if isinstance(saved, dict):
        return {key: _without_assumed_units(item, depth - 1) for key, item in saved.items()}
    return {"exact": str(saved)} if type(saved) in (int, float) else saved


def in_words(saved: Any) -> str:
    if isinstance(saved, list):
        return ", ".join(map(in_words, saved)) or "none"
    if isinstance(saved, dict):
        words = (
            (saved.get("exact"), saved.get("unit")) if "exact" in saved else (saved.get("name"),)
        )
        return " ".join(map(str, filter(None, words))) or "a custom row"
    return ("yes" if saved else "no") if isinstance(saved, bool) else str(saved)
