"""Warns of braces in a note that were hardly meant to be shown as braces."""

from rulewright.base.names import name_key, nearest
from rulewright.base.offers import offering
from rulewright.checking.context import Context
from rulewright.checking.fixed_figures import words_of
from rulewright.loading.book import Path
from rulewright.loading.yaml.nodes import NOTES, Mapping, Scalar
from rulewright.model.definitions import Rule


def warn_of_unfilled(context: Context) -> None:
    texts = context.symbols.texts
    roots: dict[Mapping, Path] = {ruleset.document.root: () for ruleset in context.book.rulesets}
    own = {one.document.source for one in context.book.rulesets if not one.document.address.bundled}
    for fields, path in (roots | texts.paths).items():
        for name, note in fields:
            if name.key not in NOTES or not isinstance(note, Scalar):
                continue
            if "{" in note.text and note.span.source in own and _holds_notes(context, path):
                _check(context, note, path)


def _holds_notes(context: Context, path: Path) -> bool:
    """A row may be called `text`, too."""
    found = context.symbols.texts.wording.figures.at(words_of(".".join(path))) if path else None
    return not (found and found.shape.role == "collection")


def _check(context: Context, note: Scalar, path: Path) -> None:
    wording, names = context.symbols.texts.wording, context.model.names
    for braces, figure, _ in wording.named_in(note.text, path, wording.outdated.rank(note)):
        if figure or not context.analysis.take(len(names)):
            continue
        written = braces[1].strip("-− ")
        first = names.get(name_key(written)) or names.get(name_key(written.partition(".")[0]))
        if not first and name_key(written) == "previous":
            hint = "A note cannot take in the one that it replaces. Write its words out."
        elif first and name_key(first.name) != name_key(written):
            hint = f"`rulewright describe` lists the paths of `{first.name}`."
        elif first:
            hint = "Name a rule that is the same for everybody at all times, or give a path."
        elif close := nearest(written, (one.name for one in names.values() if type(one) is Rule)):
            sign = braces[1][: braces[1].find(written)].strip()
            hint = offering(f"Did you mean `{{{close}}}`?", [f"{{{sign}{close}}}"])
        else:
            continue
        message = f"`{written}` is no fixed figure, so these braces are shown as they are."
        context.findings.warn("unfilled-figure", message, note.at(*braces.span()), hint)
