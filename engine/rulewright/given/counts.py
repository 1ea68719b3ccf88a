"""Several of one row or choice in a list that is written out, as in `20 × arrow`."""

import re
from collections.abc import Container

from rulewright.base.names import name_key, tidy
from rulewright.base.offers import offer
from rulewright.base.text import Text
from rulewright.model import types
from rulewright.model.types import Type

_COUNTED = re.compile(r"\s*(\d{1,9})\s*(?:\*\s*|[xX]\s+)(?=[^\s\[(])", re.ASCII)
_OTHER_WAYS = (
    re.compile(r"(?P<count>\d{1,9}) (?P<name>.+)", re.ASCII),
    re.compile(r"(?P<name>.+?)(?: [x*] ?| ?\(x?|: )(?P<count>\d{1,9})\)?", re.ASCII),
)


def counted_item(text: Text, kind: Type | None) -> tuple[int, Text] | None:
    """The parts of `20 × arrow`, unless a row or a choice has that very name."""
    found, known = _COUNTED.match(tidy(text.text)), types.members(kind)
    if not (found and known) or name_key(text.text) in known:
        return None
    return int(found[1]), text.part(found.end(), len(text.text.rstrip()))


def miscounted(text: str, kind: Type | None, defined: Container[str] = ()) -> str | None:
    """A hint for `20 arrows`, `arrow x 20` and the like, unless the name is `defined` too."""
    known = types.members(kind)
    if not known or name_key(text) in known or len(text) > 100:
        return None
    for found in filter(None, (way.fullmatch(tidy(text).strip()) for way in _OTHER_WAYS)):
        for name in (
            found["name"],
            found["name"].removesuffix("s"),
            found["name"].removesuffix("es"),
        ):
            if name_key(name) in known and name_key(name) not in defined:
                return offer("Write `{}`.", f"{found['count']} × {name}")
    return None
