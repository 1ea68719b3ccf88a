"""One holder's saved values, by name, and how aliases move them to new names."""

from collections.abc import Collection, Container, Iterable
from typing import Any, NamedTuple, TypeAlias

from rulewright.base.names import name_key
from rulewright.model.definitions import Slot

Aliases: TypeAlias = dict[str, list[str]]
"""For each name with aliases, all the names that may hold its value, the first choice first."""


def aliases_of(slots: Iterable[Slot], in_use: Container[str] = ()) -> Aliases:
    """`in_use` has the keys of the names that play last used, whose values are the latest."""
    return {
        slot.name: sorted([slot.name, *slot.aliases], key=lambda name: name_key(name) not in in_use)
        for slot in slots
        if slot.aliases
    }


class Holding(NamedTuple):
    values: dict[str, Any]
    kept: dict[str, dict[str, Any]]
    """By name: the `value` that did not fit, and what stood `instead`."""
    fresh: Collection[str]
    """The names that an edit gave their `start`, and that play has not changed."""

    def restored(self) -> "Holding":
        """With each kept value back in its place, for edited rules to try again."""
        # Some saves list a kept value even after play has replaced its stand-in.
        kept = {
            name: entry
            for name, entry in self.kept.items()
            if self.values.get(name) == entry["instead"]
        }
        values = self.values | {name: entry["value"] for name, entry in kept.items()}
        return Holding(values, kept, self.fresh)

    def renamed(self, aliases: Aliases) -> "Holding":
        """Each name takes its first choice of value, though one from play goes before a start."""
        spelt, fresh = {name_key(name): name for name in self.values}, set(self.fresh)
        moved: dict[str, str | None] = {}
        for new, choices in aliases.items():
            held = [spelt[key] for key in map(name_key, choices) if key in spelt]
            if not held:
                continue
            chosen, own = min(held, key=fresh.__contains__), spelt.get(name_key(new))
            moved |= {name: None for name in held if name in fresh or name == own}
            moved[chosen] = new
            if chosen != own:
                # A track that takes over a value has climbed those levels before.
                moved |= {f"{name}.mark": None for name in held}

        def move(by_name: dict[str, Any]) -> dict[str, Any]:
            return {new: item for name, item in by_name.items() if (new := moved.get(name, name))}

        return Holding(move(self.values), move(self.kept), [*move(dict.fromkeys(self.fresh))])


NOTHING = Holding({}, {}, ())
