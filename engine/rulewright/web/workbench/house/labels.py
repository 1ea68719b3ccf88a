"""A GM's words for the places in the rules, which the file has as keys and paths."""

import re
from typing import Any

from rulewright.edits.paths import Path
from rulewright.edits.places import Place
from rulewright.web.workbench.spelling import PLAIN, Spelling, spoken

_KEYS = {
    "is": "formula",
    "text": "description",
    "type": "kind of value",
    "start": "starts at",
    "min": "lowest",
    "max": "highest",
    "aliases": "other names",
    "while": "only while",
    "when": "condition",
    "every": "how often",
    "after": "after how long",
    "at": "time of day",
    "lasts": "how long it lasts",
    "on_break": "after a break",
    "before": "goes ahead of",
    "for": "for each",
    "do": "steps",
    "requires": "allowed only if",
    "like": "counts as",
    "round": "rounding",
}
_WITH_A_NAME = {
    "levels": "level {}",
    "then": "on {}",
    "rows": "{}",
    "columns": "column {}",
    "weights": "weight of {}",
    "outcomes": "outcome {}",
    "given": "given {}",
    "roll": "roll for {}",
    "key": "key {}",
    "add": "added to {}",
    "multiply": "{} multiplied by",
    "at_least": "{} at least",
    "at_most": "{} at most",
    "set": "{} set to",
}
_KEY = re.compile(r"`(every|after|lasts|at|when|while|requires|start)`(?= (?:must|needs|cannot) )")
_TYPES = {"flag": "yes or no", "integer": "a whole number", "number": "any number"}
_UNDERSCORE = re.compile(r"(?<=\w)_(?=\w)")


def plain(words: str) -> str:
    """A message or a line of the log, with its names as words."""
    return _UNDERSCORE.sub(" ", words.replace("`", "").replace("Δ°", "°"))


def with_labels(message: str) -> str:
    """The checker names a key of the file, where the form has a label."""
    return _KEY.sub(lambda found: f"“{spoken(_KEYS[found[1]])}”", message)


def label(keys: Path) -> str:
    """Of the keys inside a definition or a level."""
    return spoken(_in_words(keys))


def _in_words(keys: Path) -> str:
    parts, rest = list[str](), [*keys]
    while rest:
        key = rest.pop(0)
        if key == "rows" and rest:  # the rest are the table's own names
            parts, rest = [*parts, *rest], []
        elif key in _WITH_A_NAME and rest:
            parts.append(_WITH_A_NAME[key].format(rest.pop(0)))
        else:
            parts.append(_KEYS.get(key, key))
    return ", ".join(parts).replace("_", " ")


def title(path: Path, spelling: Spelling = PLAIN) -> str:
    """`cold.levels.1.add.agility` is `Cold, level 1, added to agility`."""
    name, *keys = path[1:] if path[0] == "units" and path[1:] else path
    inside = "" if keys == ["is"] else _in_words(tuple(keys))
    return spelling.label(", ".join(filter(None, (name, inside))))


def field_label(place: Place, spelling: Spelling = PLAIN) -> str:
    """A cell or a threshold has a name of its own."""
    return spelling.label(place.name or _in_words(place.keys))


def type_in_words(key: str, shown: str) -> str:
    return _TYPES.get(shown, shown) if key == "type" else shown


def summary(value: Any, keys: Path = ()) -> str:
    """Whatever the file has at a place, on one line and with no brackets or backticks."""
    if isinstance(value, list):
        return "; ".join(map(summary, value)) or "none"
    if not isinstance(value, dict):
        return plain(str(value))

    def part(key: str) -> str:
        if key in _WITH_A_NAME and isinstance(value[key], dict) and not keys:
            return summary(value[key], (key,))
        return f"{label((*keys, key))}: {type_in_words(key, summary(value[key]))}"

    return " · ".join(map(part, value)) or "none"
