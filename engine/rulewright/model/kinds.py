"""The kinds of definition, whether a GM writes them or the checker makes them."""

from typing import Literal, TypeAlias

SlotKind: TypeAlias = Literal[
    "input", "state", "track", "effect", "clock", "count", "mark", "alarm", "built-in"
]
"""Those after `effect` are the engine's own, and no GM sets them."""

RuleKind: TypeAlias = Literal[
    "rule",
    "effect",
    "final",
    "previous",
    "cell",
    "roll",
    "condition",
    "switch",
    "level",
    "built-in",
]
"""After `rule` and `effect` come the parts of definitions that the checker has made rules of."""

TriggerKind: TypeAlias = Literal["trigger", "timer", "climb"]
"""A `timer` ends a lasting effect, and a `climb` runs the steps of a track's levels."""

Kind: TypeAlias = (
    SlotKind
    | RuleKind
    | TriggerKind
    | Literal["table", "column", "check", "outcome", "action", "broken"]
)
