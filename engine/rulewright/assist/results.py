"""What an editor is told. Offsets count characters, from after any byte order mark."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeAlias

from rulewright.base.diagnostics import Diagnostic
from rulewright.base.names import name_key
from rulewright.model.prose import Noted

Kind: TypeAlias = Literal[
    "key",
    "file",
    "type",
    "unit",
    "value",  # an input, state, a track or an effect
    "rule",
    "table",
    "column",
    "word",  # a row, a choice's word, an outcome or a character
    "local",
    "function",
    "action",  # or a check
    "trigger",
    "keyword",
]


@dataclass(frozen=True)
class Location:
    file: str
    """As the workspace names it. Under a folder, a bundled file is `rulesets/NAME.yaml`."""
    start: int
    end: int
    text: str = field(compare=False, repr=False)
    """The whole file, since it may be unsaved or outside the folder."""
    is_bundled: bool = False


class Edit(NamedTuple):
    at: Location
    text: str


def applied(edits: Iterable[Edit]) -> dict[str, str]:
    """The new text of each file that they alter."""
    texts: dict[str, str] = {}
    for at, new in sorted(edits, key=lambda edit: -edit.at.start):
        text = texts.get(at.file, at.text)
        texts[at.file] = text[: at.start] + new + text[at.end :]
    return texts


class Fix(NamedTuple):
    title: str
    edit: Edit


class Problem(NamedTuple):
    diagnostic: Diagnostic
    at: Location
    """In the file that was asked about. A fault in a base stands where the bases are named."""
    message: str
    """That of the diagnostic, after the base's name and line if it is in one."""
    related: list[tuple[str, Location]]


class Option(NamedTuple):
    label: str
    kind: Kind
    detail: str = ""
    note: str | Noted = ""
    suffix: str = ""
    """What is put in after the label, such as a key's colon."""
    rank: int = 0
    """The lowest fits best."""

    @property
    def about(self) -> str:
        """Filling in a text's figures takes time, so read this only for those that are shown."""
        return self.note if isinstance(self.note, str) else str(self.note.text or "")


class Completions(NamedTuple):
    """The best first. Each stands in place of `typed`, which starts at `start`."""

    start: int
    typed: str
    options: list[Option]

    def matching(self) -> list[Option]:
        """For an editor that does not filter: those that hold what is typed, the nearest first.

        A whole word counts as much as a start does: `cold` is as near to `felt_in_cold` as to
        `cold_roll`.
        """

        def distance(option: Option) -> tuple[bool, ...]:
            name = name_key(option.label)
            is_near = name.startswith(key) or f"_{key}_" in f"_{name}_"
            return name != key, not is_near, f"_{key}" not in f"_{name}"

        key = name_key(self.typed)
        return sorted((one for one in self.options if key in name_key(one.label)), key=distance)


class Hover(NamedTuple):
    """All of it is plain text."""

    at: Location
    title: str
    written: str = ""
    """Formulas, as the house rules leave them."""
    notes: tuple[str, ...] = ()


class Heading(NamedTuple):
    name: str
    kind: Kind
    detail: str
    at: Location
    whole: Location
    children: list["Heading"]
