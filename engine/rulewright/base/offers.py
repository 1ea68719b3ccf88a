"""Hints that say what to write, and carry it as data for an editor's quick fix."""

from collections.abc import Iterable

from rulewright.base.spans import Span


class Offer(str):
    """A hint, with texts that can each stand in place of what is underlined."""

    replacements: tuple[str, ...] = ()
    span: Span | None = None
    """What they replace, where that is not what is underlined."""

    def __add__(self, more: str) -> str:
        return offering(f"{self}{more}", self.replacements, self.span)

    def format(self, *parts: object, **named: object) -> str:
        filled = (text.format(*parts, **named) for text in self.replacements)
        return offering(str.format(self, *parts, **named), filled, self.span)


def offering(hint: str, replacements: Iterable[str], span: Span | None = None) -> str:
    made = Offer(hint)
    # One with a gap is a pattern, which only the writer can fill in.
    made.replacements, made.span = tuple(text for text in replacements if "…" not in text), span
    return made


def offer(words: str, *replacements: str, span: Span | None = None) -> str:
    """`words` has a `{}` for each replacement."""
    return offering(words.format(*replacements), replacements, span)


def did_you_mean(word: str) -> str:
    return offer("Did you mean `{}`?", word)
