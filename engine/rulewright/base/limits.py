"""How large anything may grow. They keep a stranger's ruleset from hanging its host."""

from dataclasses import dataclass, field, fields

from rulewright.base.errors import GivenError, LimitError
from rulewright.base.spans import Span


def _limit(most: int, message: str) -> int:
    return field(default=most, metadata={"message": message})


@dataclass(frozen=True, kw_only=True)
class Limits:
    """An app may lower any of these. None can be raised."""

    file_bytes: int = _limit(2_000_000, "This file is larger than {} bytes.")
    files: int = _limit(200, "These rules are spread over more than {} files.")
    yaml_nodes: int = _limit(500_000, "This file holds more than {} keys and values.")
    nesting: int = _limit(64, "This is nested deeper than {} levels.")
    chain: int = _limit(200, "More than {} definitions depend on each other in one chain.")
    digits: int = _limit(1_000, "This number has more than {} digits.")
    dice: int = _limit(1_000, "This rolls more than {} dice at once.")
    faces: int = _limit(1_000_000, "This die has more than {} faces.")
    list_items: int = _limit(10_000, "This list is longer than {} items.")
    text_length: int = _limit(100_000, "This text is longer than {} characters.")
    settle_events: int = _limit(10_000, "More than {} things happen in the same second.")
    work: int = _limit(10_000_000, "This takes more than {} steps of work in one command.")
    odds_states: int = _limit(1_000_000, "These odds have more than {} cases to follow.")
    history_bytes: int = _limit(500_000_000, "This unpacks more than {} bytes of a game's history.")

    def __post_init__(self) -> None:
        for limit in fields(self):
            value = getattr(self, limit.name)
            if type(value) is not int or not 1 <= value <= limit.default:  # type: ignore[operator]
                raise GivenError(
                    "bad-limit",
                    f"The limit `{limit.name}` must be a whole number from 1 to {limit.default:,}.",
                )

    def _passed(self, name: str, span: Span | None, hint: str | None = None) -> LimitError:
        template = self.__dataclass_fields__[name].metadata["message"]
        message = template.format(f"the limit of {getattr(self, name):,}")
        return LimitError("limit-" + name.replace("_", "-"), message, span, hint)
