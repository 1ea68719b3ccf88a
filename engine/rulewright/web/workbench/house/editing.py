"""What a form does to the text of a house rule. Each function takes a text and gives a new one."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from rulewright.web.workbench.house.outline import Entry, Node, cannot_edit
from rulewright.web.workbench.house.paths import (
    Path,
    each_level,
    is_inside,
    split,
    without_short_key,
    words,
)
from rulewright.web.workbench.house.splicing import Splicer

_SECTIONS = "inputs state tables rules effects tracks checks triggers actions"
_LISTS = ("show", "stop_when", "pause_when")


class _Found(NamedTuple):
    entry: Entry
    spelling: Path
    """The keys that lead to it, as the file has them."""

    @property
    def words(self) -> Path:
        return words(self.spelling)


def written(text: str, path: Path) -> Any:
    """What the file itself has for this place, `previous` and all, or None."""
    root = Splicer(text).root
    found = _setting(_under(root, "change"), path) or _setting(_own(root), path)
    return found[-1].entry.value.data if found else None


def change(text: str, path: Path, value: Any) -> str:
    """Alters the line that already sets this place, however it is spelled, or else writes one."""
    file = Splicer(text)
    changes = list(_under(file.root, "change"))
    setting = _setting(changes, path) or _setting(_own(file.root), path)
    if setting and len(each_level(setting[-1].words)) == len(each_level(words(path))) == 1:
        return file.replace(setting[-1].entry, value)
    if setting or len(each_level(words(path))) > 1:
        # Lines for several levels overlap, and the last has the last word.
        return _append(take_back(text, path), "change", _spelled(path), value)
    if home := _own_home(file.root, path):
        return file.append(home, path[-1], value)
    for depth in range(len(path) - 1, 0, -1):
        around = [one for one in changes if one.words == words(path[:depth])]
        if around and around[-1].entry.value.has_keys:
            return file.append(around[-1].entry.value, ".".join(path[depth:]), value)
    # Beside `speed: {is: 3}` there was room inside, so the short spelling is still free.
    return _append(text, "change", _spelled(path), value)


def add(text: str, path: Path, value: Any) -> str:
    """A new row, level or outcome."""
    file = Splicer(text)
    if any(one.words == words(path) for one in _own(file.root)):
        raise cannot_edit(f"This file has `{'.'.join(path)}` already.")
    # A band is left to `add`, which finds its place among the others.
    is_named_row = len(path) == 3 and not any(
        one.words in (words((path[0], "key")), words((path[0], "roll"))) for one in _own(file.root)
    )
    if is_named_row and (home := _own_home(file.root, path)):
        return file.append(home, path[-1], value)
    return _append(text, "add", ".".join(path), value)


def add_row(text: str, path: Path, cells: Any, rows: list[Path]) -> str:
    """In a table with several keys, it may be the first of the `rows` under its first key."""
    taken = {words(row[:depth]) for row in rows for depth in range(len(row))}
    while len(path) > 3 and words(path[:-1]) not in taken:
        path, cells = path[:-1], {path[-1]: cells}
    return add(text, path, cells)


def remove(text: str, path: Path) -> str:
    """Takes something out, along with whatever this file says about it."""
    root, name = Splicer(text).root, ".".join(path)
    is_own, was_removed = (
        any(one.words == words(path) for one in found) for found in (_own(root), _removals(root))
    )
    text = withdraw(text, path)
    if is_own and not was_removed:
        return text
    file = Splicer(text)
    section = file.root.get("remove")
    if section is None or section.value.is_empty:
        return file.start_section("remove", [name])
    if isinstance(section.value.data, str):
        return file.replace(section, [section.value.data, name])
    if section.value.style not in ("[", "block") or section.value.has_keys:
        raise cannot_edit("`remove` must hold a list of paths.", "Mend that first.")
    return file.append(section.value, None, name)


def move_rows(text: str, rows: list[tuple[Path, str, Any]]) -> str:
    """Gives each row, with its cells, another band or else none. One may take another's."""
    for path, _, _ in rows:
        text = remove(text, path)
    for path, band, cells in rows:
        text = add(text, (*path[:-1], band), cells) if band else text
    return text


