"""Lets a step alter an input or a rule, though the language lets it change only state.

The step changes a state of its own, and an effect carries that over to the value that is meant.
"""

from typing import Any

from rulewright.edits import operations
from rulewright.edits.places import Contents, Definition
from rulewright.web.workbench.house.labels import plain

RESTORE = "restore"


def is_stored(one: Definition) -> bool:
    """Whether a step can change it directly."""
    return one.kind in ("state", "track") or (
        one.kind == "effect" and "lasts" in one.data["written"]
    )


class Alterations:
    """Writes a form's steps, and gathers the definitions that they need."""

    def __init__(self, contents: Contents) -> None:
        self._contents = contents
        self._needed: dict[tuple[str, str], dict[str, Any]] = {}

    def clear(self) -> None:
        self._needed.clear()

    def steps(self, target: Definition, how: str, formula: str = "") -> list[str]:
        """`how` is `=`, `+=`, `-=` or, for what is not stored, `RESTORE`."""
        if is_stored(target):
            return [f"{target.key} {how} {formula}"]
        if how == "=":
            value, switch = self._replacing(target)
            return [f"{value} = {formula}", f"{switch} = yes"]
        if how != RESTORE:
            return [f"{self._adding(target)} {how} {formula}"]
        switch = f"fixed_{target.key}"
        is_set = self._contents.named(switch) or ("effects", plain(switch)) in self._needed
        return [f"{self._adding(target)} = 0", *[f"{switch} = no"] * bool(is_set)]

    def _adding(self, target: Definition) -> str:
        total, kind = f"{target.key}_change", target.data["type"]
        self._need("state", total, target, type="Δ" * kind.startswith("°") + kind)
        effect = {"when": f"{total} != 0", "add": {target.name: total}}
        self._need("effects", f"altered_{target.key}", target, **effect)
        return total

    def _replacing(self, target: Definition) -> tuple[str, str]:
        value, switch = f"{target.key}_setting", f"fixed_{target.key}"
        self._need("state", value, target, type=target.data["type"])
        self._need("effects", switch, target, lasts="until removed", set={target.name: value})
        return value, switch

    def _need(self, section: str, key: str, target: Definition, **body: Any) -> None:
        if not self._contents.named(key):
            shared = {"shared": "yes"} if target.data["shared"] else {}
            self._needed[section, plain(key)] = body | shared

    def define(self, text: str, *, shared: bool) -> str:
        """The steps of something `shared` can change only what is shared too."""
        for (section, name), body in self._needed.items():
            whose = {"shared": "yes"} if shared else {}
            text = operations.define(text, section, {name: body | whose})
        return text
