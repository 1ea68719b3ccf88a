"""Renames a thing in the GM's own files, and proves that every name still means what it did."""

from collections import defaultdict
from collections.abc import Hashable, Sequence

from rulewright.assist.analysis import Analysis
from rulewright.assist.index import Index, Occurrence, name_of
from rulewright.assist.results import Edit, Location, applied
from rulewright.base.diagnostics import Diagnostic
from rulewright.base.errors import RulewrightError
from rulewright.base.names import name_key
from rulewright.checking.formulas.names import in_formula, refuse_reserved
from rulewright.checking.symbols import Keyword, Referent, Word
from rulewright.loading.yaml.nodes import Scalar
from rulewright.model.definitions import Column, Slot, Trigger
from rulewright.model.types import TEXT, Row, innermost
from rulewright.syntax import tree


def refusal(message: str, hint: str | None = None) -> RulewrightError:
    return RulewrightError("cannot-rename", message, None, hint)


def renamed_at(index: Index, offset: int) -> Occurrence:
    """The name at the cursor, if it is the GM's to rename."""
    found = index.at(offset)
    if found is None:
        raise refusal("There is no name here to rename.")
    name, home = name_of(found.referent), index.definition(found.referent)
    if home and home.is_bundled:
        raise refusal(f"`{name}` belongs to a bundled ruleset, which cannot be altered.")
    # A check's `target` and a trigger's `count` have a place, where no name is written.
    uses = index.groups()[index.identity(found.referent)]
    if home is None or not any(_declares(index, use, home, name) for use in uses):
        raise refusal(f"`{name}` is built in, so it cannot be renamed.")
    if name_key(found.span.text.strip('"')) != name_key(name):
        raise refusal(f"This is another name for `{name}`.", "Rename it where it has its own.")
    return found


def _declares(index: Index, use: Occurrence, home: Location, name: str) -> bool:
    is_key = not use.in_formula and name_key(use.span.text) == name_key(name)
    at = index.analysis.locate(use.span)
    return at.file == home.file and (
        is_key or (at == home and name_key(use.span.text) == name_key(name))
    )


def rename(index: Index, target: Occurrence, new: str, users: Sequence[Index]) -> list[Edit]:
    """`users` are all the files that load the one where it is defined."""
    old, identity, new = (
        name_of(target.referent),
        index.identity(target.referent),
        " ".join(new.split()),
    )
    try:
        refuse_reserved(new, target.span, local=True)
    except RulewrightError as error:
        raise refusal(error.message, error.hint) from None
    edits: dict[Location, str] = {}
    for user in users:
        _refuse_shared(user, identity, old)
        if isinstance(target.referent, Row):
            _refuse_name_as_text(user, old)
        for use in user.groups().get(identity, ()):
            at = user.analysis.locate(use.span)
            if name_key(use.span.text.strip('\\"')) != name_key(old):
                continue  # an alias
            if at.is_bundled:
                raise refusal(f"A bundled ruleset uses `{old}`, and cannot be altered.")
            if use.in_formula or at not in edits:
                edits[at] = in_formula(new) if use.in_formula else new
    found = [
        Edit(at, text) for at, text in sorted(edits.items(), key=lambda e: (e[0].file, e[0].start))
    ]
    for user in users:
        _require_same_meaning(user, found, new)
    return found


def require_sound(analysis: Analysis) -> None:
    for error in analysis.errors[:1]:
        message = f"An error may hide some uses of this name. {_located(analysis, error)}"
        raise refusal(message, "Mend it first.")


def _located(analysis: Analysis, error: Diagnostic) -> str:
    return f"{analysis.place(error._span)}: {error.message}" if error._span else error.message


def is_saved(referent: Referent) -> bool:
    """Whether a saved game may hold its name."""
    return isinstance(referent, Slot | Trigger | Row | Word) or (
        isinstance(referent, Column) and referent.is_state
    )


def _refuse_shared(user: Index, identity: Hashable, name: str) -> None:
    for namesakes in user.analysis.checked.book.namesakes.values():
        places = [user.analysis.locate(one.name.span) for one in namesakes]
        is_it = any(
            (at.file, at.start, one.kind) == identity
            for at, one in zip(places, namesakes, strict=True)
        )
        if is_it and places[1:]:
            files = " and ".join(dict.fromkeys(at.file for at in places))
            raise refusal(f"`{name}` is defined in {files}, which are used together.")


def _refuse_name_as_text(user: Index, name: str) -> None:
    """`mount.name is "mule"` would quietly turn false."""
    analysis, key = user.analysis, name_key(name)
    if user.identity(Keyword("name")) not in user.groups():
        return
    texts = [
        node.content
        for symbols in (analysis.checked.symbols, analysis.loader.symbols)
        for node in symbols.types
        if isinstance(node, tree.String) and node not in symbols.names
    ]
    for site in user.sites:
        node = site.written
        if isinstance(node, Scalar) and node.key == key and innermost(site.as_value().type) == TEXT:
            texts.append(node)
    for text in texts:
        if name_key(text.text) == key:
            message = f"The rules read a row's `name`, and `{name}` is also a text at {text.span}."
            raise refusal(message, "Compare the row itself, and not its name.")


def _require_same_meaning(user: Index, edits: list[Edit], new: str) -> None:
    by_file: dict[str, list[Edit]] = defaultdict(list)
    for edit in edits:
        by_file[edit.at.file].append(edit)
    after = Analysis(user.analysis.files, user.analysis.file, applied(edits))
    for error in after.errors[:1]:
        raise refusal(f"`{new}` will not do. {_located(after, error)}")

    def moved(at: Location) -> tuple[str, int]:
        earlier = (edit for edit in by_file.get(at.file, ()) if edit.at.end <= at.start)
        return at.file, at.start + sum(len(e.text) - (e.at.end - e.at.start) for e in earlier)

    was = {
        frozenset(moved(user.analysis.locate(use.span)) for use in uses)
        for uses in user.groups().values()
    }
    now = {
        frozenset((at.file, at.start) for at in (after.locate(use.span) for use in uses))
        for uses in Index(after).groups().values()
    }
    if was != now:
        message = f"`{new}` is in use, so a name in {user.analysis.file} would change its meaning."
        raise refusal(message, "Choose another name.")