def take_back(text: str, path: Path) -> str:
    """Deletes what `change` says about this place, so that it is as it was."""
    levels = each_level(words(path))
    while True:
        file = Splicer(text)
        changes = list(_under(file.root, "change"))
        found = _setting(changes, path) or [one for one in changes if is_inside(one.words, path)]
        if not found and words(path[1:]) == ("type",):
            found = _setting(changes, path[:1], texts_only=True)
        if not found:
            return text
        last = found[-1]
        text = file.delete(last.entry)
        # The other levels of `1-3` keep what it gave them, unless a later line has taken over.
        if len(each_level(last.words)) > 1:
            spelling = split(".".join(last.spelling))
            for other in (one for one in each_level(last.words) if one not in levels):
                if not _setting(changes[changes.index(last) + 1 :], other):
                    key = ".".join((*spelling[:2], other[2], *spelling[3:]))
                    text = _put_last(text, key, last.entry.value.data)


def withdraw(text: str, path: Path) -> str:
    """Deletes all that the file says about this place: defining, adding or removing it too."""
    text = take_back(text, path)
    while True:
        file = Splicer(text)
        mine = [*_own(file.root), *_removals(file.root)]
        mine += (_Found(one, (one.name,)) for one in map(file.root.get, _LISTS) if one)
        found = next((one for one in mine if is_inside(one.words, path)), None)
        if found is None:
            return text
        text = file.delete(found.entry)


def _spelled(path: Path) -> str:
    return ".".join(without_short_key(path) or path)


def _put_last(text: str, key: str, value: Any) -> str:
    file = Splicer(text)
    same = [one for one in _under(file.root, "change") if one.words == words([key])]
    return _append(file.delete(same[-1].entry) if same else text, "change", key, value)


def _append(text: str, verb: str, key: str, value: Any) -> str:
    file = Splicer(text)
    section = file.root.get(verb)
    if section is None or section.value.is_empty:
        return file.start_section(verb, {key: value})
    if not section.value.has_keys:
        raise cannot_edit(f"`{verb}` must hold paths, each with a value.", "Mend that first.")
    return file.append(section.value, key, value)


def _walk(node: Node, above: Path) -> Iterator[_Found]:
    for entry in node.entries if node.has_keys else ():
        yield _Found(entry, (*above, entry.name))
        yield from _walk(entry.value, (*above, entry.name))


def _under(root: Node, section: str, above: Path = ()) -> Iterator[_Found]:
    if entry := root.get(section):
        yield from _walk(entry.value, above)


def _own(root: Node) -> Iterator[_Found]:
    """What the file defines or adds."""
    yield from _under(root, "units", ("units",))
    for section in (*_SECTIONS.split(), "add"):
        yield from _under(root, section)


def _removals(root: Node) -> Iterator[_Found]:
    section = root.get("remove")
    for entry in (section.value.entries or [section]) if section else ():
        if isinstance(entry.value.data, str):
            yield _Found(entry, (entry.value.data,))


def _setting(
    entries: Iterator[_Found] | list[_Found], path: Path, *, texts_only: bool = False
) -> list[_Found]:
    """Those that give this place its value, in the order in which they take effect."""
    short = without_short_key(path)
    whole, shortened = set(each_level(words(path))), words(short) if short else None
    return [
        one
        for one in entries
        if (
            whole.intersection(each_level(one.words))
            and not (texts_only and one.entry.value.has_keys)
        )
        or (one.words == shortened and not one.entry.value.has_keys)
    ]


def _own_home(root: Node, path: Path) -> Node | None:
    """The definition or the added row of this file's own that has room for the place."""
    parent = words(path[:-1])
    is_whole_thing = len(path) == 4 or (len(path) > 4 and parent[1] == "rows")
    added = {one.entry for one in _under(root, "add")}
    for one in _own(root):
        fits = one.words == parent and one.entry.value.has_keys
        if fits and (is_whole_thing or one.entry not in added):
            return one.entry.value
    return None
