"""Two fields that choose a ruleset and the house rules to lay over it."""

from collections.abc import Sequence

from nicegui import ui

from rulewright.web.workbench.catalog import Listed
from rulewright.web.workbench.widgets import FIELD, text


class RulesChoice:
    def __init__(self, available: Sequence[Listed], chosen: Sequence[str] = ()) -> None:
        rules = [item for item in available if item.kind != "scenario"]
        self._texts = {item.name: item.text for item in rules}
        rules.sort(key=lambda item: item.kind != "ruleset")
        labels = {item.name: item.label for item in rules}
        labels |= {name: name for name in chosen if name not in labels}
        # Any ruleset can be laid over another, so only the order of the two lists differs.
        house = {item.name: item.label for item in rules if item.kind == "house rule"} | labels
        self._base = ui.select(labels, label="Rules", value=next(iter(chosen), None)).props(FIELD)
        about = text("p", self._texts.get(self._base.value, ""), "rw-muted rw-small rw-optional")
        self._base.on_value_change(lambda event: about.set_text(self._texts.get(event.value, "")))
        self._house = ui.select(house, label="House rules", value=[*chosen[1:]], multiple=True)
        self._house.props(f"{FIELD} use-chips")

    @property
    def names(self) -> list[str]:
        """The base, if one has been chosen, and then the house rules."""
        return [*filter(None, dict.fromkeys([self._base.value, *self._house.value]))]
