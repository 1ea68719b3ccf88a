"""The odds without house rules, beside the odds with them."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, TypeAlias

from rulewright.api.odds import Odds, Outlook
from rulewright.base.names import name_key
from rulewright.given.written import text_of
from rulewright.model.definitions import Slot
from rulewright.odds.solver import share_of

Sides: TypeAlias = dict[str, Odds]
"""By `base` and `house`, or by the empty name where nothing is compared."""


def compare(
    base: Outlook,
    house: Outlook,
    *formulas: str,
    given: Mapping[str, Any],
    vary: Mapping[str, Any] | None,
    progress: Callable[[float], None],
    **options: Any,
) -> Sides:
    """Ask both the same question. The arguments are those of `Outlook.odds`."""
    sides = {}
    for number, (side, outlook) in enumerate({"base": base, "house": house}.items()):
        known, varied = (known_to(outlook, house, values) for values in (given, vary or {}))
        share = share_of(progress, number, 2)
        sides[side] = outlook.odds(
            *formulas, given=known, vary=varied or None, progress=share, **options
        )
    without, under = sides.values()
    if under.varied and not without.varied:
        # The varied input means nothing to the base, so its odds are the same at each value.
        points = [(value, without) for value, _ in under.points]
        sides["base"] = replace(without, varied=under.varied, points=points)
    return sides


def known_to(side: Outlook, house: Outlook, values: Mapping[str, Any]) -> dict[str, Any]:
    """Without the inputs that only the house rules have. A misspelt one stays, to be reported."""
    return {
        name: value for name, value in values.items() if _has(side, name) or not _has(house, name)
    }


def _has(outlook: Outlook, name: Any) -> bool:
    model, key = outlook._compiled.model, name_key(text_of(name))
    return key in model.aliases or isinstance(model.names.get(key), Slot)
