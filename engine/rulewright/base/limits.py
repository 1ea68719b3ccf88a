"""How large anything may grow. They keep a stranger's ruleset from hanging its host."""

from dataclasses import dataclass, fields

from rulewright.base.errors import GivenError, LimitError
from rulewright.base.spans import Span


@dataclass(frozen=True, kw_only=True)
class Limits:
    """An app may lower any of these. None can be raised."""

    file_bytes: int = 2_000_000
    files: int = 200
    yaml_nodes: int = 500_000
    nesting: int = 64
    chain: int = 200
    digits: int = 1_000
    dice: int = 1_000
    faces: int = 1_000_000
    list_items: int = 10_000
    text_length: int = 100_000
    settle_events: int = 10_000
    work: int = 10_000_000
    odds_states: int = 1_000_000
    history_bytes: int = 500_000_000

    def __post_init__(self) -> None:
        for field in fields(self):
            value = getattr(self, field.name)
            if type(value) is not int or not 1 <= value <= field.default:  # type: ignore[operator]
                raise GivenError(
                    "bad-limit",
                    f"The limit `{field.name}` must be a whole number from 1 to {field.default:,}.",
                )

    def _passed(self, name: str, span: Span | None, hint: str | None = None) -> LimitError:
        message = _MESSAGES[name].format(f"{getattr(self, name):,}")
        return LimitError("limit-" + name.replace("_", "-"), message, span, hint)


_MESSAGES = {
    "file_bytes": "This file is larger than the limit of {} bytes.",
    "files": "These rules are spread over more than the limit of {} files.",
    "yaml_nodes": "This file holds more than the limit of {} keys and values.",
    "nesting": "This is nested deeper than the limit of {} levels.",
    "chain": "More than the limit of {} definitions depend on each other in one chain.",
    "digits": "This number has more than the limit of {} digits.",
    "dice": "This rolls more than the limit of {} dice at once.",
    "faces": "This die has more than the limit of {} faces.",
    "list_items": "This list is longer than the limit of {} items.",
    "text_length": "This text is longer than the limit of {} characters.",
    "settle_events": "More than the limit of {} things happen in the same second.",
    "work": "This takes more than the limit of {} steps of work in one command.",
    "odds_states": "These odds have more than the limit of {} cases to follow.",
    "history_bytes": "This unpacks more than the limit of {} bytes of a game's history.",
}
