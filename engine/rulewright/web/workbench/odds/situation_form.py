"""The situation that is asked about: its source, how long it lasts, and its house rules."""

from collections.abc import Callable, Sequence

from nicegui import ui

from rulewright.protocol.library import stamp
from rulewright.web.workbench.catalog import Draft, Listed, with_bases
from rulewright.web.workbench.context import PageContext
from rulewright.web.workbench.games import SavedGame
from rulewright.web.workbench.names import name_of
from rulewright.web.workbench.odds.address import Address
from rulewright.web.workbench.odds.solver import Side, Situation
from rulewright.web.workbench.widgets import FIELD, text


def _initial_choice(
    context: PageContext, address: Address, available: list[Listed]
) -> tuple[str | None, list[str]]:
    """The situation and the house rules. With house rules alone, a situation is found later."""
    source, names = address.get("situation"), address.all("house") + address.all("rules")
    altering = {item.name: item for item in available if item.kind == "house rule"}
    if game := address.get("game"):
        return game, [name for name in names if name in altering]
    if source:
        return source, names
    if names:
        return (None, names) if names[0] in altering else (names[0], names[1:])
    if own := [name for name, item in altering.items() if not item.bundled]:
        return None, [max(own, key=lambda name: stamp(context.folder, name) or ())]
    return next(item.name for item in available if item.kind == "scenario"), []


def house_rules_for(names: Sequence[str], available: Sequence[Listed]) -> list[str]:
    """All but those of another game than these rules, or this scenario."""
    house = [item for item in available if item.kind == "house rule"]
    loaded = with_bases(names, available)
    return [
        item.name
        for item in house
        if not names or not item.relations.bases or with_bases([item.name], available) & loaded
    ]


class SituationForm:
    """The house rules that it lists are those that apply, to a saved game too."""

    def __init__(
        self,
        context: PageContext,
        address: Address,
        available: list[Listed],
        games: list[SavedGame],
        on_change: Callable[[], object],
        on_typing: Callable[[], object],
    ) -> None:
        self._address, self._on_change = address, on_change
        self._kinds = {item.name: item.kind for item in available} | {g.file: "game" for g in games}
        self._titles: dict[str, str] = {}
        self._played = {game.file: game.rules for game in games}
        self._is_filling = False
        source, house = _initial_choice(context, address, available)
        self.is_new_game = bool(address.get("game"))
        """Whether a game has been chosen whose own house rules are not listed yet."""
        self._brought: Sequence[str] = ()
        sources = {item.name: item.title for item in available if item.kind == "scenario"}
        sources |= {game.file: f"Saved game: {name_of(game.file)}" for game in games}
        sources |= {i.name: f"One character: {i.title}" for i in available if i.kind != "scenario"}
        sources |= {source: source} if source and source not in sources else {}
        self._source = ui.select(sources, label="Situation", value=source).props(FIELD)
        self._duration = ui.input("For how long", value=address.get("for") or "8 h").props(FIELD)
        self._labels = {item.name: item.label for item in available}
        options = {name: self._labels.get(name, name) for name in house}
        self._house = ui.select(options, label="House rules", value=house, multiple=True)
        self._house.props(f"{FIELD} use-chips")
        self.offer(available)
        self._note = text("p", "", "rw-hint rw-optional")
        address.follow("for", self._duration)
        self._source.on_value_change(self._chose_source)
        self._house.on_value_change(self._changed)
        self._duration.on_value_change(lambda: on_typing())
        self._keep()

    @property
    def source(self) -> str | None:
        return self._source.value or None

    @property
    def house(self) -> list[str]:
        return [*self._house.value]

    @property
    def kind(self) -> str:
        source = self.source or ""
        return self._kinds.get(source, "game" if source.lower().endswith(".json") else "ruleset")

    def situation(self, draft: Draft | None) -> Situation:
        duration = None if self.kind == "scenario" else self._duration.value
        return Situation(self.source or "", self.kind, duration, tuple(self.house), draft)

    @property
    def words(self) -> str:
        lasting = "" if self.kind == "scenario" else f", for {self._duration.value}"
        return f"in {self.source}{lasting}"

    def offer(self, available: Sequence[Listed]) -> None:
        self._available = available
        self._labels |= {item.name: item.label for item in available}
        self._titles |= {item.name: item.title for item in available}
        self._list(self._fitting())

    def _fitting(self) -> list[str]:
        names = self._played.get(self.source, [self.source]) if self.source else []
        return house_rules_for(names, self._available)

    def _list(self, names: Sequence[str]) -> None:
        options = {name: self._labels.get(name, name) for name in (*names, *self.house)}
        if options != self._house.options:
            self._house.set_options(options)

    def fill_source(self, source: str) -> None:
        self._is_filling = True
        self._source.value = source
        self._is_filling = False

    def bring(self, names: Sequence[str]) -> None:
        """List a game's own house rules, which go again when another situation is chosen."""
        self.is_new_game, self._is_filling = False, True
        self.set_house([*dict.fromkeys([*names, *self.house])])
        self._is_filling = False
        self._keep()

    def set_house(self, names: list[str], labels: dict[str, str] | None = None) -> None:
        self._labels |= labels or {}
        self._list([*self._house.options, *names])
        self._house.value = names

    def explain(self, side: Side | None) -> None:
        """Say what applies without being listed, and where a game is played otherwise."""
        notes = []
        self._brought = side.own_house if side else self._brought
        if side and (unlisted := [name for name in side.in_force if name not in self.house]):
            notes.append(f"Also in force, since the rest is built on it: {self._named(unlisted)}.")
        if side and self.kind == "game" and set(side.own_house) != set(self.house):
            under = self._named(side.own_house) or "no house rule"
            notes.append(f"The game itself is played under {under}, and is not changed here.")
        self._note.set_text(" ".join(notes))

    def _named(self, names: Sequence[str]) -> str:
        return ", ".join(self._titles.get(name, name) for name in names)

    def _chose_source(self) -> None:
        self.is_new_game = self.kind == "game"
        brought, self._brought = self._brought, ()
        fitting = self._fitting()
        self._house.value = [name for name in self.house if name in fitting and name not in brought]
        self._list(fitting)
        self._changed()

    def _changed(self) -> None:
        self._keep()
        if not self._is_filling:
            self._on_change()

    def _keep(self) -> None:
        self._duration.set_visibility(self.kind != "scenario")
        key, other = ("game", "situation") if self.is_new_game else ("situation", "game")
        self._address.put({key: self.source, other: None, "house": self.house, "rules": None})
