"""Moves saved values between the game and its characters, where an edit has changed `shared`."""

from collections.abc import Callable
from typing import Any

from rulewright.model.definitions import Slot
from rulewright.saving.encoding import in_words
from rulewright.saving.holdings import NOTHING, Holding
from rulewright.saving.states import WORLD


def reshare(
    holdings: dict[str, Holding],
    defaults: dict[str, Any],
    newcomers: list[str],
    slot_of: Callable[[str], Slot | None],
) -> list[str]:
    """Alters the holdings, what newcomers start from, and which of that is state. Gives notices."""
    characters, notices = [who for who in holdings if who != WORLD], []
    played, fresh = holdings[WORLD].restored().values, {*holdings[WORLD].fresh}
    for name, value in list(holdings[WORLD].values.items()):
        if (slot := slot_of(name)) and not slot.shared:
            for who in characters:
                holdings[who] = _with(holdings[who], name, holdings[WORLD])
            holdings[WORLD] = _with(holdings[WORLD], name, NOTHING)
            if slot.is_hidden or (name in fresh and not characters):
                continue
            if slot.kind == "input" or not characters:
                defaults[name] = played[name]
                newcomers += [name] * (slot.kind != "input")
            who_has = "everybody has" if characters else "whoever joins starts with"
            notices.append(f"`{name}` is no longer shared, so {who_has} {in_words(value)}.")
    held = (name for who in characters for name in holdings[who].values)
    for name in dict.fromkeys([*held, *defaults]):
        if (slot := slot_of(name)) and slot.shared and name not in holdings[WORLD].values:
            first = holdings[characters[0]] if characters else Holding(defaults, {}, ())
            if not slot.is_hidden:
                notices.append(_now_shared(name, {who: holdings[who] for who in characters}))
            holdings[WORLD] = _with(holdings[WORLD], name, first)
            holdings |= {who: _with(holdings[who], name, NOTHING) for who in characters}
            defaults.pop(name, None)
    return notices


def _with(holding: Holding, name: str, source: Holding) -> Holding:
    """The holding, with whatever the source has under that name in place of its own."""

    def merged(own: dict[str, Any], other: dict[str, Any]) -> dict[str, Any]:
        rest = {key: item for key, item in own.items() if key != name}
        return rest | ({name: other[name]} if name in other else {})

    fresh = merged(dict.fromkeys(holding.fresh), dict.fromkeys(source.fresh))
    return Holding(
        merged(holding.values, source.values), merged(holding.kept, source.kept), [*fresh]
    )


def _now_shared(name: str, characters: dict[str, Holding]) -> str:
    had = [
        (who, in_words(holding.values[name]) if name in holding.values else "the default")
        for who, holding in characters.items()
    ]
    if not had:
        return f"`{name}` is now shared."
    (first, taken), others = had[0], [f"{who} had {it}" for who, it in had if it != had[0][1]]
    notice = f"`{name}` is now shared, and the game takes what {first} had: {taken}."
    return f"{notice} {'; '.join(others)}." if others else notice
