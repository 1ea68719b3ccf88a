"""The edits of a house rule. Each function takes the file's text and gives a new one."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from rulewright.edits import paths
from rulewright.edits.outline import Member, Node, cannot_edit
from rulewright.edits.paths import Path, each_level, is_inside, words
from rulewright.edits.rereading import one_edit
from rulewright.edits.splicing import Splicer
from rulewright.loading.shapes import JOINED, KINDS


class _Line(NamedTuple):
    """A key of the file, or an item of `remove`, with the path that it stands for."""

    member: Member
    spelling: Path
    """The keys that lead to it, as the file has them."""

    @property
    def words(self) -> Path:
        return words(self.spelling)


def written(text: str, path: Path) -> Any:
    """What the file itself has for this place, `previous` and all, or None."""
    root = Splicer(text).root
    found = _setting(_under(root, "change"), path) or _setting(_own(root), path)
    return found[-1].member.value.data if found else None


@one_edit()
def change(text: str, path: Path, value: Any) -> str:
    """Alters the line that already sets this place, however it is spelled, or else writes one."""
    file = Splicer(text)
    changes = list(_under(file.root, "change"))
    setting = _setting(changes, path) or _setting(_own(file.root), path)
    if setting and len(each_level(setting[-1].words)) == len(each_level(words(path))) == 1:
        return file.replace(setting[-1].member, value)
    if setting or len(each_level(words(path))) > 1:
        # Lines for several levels overlap, and the last one wins.
        return _append(take_back(text, path), "change", _spelled(path), value)
    if home := _own_home(file.root, path):
        return file.append(home, path[-1], value)
    for depth in range(len(path) - 1, 0, -1):
        around = [line for line in changes if line.words == words(path[:depth])]
        if around and around[-1].member.value.has_keys:
            return file.append(around[-1].member.value, ".".join(path[depth:]), value)
    # Beside `speed: {is: 3}` there was room inside, so the short spelling is still free.
    return _append(text, "change", _spelled(path), value)


@one_edit()
def add(text: str, path: Path, value: Any) -> str:
    """A new row, level or outcome."""
    file = Splicer(text)
    own = {line.words for line in _own(file.root)}
    if words(path) in own:
        raise cannot_edit(f"This file has `{'.'.join(path)}` already.")
    # A band is left to `add`, which finds its place among the others.
    is_banded = any(words((path[0], key)) in own for key in ("key", "roll"))
    if len(path) == 3 and not is_banded and (home := _own_home(file.root, path)):
        return file.append(home, path[-1], value)
    return _append(text, "add", ".".join(path), value)


@one_edit()
def retitle(text: str, title: str) -> str:
    """The file's own `title`, by which people know it. Other files go by its `name` or path."""
    file = Splicer(text)
    old = file.root.get("title")
    return file.replace(old, title) if old else file.append(file.root, "title", title)


@one_edit()
def define(text: str, section: str, bodies: dict[str, Any]) -> str:
    """New definitions, by their names, in a section such as `inputs`."""
    file = Splicer(text)
    own, found = {line.words for line in _own(file.root)}, file.root.get(section)
    for name in (name for name in bodies if words([name]) in own):
        raise cannot_edit(f"This file has `{name}` already.", "Choose another name.")
    if found is None or found.value.is_empty:
        return file.start_section(section, bodies)
    if not found.value.has_keys:
        raise cannot_edit(f"`{section}` must hold definitions.", "Mend that first.")
    return file.alter_all({}, {found.value: bodies})


def add_row(text: str, path: Path, cells: Any, rows: list[Path]) -> str:
    """In a table with several keys, it may be the first of the `rows` under its first key."""
    taken = {words(row[:depth]) for row in rows for depth in range(len(row))}
    while len(path) > 3 and words(path[:-1]) not in taken:
        path, cells = path[:-1], {path[-1]: cells}
    return add(text, path, cells)


