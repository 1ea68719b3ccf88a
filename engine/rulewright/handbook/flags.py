"""The name of a yes or no as a clause, as far as its English shows what sort of word it is."""

import re

from rulewright.handbook.words import Fragment, Words, words
from rulewright.model.definitions import Named, Value

_VERBS = {
    "is": ("it is", "it is not"),
    "was": ("it was", "it was not"),
    "has": ("it has", "it does not have"),
    "had": ("it had", "it did not have"),
    "can": ("it can", "it cannot"),
} | {
    f"{verb}s": (f"it {verb}s", f"it does not {verb}")
    for verb in "count feel give hold know lack need resist risk take use wear".split()  # noqa: SIM905
}

_PARTICIPLE = r"\w{2,}[^e]ed|\w+(?:tten|dden)|lost|spent|worn|known|held|broken|frozen|stolen"
_STATES = rf"in|on|at|by|under|being|busy|dead|alive|asleep|awake|\w*conscious|{_PARTICIPLE}"
_DESCRIBES = re.compile(rf"{_STATES}|lit|open|\w{{3,}}ing", re.I)
_WEATHER = re.compile(
    r"(?:rain|snow|hail|storm|sleet|thunder|freez|thaw|blow)ing"
    r"|(?:rain|snow|storm|wind|cloud|mist|sunn|fogg|chill|mugg)y",
    re.I,
)
_FEELINGS = (
    r"\w+(?:ggy|zzy|ddy|ppy|able|less)|hungry|thirsty|weary|sleepy|ill|sick|blind|deaf|prone"
)
_DESCRIBES_SOMEBODY = re.compile(rf"(?:\w+ly )?(?:{_STATES}|\w{{3,}}ing)(?: .*)?|{_FEELINGS}", re.I)
_ADJECTIVE = re.compile(r"\w+(?:ible|ful|ous)|wet|dry|hot|cold|warm|cool|dark|lit|open|safe", re.I)
_UNCOUNTED = re.compile(r"\w+(?:tion|sion|ness|ment|ance|ence|ity|ief)", re.I)
_PLACED = re.compile(r"(\w+) ((?:at|in|on|by|within) .+)", re.I)
_OF_THINGS = ("lit", "open", "closed", "locked", "broken")
"""As in `fire lit`."""


def is_own(named: Named) -> bool:
    """Whether each character has their own, once effects have altered it."""
    return not ((named.final if isinstance(named, Value) else None) or named).shared


def is_participle(name: str) -> bool:
    """As in `lost`, which names a list by what has become of its items."""
    return bool(re.fullmatch(_PARTICIPLE, name, re.I))


def describes_somebody(name: str) -> bool:
    """Whether it can follow `you are`."""
    return bool(_DESCRIBES_SOMEBODY.fullmatch(name)) and not _WEATHER.fullmatch(name)


def opens_with_a_verb(name: str) -> bool:
    verb, _, rest = name.partition(" ")
    return bool(rest) and verb in _VERBS


def flag_words(name: Fragment, holds: bool, *, yours: bool) -> Words:
    """A name of no known sort is quoted, and said to apply, which is never wrong."""
    verb, _, rest = name.text.partition(" ")
    is_so = " is " if holds else " is not "
    if opens_with_a_verb(name.text):
        lead = _VERBS[verb][not holds]
        # As in `it is cold`, these are as often about the weather as about the character.
        is_open = verb in ("is", "was", "counts", "holds") and not describes_somebody(rest)
        if yours and not is_open:
            _, first, *more = lead.split()
            lead = " ".join(["you", plural(first), *more])
        return words(lead, " ", name._replace(text=rest))
    if rest in _OF_THINGS and not verb.endswith("ly"):
        return words("the ", name._replace(text=verb), is_so, rest)
    if describes_somebody(name.text):
        theirs = name._replace(text=re.sub(r"\btheir\b", "your", name.text))
        return words("you are " * yours, "" if holds else "not ", theirs if yours else name)
    if _WEATHER.fullmatch(name.text) or re.match(r"(?:hard|easy|safe) to ", name.text):
        return words("it", is_so, name)
    if _UNCOUNTED.fullmatch(name.text):
        return words("there is " if holds else "there is no ", name)
    if _ADJECTIVE.fullmatch(name.text):
        return words("" if holds else "not ", name)
    if placed := _PLACED.fullmatch(name.text):
        return words(name._replace(text=placed[1]), is_so, placed[2])
    return words("“", name, "” applies" if holds else "” does not apply")


def becoming(name: Fragment, holds: bool, *, yours: bool) -> Words:
    """That a step makes it so, or ends that. Nothing for a name that makes no such clause."""
    verb, _, rest = name.text.partition(" ")
    now = "now " if holds else "no longer "
    if opens_with_a_verb(name.text):
        lead = "note that " if holds else "it no longer counts that "
        return words(lead, flag_words(name, True, yours=yours))
    if rest in _OF_THINGS and not verb.endswith("ly"):
        return words("the ", name._replace(text=verb), " is ", now, rest)
    return words("you are ", now, name) if yours and describes_somebody(name.text) else []


def plural(verb: str) -> str:
    return {"is": "are", "was": "were", "has": "have", "does": "do"}.get(
        verb, verb.removesuffix("s")
    )


def said_of(name: Fragment, holds: bool) -> Words:
    """What follows a character or a row, for one of its flags."""
    verb, _, rest = name.text.partition(" ")
    if opens_with_a_verb(name.text):
        return words(_VERBS[verb][not holds].removeprefix("it"), " ", name._replace(text=rest))
    describes = _DESCRIBES.fullmatch(verb)
    return words(" is " if holds else " is not ", "" if describes else "marked ", name)
