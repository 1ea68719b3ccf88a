"""Has the checker read what was written, and moves what it finds to the source's cells."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from rulewright.api.loading import Loader
from rulewright.base.diagnostics import Diagnostic
from rulewright.base.errors import Findings
from rulewright.base.limits import Limits
from rulewright.base.spans import Span
from rulewright.checking.checker import Checked
from rulewright.edits.outline import Node, outline
from rulewright.edits.paths import Path, words
from rulewright.loading.resolver import Address
from rulewright.sheets.drafts import Draft
from rulewright.sheets.keys import read_key

_UNCOVERED = re.compile(r"can roll (.*), and no row covers that\.")


def check_text(address: Address, limits: Limits) -> tuple[Checked | None, Findings]:
    """The address has the text, and a path too if the text is to reach the files beside it."""
    loader, checked = Loader(limits), None
    with loader.findings.collecting():
        checked = loader.check([loader.resolver._document(address, None)])
    return checked, loader.findings


class Tracer:
    def __init__(self, file: str, text: str, drafts: Sequence[Draft]) -> None:
        self._file, self._text = file, text
        self._drafts = {words([draft.plan.name]): draft for draft in drafts}

    @cached_property
    def _paths(self) -> list[tuple[int, Path]]:
        """Where each key or item starts, with its path from the definition."""

        def walk(node: Node, above: Path) -> Iterator[tuple[int, Path]]:
            for number, member in enumerate(node.members):
                path = (*above, *words([member.name if member.key else str(number)]))
                yield member.start, path[1:]
                yield from walk(member.value, path)

        return [*walk(outline(self._text), ())]

    def _origin(self, span: Span | None) -> tuple[Draft, Span] | None:
        if span is None or span.file != self._file or not span.source.text:
            return None
        path = self._paths[bisect_right(self._paths, span.start, key=lambda pair: pair[0]) - 1][1]
        if draft := self._drafts.get(path[:1]):
            for end in range(len(path), 0, -1):
                if origin := draft.origins.get(path[1:end]):
                    return draft, origin
        return None

    def traced(self, found: Diagnostic) -> list[tuple[Draft | None, Diagnostic]]:
        """With the table that it is about. A fault that no cell has caused stays where it is."""
        related = tuple(
            (label, (self._origin(span) or (None, span))[1]) for label, span in found._related
        )
        origin = self._origin(found._span)
        if origin is None and found.code == "gap" and len(self._drafts) == 1:
            origin = (*self._drafts.values(),)[0], found._span or related[0][1]
        if origin is None:
            return [(None, replace(found, _related=related))]
        draft, span = origin
        found = replace(found, _span=span, _related=related)
        if uncovered := _UNCOVERED.search(found.message):
            return [
                (draft, _at_gap(found, run, draft))
                for run in uncovered[1].split(", ")
                if run != "…"
            ]
        if found.code == "unknown-name":
            found = replace(
                found, hint=found.hint or "A table that uses other rules needs `--into`."
            )
        return [(draft, found)]


def _at_gap(found: Diagnostic, run: str, draft: Draft) -> Diagnostic:
    """The checker points at the die. A GM needs the row after the gap, or else the last."""
    labels, gap = draft.plan.labels, read_key(run.replace(",", ""))
    later = (cell for cell in labels if gap and (key := read_key(cell.text)) and key.low > gap.low)
    message = f"No row covers {run}, which `{draft.plan.lookup.get('roll', 'the die')}` can roll."
    hint = "Widen a row or add one. If the die is wrong, give another with `--roll`."
    return replace(found, message=message, _span=next(later, labels[-1]).span, hint=hint)
