"""The odds without house rules, beside the odds with them."""

from collections.abc import Callable, Mapping
from typing import Any, TypeAlias

from rulewright.api.answers import Odds
from rulewright.api.odds import Outlook
from rulewright.api.varying.asking import Asker, Query
from rulewright.api.varying.axes import Axis, read_axes, read_axis
from rulewright.base.errors import GivenError, RulesError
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
        known, share = known_to(outlook, house, given), share_of(progress, number, 2)
        asker = outlook._asker(Query(formulas, known, progress=share, **options))
        axes = read_axes(house._setup, vary, asker.progress) if vary else []
        if vary and outlook is base:
            pairs = zip(axes, vary.items(), strict=True)
            axes = [_in_base(asker, axis, *written) for axis, written in pairs]
        sides[side] = asker.sweep(axes)
    return sides


def _in_base(asker: Asker, axis: Axis, name: Any, values: Any) -> Axis:
    """What only the house rules have means nothing to the base, whose odds then stay the same."""
    try:
        return read_axis(asker.base, name, values, lambda: None)
    except (GivenError, RulesError):
        return axis._replace(changes=[None] * len(axis.values))


def known_to(side: Outlook, house: Outlook, values: Mapping[str, Any]) -> dict[str, Any]:
    """Without the inputs that only the house rules have. A misspelt one stays, to be reported."""
    return {
        name: value for name, value in values.items() if _has(side, name) or not _has(house, name)
    }


def _has(outlook: Outlook, name: Any) -> bool:
    model, key = outlook._compiled.model, name_key(text_of(name))
    return key in model.aliases or isinstance(model.names.get(key), Slot)
