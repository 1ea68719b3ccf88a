"""The places that a house rule alters, and when two spellings mean the same one."""

import re
from collections.abc import Iterable
from typing import TypeAlias

from rulewright.base.names import name_key
from rulewright.loading.house.paths import DOT
from rulewright.loading.shapes import SECTIONS

Path: TypeAlias = tuple[str, ...]
"""A definition's name, and then the keys inside it. A key may hold a dot, as `from 2.5` does."""

_RANGE = re.compile(r"(\d{1,3})(?:_(?:-_|to_)?(\d{1,3}))?", re.ASCII)

_SHORT_KEYS = {shape.short for shape in SECTIONS.values() if shape.short}
AMBIGUOUS_KEYS = {
    key
    for shape in SECTIONS.values()
    for key in _SHORT_KEYS & {*shape.fields}
    if key != shape.short
}
"""Short for some definitions only, and a path does not show the kind: `x: lb` may be `x.type`."""
_SHORT_IN_COLLECTIONS = {
    (key, part.item.short)
    for shape in SECTIONS.values()
    for key, part in shape.fields.items()
    if part.item
}


def split(path: str) -> Path:
    return tuple(DOT.split(path))


def words(path: Iterable[str]) -> Path:
    """The form in which paths are compared: cut at every dot, with no capitals or separators."""
    return tuple(name_key(word) for key in path for word in split(key))


def is_inside(found: Path, path: Path) -> bool:
    """Whether these words lead to the place or into it. The row `Mk.2` is not inside `Mk`."""
    wanted = words(path)
    rest = found[len(wanted) :]
    is_another_row = rest and wanted[2:] and wanted[1] == "rows" and rest[0][:1].isdigit()
    return found[: len(wanted)] == wanted and not is_another_row


def without_short_key(path: Path) -> Path | None:
    """Where a value on its own means this place, as `speed: 3` means `speed.is`."""
    found = words(path)
    is_top = len(path) == 2 + (found[0] == "units") and found[-1] in _SHORT_KEYS - AMBIGUOUS_KEYS
    is_part = len(path) == 4 and (found[1], found[-1]) in _SHORT_IN_COLLECTIONS
    return path[:-1] if is_top or is_part else None


def each_level(found: Path) -> list[Path]:
    """The same words for each level that they cover, where they name levels such as `1-3`."""
    levels = _RANGE.fullmatch(found[2]) if found[1:2] == ("levels",) and found[2:] else None
    if not levels:
        return [found]
    numbers = range(int(levels[1]), int(levels[2] or levels[1]) + 1)
    return [(*found[:2], str(number), *found[3:]) for number in numbers]
