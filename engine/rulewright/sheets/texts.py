"""Writes a cell as a text of the language, in which links roll the tables that they lead to."""

from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import assert_never
from urllib.parse import unquote

from rulewright.base.spans import Span
from rulewright.sheets.grid import Cell, Formula, Link, Part
from rulewright.sheets.marks import with_dice
from rulewright.sheets.names import slug
from rulewright.sheets.options import Job


def escaped(text: str) -> str:
    return text.replace("{", "{{").replace("}", "}}")


@dataclass
class Links:
    """The rolled tables that a link can lead to."""

    columns: dict[str, list[str]] = field(default_factory=dict)
    """For each table, the names of its columns, or none if a row is one value."""
    _tables: dict[tuple[str, str], list[str]] = field(default_factory=lambda: defaultdict(list))
    _rolls: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))

    def add(self, table: str, file: str, anchors: list[str], columns: list[str]) -> None:
        self.columns[table] = columns
        names = {slug(anchor.rpartition(".")[2]) for anchor in anchors} - {""}
        for place in {
            (slug(file), ""),
            *((slug(file), name) for name in names),
            *((name, "") for name in names),
        }:
            self._tables[place].append(table)

    def find(self, link: Link, file: str) -> str | None:
        """The one table at the link's target. An address on the web is none."""
        if "://" in link.target:
            return None
        path, _, anchor = unquote(link.target).replace("^", "#").partition("#")
        name = PurePosixPath(path).name.removesuffix(".md")
        # Foundry gives a table a new id when it is imported, and then only its name is left.
        label = link.text if "RollTable." in path else ""
        for place in filter(None, (name, name.rpartition(".")[2], label)) if name else (file,):
            found = self._tables.get((slug(place), slug(anchor)), [])
            if found[1:]:
                found = [table for table in found if table == slug(anchor or place)]
            if found:
                return found[0]
        return None

    def connect(self, table: str, other: str) -> bool:
        """False where the other leads back to this one, which the language does not allow."""
        seen, ahead = {other}, [other] if other != table else []
        while ahead:
            found = self._rolls[ahead.pop()] - seen
            seen |= found
            ahead += found
        if other != table and table in seen:
            return False
        self._rolls[table].add(other)
        return True


@dataclass
class Texts:
    job: Job
    links: Links
    table: str
    file: str

    def template(self, cell: Cell) -> str:
        parts = [*cell.parts]
        if self.job.options.roll_dice:
            parts = [
                one
                for part in parts
                for one in (with_dice(part) if isinstance(part, str) else [part])
            ]
        return "".join(self._piece(part, cell.span) for part in parts)

    def _piece(self, part: Part, span: Span) -> str:
        match part:
            case str():
                return escaped(part)
            case Formula():
                return f"{{{part.text}}}"
            case Link():
                return self._link(part, span) or self._piece(part.text, span)
            case _:
                assert_never(part)

    def _link(self, link: Link, span: Span) -> str | None:
        if (table := self.links.find(link, self.file)) is None:
            return None
        if not self.links.connect(self.table, table):
            message = f"`{table}` leads back to this table, so the link stays as words."
            self.job.findings.warn("left-out", message, span)
            return None
        if not (columns := self.links.columns[table]):
            return f"{{{table}()}}"
        return f"{{{table}().{slug(link.column) if slug(link.column) in columns else columns[0]}}}"
