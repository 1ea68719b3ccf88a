"""When two spellings are the same name, and what a misspelt one was meant to be."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from itertools import islice

from rulewright.base.allowance import Allowance
from rulewright.base.offers import did_you_mean

# One character for one, so that a place in the tidied text is the same place in the original.
_TYPOGRAPHY = str.maketrans(
    {
        **dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-"),
        **dict.fromkeys("\u00a0\u2007\u2009\u202f\u3000", " "),
        **dict.fromkeys("\u201c\u201d\u201e", '"'),
        **dict.fromkeys("\u2018\u2019", "'"),
        **dict.fromkeys("\u00ba\u02da", "°"),
        "\u2206": "Δ",
        "\u2044": "/",
        "×": "*",
        "÷": "/",
    }
)
_SEPARATOR = re.compile(r"(?<=\S)-(?=\S)|\s+")

# In pairs of letters compared. That makes at most 300 searches, and fewer among many names.
ALL_SEARCHES, _A_SEARCH, _AN_OPTION = 12_000_000, 40_000, 100
_SEARCHES: ContextVar[Allowance | None] = ContextVar("searches", default=None)


def tidy(text: str) -> str:
    """Replace a book's dashes, quotes and spaces with a keyboard's."""
    return text if text.isascii() else text.translate(_TYPOGRAPHY)


def name_key(text: str) -> str:
    """The form in which names are compared. A minus sign (`from -5`) is no separator."""
    if text.isascii() and (text.isidentifier() or text.isdigit()):
        return text.lower()
    # Normalizing is quadratic in a run of accents, and YAML takes no key this long.
    text = unicodedata.normalize("NFC", tidy(text)) if len(text) <= 1_024 else tidy(text)
    return _SEPARATOR.sub("_", text.strip().casefold())


@contextmanager
def sharing_suggestions(allowance: Allowance | None = None) -> Iterator[None]:
    """One allowance for every search inside, since each mistake searches every name."""
    token = _SEARCHES.set(_SEARCHES.get() or allowance or Allowance(ALL_SEARCHES))
    try:
        yield
    finally:
        _SEARCHES.reset(token)


def may_suggest() -> bool:
    """Whether it is still worth gathering options."""
    allowance = _SEARCHES.get()
    return allowance is None or allowance.left >= 0


def nearest(word: str, options: Iterable[str]) -> str | None:
    """The option that `word` is most likely a misspelling of."""
    allowance = _SEARCHES.get() or Allowance(ALL_SEARCHES)
    # NFKC turns the wide letters of an East Asian keyboard into plain ones.
    wanted = name_key(unicodedata.normalize("NFKC", word[:100]))[:100]
    if not allowance.take(_A_SEARCH):
        return None
    spellings = {}
    for option in options:
        if not allowance.take(_AN_OPTION + len(wanted) * len(option)):
            return None
        spellings[name_key(option)] = option
    import difflib  # only a mistake needs it

    close = difflib.get_close_matches(wanted, spellings, n=1, cutoff=0.66)
    return spellings[close[0]] if close else None


def suggest(word: str, options: Iterable[str], *, most: int = 12) -> str | None:
    """A hint with the nearest option, or with all of them when they are few."""
    options = list(options) if may_suggest() else []
    if close := nearest(word, options):
        return did_you_mean(close)
    if 0 < len(options) <= most:
        return f"Choose from {listing(options, 'or')}."
    return None


def listing(words: Iterable[str], last: str = "and") -> str:
    """The words in backticks, joined as in a sentence."""
    words = words if isinstance(words, Collection) else list(words)
    quoted = [f"`{word}`" for word in islice(words, 20)]
    if len(words) > 20:
        quoted.append(f"{len(words) - 20} more")
    return f"{', '.join(quoted[:-1])} {last} {quoted[-1]}" if len(quoted) > 1 else "".join(quoted)


def counted(count: int, singular: str, plural: str | None = None) -> str:
    return f"{count:,} {singular if count == 1 else plural or singular + 's'}"


def printable(text: str) -> str:
    """Spell out whatever a terminal would obey rather than show, line breaks included."""
    if text.isprintable():
        return text
    return "".join(ascii(char)[1:-1] if _is_control(char) else char for char in text)


def _is_control(char: str) -> bool:
    reorders = "\u202a" <= char <= "\u202e" or "\u2066" <= char <= "\u2069"
    return (
        reorders or char in "\ufffe\uffff" or unicodedata.category(char) in ("Cc", "Cs", "Zl", "Zp")
    )
