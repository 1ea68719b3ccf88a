"""Bounds the work of an edit, which reads the whole text again for each line that it alters."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

from rulewright.edits.outline import Node, cannot_edit, outline

# An edit stops once it is past both.
MOST_READINGS, MOST_CHARACTERS = 10, 1_000_000


@dataclass
class _Edit:
    last: tuple[str, Node] | None = None
    readings: int = 0
    characters: int = 0


_EDIT: ContextVar[_Edit | None] = ContextVar("edit", default=None)


@contextmanager
def one_edit() -> Iterator[None]:
    """An edit that is made of other edits counts as one."""
    token = _EDIT.set(_EDIT.get() or _Edit())
    try:
        yield
    finally:
        _EDIT.reset(token)


def read(text: str) -> Node:
    edit = _EDIT.get() or _Edit()
    if edit.last is None or edit.last[0] != text:
        edit.readings += 1
        edit.characters += len(text)
        if edit.readings > MOST_READINGS and edit.characters > MOST_CHARACTERS:
            raise cannot_edit(
                "A form cannot alter so many lines at once.", "Alter them in the text."
            )
        edit.last = text, outline(text)
    return edit.last[1]
