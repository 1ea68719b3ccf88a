"""The places that a house rule alters, and when two spellings mean the same one."""

import re
import unicodedata
from collections.abc import Iterable
from typing import TypeAlias

Path: TypeAlias = tuple[str, ...]
"""A definition's name, and then the keys inside it. A key may hold a dot, as `from 2.5` does."""

_DOT = re.compile(r"\.(?=\S)")
_DASH = re.compile("[\u2010-\u2014\u2212]")
_GAP = re.compile(r"\s+|(?<=\S)-(?=\S)")
_RANGE = re.compile(r"(\d{1,3})(?:_(?:-_|to_)?(\d{1,3}))?", re.ASCII)
_LOOKALIKES = str.maketrans("‘’“”º˚", "''\"\"°°")


def split(path: str) -> Path:
    return tuple(_DOT.split(path))


def words(path: Iterable[str]) -> Path:
    """The form in which paths are compared: cut at every dot, with no capitals or separators."""
    return tuple(_word(word) for key in path for word in split(key))


def _word(word: str) -> str:
    plain = _DASH.sub("-", unicodedata.normalize("NFC", word)).translate(_LOOKALIKES)
    return _GAP.sub("_", plain.strip().casefold())


def is_inside(found: Path, path: Path) -> bool:
    """Whether these words lead to the place or into it. `from 2.5` is not inside `from 2`."""
    wanted = words(path)
    rest = found[len(wanted) :]
    is_decimal = rest and wanted[-1][-1:].isdigit() and rest[0][:1].isdigit()
    return found[: len(wanted)] == wanted and not is_decimal


def without_short_key(path: Path) -> Path | None:
    """Where a value on its own means this place, as `speed: 3` means `speed.is`."""
    found = words(path)
    is_formula = found[-1] == "is" and len(path) == 2 + (found[0] == "units")
    is_part = len(path) == 4 and (found[1], found[-1]) in (
        ("outcomes", "when"),
        ("columns", "type"),
        ("given", "type"),
    )
    return path[:-1] if is_formula or is_part else None


def each_level(found: Path) -> list[Path]:
    """The same words for each level that they cover, where they name levels such as `1-3`."""
    levels = _RANGE.fullmatch(found[2]) if found[1:2] == ("levels",) and found[2:] else None
    if not levels:
        return [found]
    numbers = range(int(levels[1]), int(levels[2] or levels[1]) + 1)
    return [(*found[:2], str(number), *found[3:]) for number in numbers]
