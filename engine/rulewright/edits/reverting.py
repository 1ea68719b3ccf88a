"""Takes back one line of a house rule's difference from its base, with what must go with it."""

import re
from collections.abc import Iterator

from rulewright.api.descriptions import Data
from rulewright.edits.operations import take_back, withdraw
from rulewright.edits.paths import Path, split, words
from rulewright.edits.places import as_words
from rulewright.edits.rereading import one_edit

_NUMBER = re.compile(r"(?:(?<!\d)-)?\d{1,30}(?:\.\d{1,30})?")


@one_edit()
def revert(text: str, changes: list[Data]) -> str:
    """`changes` are among those that `diff` gives."""
    for change in changes:
        undo = take_back if change["verb"] == "change" else withdraw
        text = undo(text, split(change["path"]))
    return text


def groups(change: Data, changes: list[Data]) -> Iterator[list[Data]]:
    """The change alone, and then with more and more of those that may not stand without it.

    A band cannot leave a gap, nor come back over another. Nothing can use what is gone.
    """
    group = [change]
    yield [*group]
    for one in group:  # which grows meanwhile
        group += [other for other in changes if other not in group and _needs(other, one)]
    if group[1:]:
        yield [*group]
    table = _path(change)[0]
    bands = [one for one in changes if _path(one)[0] == table and _is_band(one)]
    if _is_band(change) and len(bands) > len(group):
        yield [change, *(one for one in bands if one != change)]


def _path(change: Data) -> Path:
    return words([change["path"]])


def _is_band(change: Data) -> bool:
    path = _path(change)
    return path[1:] == ("roll",) or (path[1:2] == ("rows",) and change["verb"] != "change")


def _needs(other: Data, gone: Data) -> bool:
    if gone["verb"] == "define":
        name = re.escape(_path(gone)[0]).replace("_", "[_ -]")
        written = f"{other['path']} {as_words(other['after'] or '')}"
        return bool(re.search(rf"(?<!\w){name}(?!\w)", written, re.IGNORECASE))
    if _path(other)[: len(_path(gone))] == _path(gone):
        return True
    is_sibling = _path(other)[:2] == _path(gone)[:2] and _is_band(other) and _is_band(gone)
    first, second = _numbers(other), _numbers(gone)
    if not (is_sibling and first and second):
        return False
    return first[0] <= second[-1] and second[0] <= first[-1]


def _numbers(change: Data) -> list[float]:
    band = ".".join(split(change["path"])[2:])
    return sorted(map(float, _NUMBER.findall(band)))
