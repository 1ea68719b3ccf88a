"""Makes a house rule's file: a new one, or one that another GM has sent. None is ever replaced."""

import re
from collections.abc import Iterator
from itertools import count
from pathlib import PureWindowsPath
from typing import Literal

from rulewright import Folder, GivenError, RulewrightError
from rulewright.edits.files import RulesFile, decoded, with_plain_line_ends
from rulewright.edits.journal import is_free
from rulewright.edits.outline import outline
from rulewright.web.workbench.catalog import Catalog, Listed
from rulewright.web.workbench.names import file_for, name_of

Arrival = Literal["new", "beside", "same"]
"""Whether the folder had no file of an upload's name, another one, or that very one."""

_LONGEST = 50
"""Of a name that a file's is made from. Even in four bytes a letter, that leaves room."""
_NAMED = re.compile(r"^\W*(name|extends)\W*[:：]", re.IGNORECASE | re.MULTILINE)


def _files(name: str) -> Iterator[str]:
    return (file_for(f"{name} {n}" if n > 1 else name, ".yaml") for n in count(1))


def new(catalog: Catalog, bases: list[str], title: str = "") -> RulesFile:
    """It is not written yet."""
    if not bases:
        raise GivenError("empty-value", "Choose the rules to change.")
    catalog.load(*bases)
    if not title:
        return RulesFile.over(catalog.folder, bases)
    if any(not listed.bundled and listed.title == title for listed in catalog.available()):
        message = f"You have a house rule called “{title}” already."
        raise GivenError("already-exists", message, None, "Choose another name.")
    return _over(catalog, bases, title)


def made_over(catalog: Catalog, bases: list[str]) -> list[Listed]:
    """The GM's own house rules over just these."""
    own = (listed for listed in catalog.available("house rule") if not listed.bundled)
    return [listed for listed in own if {*listed.relations.bases} == {*bases}]


def _over(catalog: Catalog, bases: list[str], title: str) -> RulesFile:
    file = next(file for file in _files(title) if is_free(catalog.folder, file))
    return RulesFile.over(catalog.folder, bases, file.removesuffix(".yaml"), title)


def for_game(catalog: Catalog, bases: list[str], game: str) -> RulesFile:
    """The one that an earlier visit made, even if the game has since been taken off it."""
    catalog.load(*bases)
    title = f"{name_of(game.rpartition('/')[2])[:_LONGEST]} house rules"
    for file in _files(title):
        if is_free(catalog.folder, file):
            break
        if _top(_text(catalog.folder, file), "extends") == (bases if bases[1:] else bases[0]):
            return RulesFile(catalog.folder, file)
    return _over(catalog, bases, title)


def _text(folder: Folder, file: str) -> str:
    try:
        return RulesFile(folder, file).text
    except RulewrightError:
        return ""


def _top(text: str, key: str) -> object:
    try:
        member = outline(text).get(key)
    except RulewrightError:
        return None
    return member and member.value.data


def receive(folder: Folder, name: str, data: bytes) -> tuple[str, Arrival]:
    """Gives its file. One with a mistake is kept too, since the editor shows how to mend it."""
    name, text = PureWindowsPath(name).name, decoded(data)[1]
    is_yaml = name.casefold().endswith((".yaml", ".yml"))
    if text is None and is_yaml:
        hint = "Save it again as plain text, and choose UTF-8 as the encoding."
        raise GivenError("encoding", f"“{name}” is not saved as UTF-8.", None, hint)
    text = (text or "").removeprefix("\ufeff")
    if not data.strip():
        raise GivenError("empty-value", f"“{name}” is empty.", None, "Ask for the file again.")
    if _top(text, "rules") and (_top(text, "party") or _top(text, "steps")):
        hint = "To play it, copy it into the folder that Home names."
        raise GivenError("bad-value", f"“{name}” is a scenario, and not a house rule.", None, hint)
    if not (_top(text, "name") or (is_yaml and _NAMED.search(text))):
        hint = "Choose a file that Download has made. For a table, press Import in a house rule."
        raise GivenError("bad-value", f"“{name}” is not a house rule.", None, hint)
    for number, file in enumerate(_files(name_of(name)[:_LONGEST].strip() or "house rule")):
        if is_free(folder, file):
            RulesFile(folder, file, text).save(text)
            return file, "beside" if number else "new"
        if with_plain_line_ends(_text(folder, file)) == with_plain_line_ends(text):
            break
    return file, "same"
