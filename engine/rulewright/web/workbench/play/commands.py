"""What one press asks of the game, as data, so that one which waits for dice can be kept."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any, Literal, NamedTuple, assert_never

from rulewright import Entry, Game, GivenError, RefusedError, to_json
from rulewright.api.values import WithClocks

Verb = Literal["join", "leave", "rename", "set", "advance", "do", "roll"]


class Step(NamedTuple):
    verb: Verb
    arguments: list[Any]


class Command(NamedTuple):
    words: str
    """As in `Pass 1 h`. Undo says them too."""
    steps: list[Step]

    def play(self, game: Game, dice: Any) -> list[Entry]:
        return [entry for step in self.steps for entry in _play(step, game, dice)]

    def after(self, values: Mapping[str, Any]) -> "Command":
        """With these values set for everybody first."""
        first = [Step("set", [values, None])] if values else []
        return Command(self.words, [*first, *self.steps])

    def to_data(self) -> list[Any]:
        return [self.words, [[verb, _to_data(arguments)] for verb, arguments in self.steps]]

    @staticmethod
    def of(data: list[Any]) -> "Command":
        words, steps = data
        return Command(words, [Step(verb, _from_data(arguments)) for verb, arguments in steps])


def single(words: str, verb: Verb, *arguments: Any) -> Command:
    return Command(words, [Step(verb, [*arguments])])


def setting(steps: list[Step], whose: str) -> Command:
    keys = (key.rstrip(" +-=") for step in steps for key in step.arguments[0])
    names = ", ".join(dict.fromkeys(key.replace("_", " ") for key in keys))
    return Command(f"Set {names} for {whose}", steps)


def _play(step: Step, game: Game, dice: Any) -> list[Entry]:
    arguments = step.arguments
    match step.verb:
        case "join":
            return game.join(*arguments, dice=dice)
        case "leave":
            return game.leave(*arguments, dice=dice)
        case "rename":
            return game.rename(*arguments)
        case "set":
            return game.set(*arguments, dice=dice)
        case "advance":
            return game.advance(*arguments, pause=True, dice=dice)
        case "do":
            return _do(game, *arguments, dice=dice)
        case "roll":
            if not arguments[0].strip():
                raise GivenError("empty-value", "Choose what to roll, or type dice such as 2d6.")
            return game.roll(*arguments, dice=dice)
    assert_never(step.verb)


def _do(game: Game, action: str, given: Any, who: str | None, *, dice: Any) -> list[Entry]:
    """Without `who`, whoever can takes it. If nobody can, it is no command at all."""
    entries = game.do(action, given, who=who, if_able=who is None, dice=dice)
    if not any(entry.kind == "action" for entry in entries):
        reasons = (f"{one.who}: {one.text.partition(' is skipped: ')[2]}" for one in entries)
        said = (f"{reason.rstrip('.')}." for reason in reasons)
        raise RefusedError("refused", " ".join([f"Nobody can `{action}`.", *said]))
    return entries


def _to_data(value: Any) -> Any:
    match value:
        case WithClocks():
            return {"": [_to_data(value.item), value.counters]}
        case Fraction():
            return str(value)
        case list():
            return [*map(_to_data, value)]
        case dict():
            return {key: _to_data(part) for key, part in value.items()}
    return to_json(value)


def _from_data(value: Any) -> Any:
    match value:
        case {"": [item, counters]}:
            return WithClocks(item, counters)
        case list():
            return [*map(_from_data, value)]
        case dict():
            return {key: _from_data(part) for key, part in value.items()}
    return value
