"""Two fields that choose a ruleset and the house rules to lay over it."""

from collections.abc import Callable, Sequence

from nicegui import ui

from rulewright.web.workbench.catalog import Listed, with_bases
from rulewright.web.workbench.errors import sentence
from rulewright.web.workbench.widgets import FIELD, Part


def in_order(available: Sequence[Listed]) -> list[Listed]:
    """Whole games, then house rules, then what is only a part of other rules."""
    used = {base for item in available if item.kind == "ruleset" for base in item.relations.bases}

    def rank(item: Listed) -> tuple[bool, bool]:
        is_part = item.name in used and not (item.relations.has_summary or item.relations.bases)
        return is_part, item.kind != "ruleset"

    return sorted((item for item in available if item.kind != "scenario"), key=rank)


def fitting(available: Sequence[Listed], base: str | None) -> list[Listed]:
    """What alters these rules or adds to them, and brings no other game with it."""
    house = {item.name for item in available if item.kind == "house rule"}
    if base is None:
        return [item for item in available if item.name in house]
    loaded = with_bases([base], available)
    found = [
        item
        for item in available
        if item.name in house or (item.kind == "ruleset" and item.relations.bases)
        if item.name not in loaded and with_bases(item.relations.bases, available) <= loaded | house
    ]
    return sorted(found, key=lambda item: item.name not in house)


class RulesChoice:
    def __init__(self, available: Sequence[Listed], chosen: Sequence[str] = ()) -> None:
        self._available = available
        self._texts = {item.name: item.text for item in available}
        self._labels = {item.name: item.label for item in in_order(available)}
        self._labels |= {name: name for name in chosen if name not in self._labels}
        base = next(iter(chosen), None)
        self._base = ui.select(self._labels, label="Rules", value=base).props(FIELD)
        self._about = Part("rw-muted rw-small rw-optional")
        house = self._options(*chosen[1:])
        self._house = ui.select(house, label="House rules", value=[*chosen[1:]], multiple=True)
        self._house.props(f"{FIELD} use-chips")
        self._base.on_value_change(self._follow_base)
        self._describe()

    def _options(self, *also: str) -> dict[str, str]:
        names = [item.name for item in fitting(self._available, self._base.value)]
        return {name: self._labels[name] for name in (*names, *also)}

    def _follow_base(self) -> None:
        options = self._options()
        self._house.set_options(options, value=[n for n in self._house.value if n in options])
        self._describe()

    def _describe(self) -> None:
        about = self._texts.get(self._base.value, "")
        self._about.show(about, lambda: about and sentence(about))
        self._house.set_enabled(bool(self._house.options))

    def on_change(self, listener: Callable[[], object]) -> None:
        self._base.on_value_change(listener)
        self._house.on_value_change(listener)

    @property
    def names(self) -> list[str]:
        """The base, if one has been chosen, and then the house rules."""
        return [*filter(None, dict.fromkeys([self._base.value, *self._house.value]))]
