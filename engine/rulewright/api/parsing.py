"""Reads what a user types at a front end: settings, lists, names, times and the faces of dice."""

import re
from collections.abc import Collection
from typing import TYPE_CHECKING, Any

from rulewright.base.diagnostics import Diagnostic
from rulewright.base.errors import DiceError, Findings
from rulewright.base.limits import Limits
from rulewright.base.names import name_key
from rulewright.base.spans import Source
from rulewright.given.commands import passing
from rulewright.loading.yaml.nodes import Items, Scalar
from rulewright.loading.yaml.reader import yaml_value
from rulewright.model.validation import no_such_character
from rulewright.playing.dice import DieRequest

if TYPE_CHECKING:
    from rulewright.api.game import Game


def read_setting(setting: str, flag: str) -> tuple[dict[Any, Any], list[Diagnostic]]:
    """`NAME=VALUE`, or `+=` or `-=`, as given values, and warnings located in the flag's text."""
    name, _, value = setting.partition("=")
    name += "=" * name.endswith(("+", "-"))
    span = Source(flag or "<words>", setting).whole()._replace(end=len(name))
    where = f"{flag} {name.strip(' +-=')}".strip()
    findings = Findings()
    node = yaml_value(value, where, Limits(), findings)
    return {Scalar(name.strip(), span): node}, findings.all()


def read_list(values: str, where: str) -> Any:
    """Values with commas between them. `where` is what messages call them."""
    listed = yaml_value(f"[{values.replace(',', ', ')}]", where, Limits())
    return listed if isinstance(listed, Items) else [listed]


def read_character(typed: str, names: Collection[str]) -> str:
    """Which of these names is meant."""
    for name in names:
        if name_key(name) == name_key(typed):
            return name
    raise no_such_character(typed, [*names])


def read_face(typed: str, request: DieRequest) -> int:
    typed = typed.strip().replace("−", "-")
    if re.fullmatch(r"[+-]?\d{1,9}", typed):
        face = 100 if typed == "00" else int(typed)
        if request.lowest <= face <= request.highest:
            return face
    raise DiceError("bad-face", f"A {request.die} shows {request.lowest} to {request.highest}.")


def read_duration(typed: str, game: "Game", where: str) -> int:
    """The seconds that `90 min` or `until 6:00` would pass in this game."""
    return passing(game._givens, typed, where).length((game._party.starts or 0) + game.elapsed)
