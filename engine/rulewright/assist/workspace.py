"""The files that an editor has open, and every question that it can ask about them."""

import unicodedata
from collections.abc import Iterator, Sequence
from functools import cached_property

from rulewright.assist import problems, renaming
from rulewright.assist.analysis import Analysis
from rulewright.assist.completion import complete
from rulewright.assist.files import Files
from rulewright.assist.hover import hover
from rulewright.assist.index import Index, name_of
from rulewright.assist.lines import Lines, differing
from rulewright.assist.outline import outline
from rulewright.assist.recognising import bases_of, is_rules
from rulewright.assist.results import Completions, Edit, Fix, Heading, Hover, Location, Problem
from rulewright.base.limits import Limits
from rulewright.base.names import name_key
from rulewright.checking.symbols import Referent
from rulewright.loading.folders import Folder, visible_files
from rulewright.loading.resolver import SUFFIXES, Reference
from rulewright.model.definitions import Slot

_LINES_OF_ONE_EDIT = 2
"""A line that is typed in, and the one that it was split from."""


class _Checked:
    def __init__(self, analysis: Analysis) -> None:
        self.analysis = analysis

    @cached_property
    def index(self) -> Index:
        return Index(self.analysis.repaired)


class Workspace:
    """A file is named by its path from `folder`, and then nothing outside that is read. With no
    folder it is named by its whole path. Each is checked with the rules of `over` before it.

    Work is kept from one question to the next, so keep the workspace. Only one thread may use it
    at a time.
    """

    def __init__(
        self,
        folder: Folder | None = None,
        *,
        over: Sequence[Reference] = (),
        limits: Limits | None = None,
    ) -> None:
        self._files = Files(folder, limits or Limits(), over)
        self._latest: dict[str, _Checked] = {}
        self._settled: dict[str, Analysis] = {}
        """For completion: each file as it was before the line that is being typed broke it."""
        self.roots: list[str] = []
        """With no folder, where references and rename look for more files."""

    def name(self, file: str) -> str:
        """As results name it, with links followed."""
        return self._files.name(self._files.path(file))

    def open(self, file: str, text: str) -> None:
        """Take this text for the file, until the next is given or it is closed."""
        self._files.drafts[self._files.path(file)] = text.removeprefix("\ufeff")

    def close(self, file: str) -> None:
        self._files.drafts.pop(self._files.path(file), None)
        self._latest.pop(self.name(file), None)
        self._settled.pop(self.name(file), None)

    def is_checked(self, file: str) -> bool:
        """Whether neither it nor anything that it builds on has changed since its last check."""
        kept = self._latest.get(self.name(file))
        return kept is not None and kept.analysis.is_current()

    def problems(self, file: str) -> list[Problem]:
        return problems.problems(self._checked(file).analysis)

    def fixes(self, problem: Problem) -> list[Fix]:
        """For a problem of the file as it now is."""
        return problems.fixes(self._checked(problem.at.file).analysis, problem.diagnostic)

    def prepare(self, file: str) -> None:
        """Do now, while nobody waits, what the next edit or completion would otherwise have to."""
        _ = self._names_for(self.name(file), None).base

    def complete(self, file: str, offset: int) -> Completions:
        file = self.name(file)
        text = self._files.text(file)
        return complete(self._names_for(file, Lines(text).number(offset)), text, offset)

    def hover(self, file: str, offset: int) -> Hover | None:
        checked = self._checked(file)
        return hover(checked.index, checked.analysis, offset)

    def outline(self, file: str) -> list[Heading]:
        return outline(self._checked(file).index)

    def definition(self, file: str, offset: int) -> Location | None:
        """Where the name at the cursor is defined, or the top of the file that is named there."""
        index = self._checked(file).index
        if referent := self._referent(file, offset):
            return index.definition(referent)
        found = index.file_at(offset)
        return index.analysis.locate(found[1].source.whole()._replace(end=0)) if found else None

    def references(self, file: str, offset: int) -> list[Location]:
        """Every place that names the same thing, with its definition."""
        index, referent = self._checked(file).index, self._referent(file, offset)
        if referent is None:
            return []
        identity = index.identity(referent)
        spellings = [name_of(referent), *(referent.aliases if isinstance(referent, Slot) else ())]
        found = {
            user.analysis.locate(use.span)
            for user in self._users(file, referent, spellings)
            for use in user.groups().get(identity, ())
        }
        return sorted(found, key=lambda at: (at.is_bundled, at.file, at.start))

    def renameable(self, file: str, offset: int) -> Location:
        """The name that `rename` would alter. It raises, with the reason, where there is none."""
        index = self._sound_index(file)
        return index.analysis.locate(renaming.renamed_at(index, offset).span)

    def rename(self, file: str, offset: int, name: str) -> list[Edit]:
        """The edits, which are not made. It raises unless every file would keep its meaning."""
        index = self._sound_index(file)
        target = renaming.renamed_at(index, offset)
        users = [*self._users(file, target.referent, None)]
        for user in users:
            self._sound_index(user.analysis.file)
        edits = renaming.rename(index, target, name, users)
        own = {user.analysis.file for user in users}
        for edit in edits:
            if edit.at.file not in own:
                raise renaming.refusal(
                    f"{edit.at.file} uses this name, and is not one of your files."
                )
        return edits

    def rename_warning(self, file: str, offset: int) -> str | None:
        """What to tell the GM about renaming the name at the cursor. Ask before the edits."""
        referent = self._referent(file, offset)
        if referent is None or not renaming.is_saved(referent):
            return None
        said = f"Saved games still say `{name_of(referent)}`."
        if isinstance(referent, Slot) and referent.kind != "effect":
            return f"{said} To carry their values over, put that name under `aliases`."
        return f"{said} They will open, but what they hold under that name does not carry over."

    def _sound_index(self, file: str) -> Index:
        renaming.require_sound(self._checked(file).analysis)
        return self._checked(file).index

    def _checked(self, file: str) -> _Checked:
        file = self.name(file)
        if not self.is_checked(file):
            analysis = Analysis(self._files, file)
            self._latest[file] = _Checked(analysis)
            settled = self._near(file, None)
            is_worse = settled and (
                not analysis.loader.checked or len(analysis.errors) > len(settled.errors)
            )
            if not is_worse:
                self._settled[file] = analysis
        return self._latest[file]

    def _near(self, file: str, line: int | None) -> Analysis | None:
        """The settled analysis, if only one line has been typed in since: that one, if given."""
        settled = self._settled.get(file)
        if settled is None or not settled.is_current(but=file):
            return None
        text = self._files.text(file)
        old, new = differing(settled.text, text)
        if max(len(old), len(new)) > _LINES_OF_ONE_EDIT:
            return None
        if bases_of(settled.text) != bases_of(text):
            return None
        is_there = (
            line is None or not (old or new) or new.start <= line < max(new.stop, new.start + 1)
        )
        return settled if is_there else None

    def _names_for(self, file: str, line: int | None) -> Analysis:
        return (self._near(file, line) or self._checked(file).analysis).repaired

    def _referent(self, file: str, offset: int) -> Referent | None:
        checked = self._checked(file)
        if found := checked.index.at(offset):
            return found.referent
        guessed = checked.index.guess(checked.analysis.text, offset)
        return guessed[1] if guessed else None

    def _users(self, file: str, referent: Referent, spellings: list[str] | None) -> Iterator[Index]:
        """The GM's files that load its definition. With spellings, only those that hold one."""
        index = self._checked(file).index
        yield index
        home = index.definition(referent)
        for other in self._own_files(index.analysis) if home else ():
            text = self._files.text(other)
            is_ours = other in index.analysis.loaded or is_rules(text)
            if other != index.analysis.file and is_ours and _mentions(text, spellings):
                checked = self._checked(other)
                if home and home.file in checked.analysis.loaded | checked.analysis.repaired.loaded:
                    yield checked.index

    def _own_files(self, analysis: Analysis) -> list[str]:
        files = self._files
        paths = [*files.drafts]
        paths += (
            address.path
            for address in analysis.loader.resolver.read
            if address.path and not address.bundled
        )
        if files.folder:
            paths += map(files.path, files.folder.files(*SUFFIXES))
            paths = [path for path in paths if path.is_relative_to(files.folder.path)]
        else:
            for root in map(files.path, self.roots):
                paths += visible_files(root, SUFFIXES)
            # An editor that is started on one file has no root.
            for parent in {path.parent for path in paths}:
                paths += (path for suffix in SUFFIXES for path in parent.glob(f"[!.]*{suffix}"))
        return sorted({files.name(path.resolve()) for path in paths if files.exists(path)})


def _mentions(text: str, spellings: list[str] | None) -> bool:
    plain = unicodedata.normalize("NFC", text).casefold()
    return spellings is None or any(
        all(word in plain for word in name_key(name).split("_")) for name in spellings
    )