@one_edit()
def remove(text: str, path: Path) -> str:
    """Takes something out, along with whatever this file says about it."""
    root, name = Splicer(text).root, ".".join(path)
    is_own, was_removed = (
        any(line.words == words(path) for line in found) for found in (_own(root), _removals(root))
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


@one_edit()
def move_rows(text: str, rows: list[tuple[Path, str, Any]]) -> str:
    """Gives each row, with its cells, another band or else none. One may take another's."""
    for path, _, _ in rows:
        text = remove(text, path)
    for path, band, cells in rows:
        text = add(text, (*path[:-1], band), cells) if band else text
    return text


@one_edit()
def take_back(text: str, path: Path) -> str:
    """Deletes what `change` says about this place, so that it is as it was."""
    levels = each_level(words(path))
    while True:
        file = Splicer(text)
        changes = list(_under(file.root, "change"))
        found = _setting(changes, path) or [line for line in changes if is_inside(line.words, path)]
        if not found and ".".join(words(path[1:])) in paths.AMBIGUOUS_KEYS:
            found = _setting(changes, path[:1], texts_only=True)
        if not found:
            return text
        last = found[-1]
        text = file.delete(last.member)
        # The other levels of `1-3` keep what it gave them, unless a later line has taken over.
        if len(each_level(last.words)) > 1:
            spelling = paths.split(".".join(last.spelling))
            for other in (level for level in each_level(last.words) if level not in levels):
                if not _setting(changes[changes.index(last) + 1 :], other):
                    key = ".".join((*spelling[:2], other[2], *spelling[3:]))
                    text = _put_last(text, key, last.member.value.data)


@one_edit()
def withdraw(text: str, path: Path) -> str:
    """Deletes all that the file says about this place: defining, adding or removing it too."""
    text = take_back(text, path)
    while True:
        file = Splicer(text)
        mine = [*_own(file.root), *_removals(file.root)]
        mine += (_Line(member, (member.name,)) for member in map(file.root.get, JOINED) if member)
        found = next((line for line in mine if is_inside(line.words, path)), None)
        if found is None:
            return text
        text = file.delete(found.member)


def _spelled(path: Path) -> str:
    return ".".join(paths.without_short_key(path) or path)


def _put_last(text: str, key: str, value: Any) -> str:
    file = Splicer(text)
    same = [line for line in _under(file.root, "change") if line.words == words([key])]
    return _append(file.delete(same[-1].member) if same else text, "change", key, value)


def _append(text: str, verb: str, key: str, value: Any) -> str:
    file = Splicer(text)
    section = file.root.get(verb)
    if section is None or section.value.is_empty:
        return file.start_section(verb, {key: value})
    if not section.value.has_keys:
        raise cannot_edit(f"`{verb}` must hold paths, each with a value.", "Mend that first.")
    return file.append(section.value, key, value)


def _walk(node: Node, above: Path) -> Iterator[_Line]:
    for member in node.members if node.has_keys else ():
        yield _Line(member, (*above, member.name))
        yield from _walk(member.value, (*above, member.name))


def _under(root: Node, section: str, above: Path = ()) -> Iterator[_Line]:
    if member := root.get(section):
        yield from _walk(member.value, above)


def _own(root: Node) -> Iterator[_Line]:
    """What the file defines or adds."""
    yield from _under(root, "units", ("units",))
    for section in (*KINDS, "add"):
        yield from _under(root, section)


def _removals(root: Node) -> Iterator[_Line]:
    section = root.get("remove")
    for member in (section.value.members or [section]) if section else ():
        if isinstance(member.value.data, str):
            yield _Line(member, (member.value.data,))


def _setting(lines: Iterable[_Line], path: Path, *, texts_only: bool = False) -> list[_Line]:
    """Those that give this place its value, in the order in which they take effect."""
    short = paths.without_short_key(path)
    whole, shortened = set(each_level(words(path))), words(short) if short else None

    def sets(line: _Line) -> bool:
        is_text = not line.member.value.has_keys
        if whole.intersection(each_level(line.words)):
            return is_text or not texts_only
        return is_text and line.words == shortened

    return list(filter(sets, lines))


def _own_home(root: Node, path: Path) -> Node | None:
    """The definition or the added row of this file's own that has room for the place."""
    parent = words(path[:-1])
    is_whole_thing = len(path) == 4 or (len(path) > 4 and parent[1] == "rows")
    added = {line.member for line in _under(root, "add")}
    for line in _own(root):
        fits = line.words == parent and line.member.value.has_keys
        if fits and (is_whole_thing or line.member not in added):
            return line.member.value
    return None
