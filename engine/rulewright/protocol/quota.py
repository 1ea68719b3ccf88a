"""What a handler that many share allows each request. One that an app has to itself needs none."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field

from rulewright import Limits


@dataclass(frozen=True, kw_only=True)
class Quota:
    """None sets no bound beside the engine's own."""

    limits: Limits = field(default_factory=Limits)
    text_length: int | None = None
    """Of all the texts in `rules`."""
    characters: int | None = None
    chances: int | None = None
    """In a reply of `odds`."""
    request_bytes: int | None = None
    """No game is given out that would not fit in the next request."""
    odds_slot: Callable[[], AbstractContextManager[object]] = nullcontext
    """Held while odds are worked out. It may raise, to turn the request away."""
