"""Reads the numbers that head a rolled table's rows, and the dice that go with them."""

import math
import re
from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from rulewright.base.names import tidy

_DIE = r"\d{0,4}d(?:\d{1,7}|%|f)(?:(?:kh|kl|dh|dl)\d{0,3}|!)?"
_DICE = re.compile(rf"(?=.*d)\(?(?:{_DIE}|\d+)\)?(?: ?[-+*/] ?\(?(?:{_DIE}|\d+)\)?)*")
DICE_IN_WORDS = re.compile(
    r"(?<![\w.'’/])\d{0,4}d(?:\d{1,7}\b|%)"
    r"(?:(?: ?[-+−×x*] ?|–)(?:\d{0,4}d\d{1,7}|\d{1,3}(?:,\d{3})+|\d{1,9})\b(?![.,]\d))*",
    re.I,
)
_NUMBER = r"-?\d{1,9}"
_BAND = re.compile(
    rf"""(?P<low>{_NUMBER})(?:\ ?(?:-+|to|\.\.|~)\ ?(?P<high>\d{{1,9}}|(?<=[ o])-\d{{1,9}}))?
       | (?P<sign>[<>]=?|[≤≥]|up\ to|below|under|above|over)\ ?(?P<bound>{_NUMBER})
       | (?P<end>{_NUMBER})\ ?(?:(?P<up>\+|(?:or|and)\ (?:more|higher|above|over|up|greater))
                                 |-|(?:or|and)\ (?:less|fewer|lower|below|under))
    """,
    re.VERBOSE,
)
_NARROW = {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)}
_FACES = (2, 3, 4, 6, 8, 10, 12, 20, 30, 100, 1000)
_ZEROS = {"00": 100, "000": 1000}


class Key(NamedTuple):
    label: str
    """As the language writes it."""
    ranges: tuple[tuple[float, float], ...]

    @property
    def low(self) -> float:
        return min((low for low, _ in self.ranges), default=math.inf)

    @property
    def is_one_number(self) -> bool:
        return len(self.ranges) == 1 and self.ranges[0][0] == self.ranges[0][1]

    def meets(self, other: "Key") -> bool:
        return any(a <= d and c <= b for a, b in self.ranges for c, d in other.ranges)


def plain(text: str) -> str:
    """On one line, with a keyboard's dashes, and narrow digits and brackets."""
    return " ".join(tidy(text).translate(_NARROW).split())


def as_dice(text: str) -> str | None:
    """The formula, if the text is nothing but dice and arithmetic."""
    text = re.sub(r"(?<=\d),(?=\d{3})", "", plain(text).lower())
    text = re.sub(r"(?<=[\d )])x(?= ?\d)", "*", text).replace("d%", "d100")
    is_dice = len(text) < 200 and _DICE.fullmatch(text) and text.count("(") == text.count(")")
    return text if is_dice else None


def find_die(text: str) -> tuple[str, str] | None:
    """The dice in a header such as `Roll (1d20)`, and the words that are left."""
    text = plain(text[:300])
    whole = re.sub(r"^\(([^()]*)\)$", r"\1", re.sub(r"(?i)^(?:dice|roll)\b:? ?", "", text))
    if dice := as_dice(whole):
        return re.sub(r"^1d", "d", dice), ""
    if whole.lower() in ("%", "d00", "percentile"):
        return "d100", ""
    if (found := DICE_IN_WORDS.search(whole)) and (dice := as_dice(found[0])):
        rest = re.sub(r"\( ?\)|\[ ?\]", "", whole[: found.start()] + whole[found.end() :])
        return re.sub(r"^1d", "d", dice), rest.strip(" :-.…")
    return None


def read_key(text: str) -> Key | None:
    text = re.sub(r"(?<=\d),(?=000)", "", plain(text).lower().strip("*_`"))
    text = re.sub(r"^\((.*)\)$|^\[(.*)\]$|^#?(.*?)(?:\.0+|[.):%])?$", r"\1\2\3", text[:1000])
    if text == "otherwise":
        return Key(text, ())
    labels, ranges = [], []
    for piece in re.split(r" ?(?:,|&| or (?=\d)| and (?=\d)) ?", text):
        if not (found := _BAND.fullmatch(piece)):
            return None
        label, low, high = _band(found)
        labels.append(label)
        ranges.append((low, high))
    return Key(", ".join(labels), tuple(ranges))


def _band(found: re.Match[str]) -> tuple[str, float, float]:
    if low := found["low"]:
        if not (high := found["high"]):
            return low, _ZEROS.get(low, int(low)), _ZEROS.get(low, int(low))
        label = f"{low} to {high}" if low.startswith("-") else f"{low}-{high}"
        return label, int(low), _ZEROS.get(high, int(high)) if int(low) else int(high)
    if sign := found["sign"]:
        is_up = sign in (">", ">=", "≥", "above", "over")
        is_strict = sign not in ("<=", ">=", "≤", "≥", "up to")
        end = int(found["bound"]) + is_strict * (1 if is_up else -1)
    else:
        is_up, end = bool(found["up"]), int(found["end"])
    return (f"{end}+", end, math.inf) if is_up else (f"{end} or less", -math.inf, end)


def with_zeros(keys: list[Key]) -> list[Key]:
    """A first `00` is 0. A last `0` is a d10's 10, or what a spreadsheet has left of `00`."""
    keys = [Key("00", ((0, 0),)), *keys[1:]] if keys[1:] and keys[0].label == "00" else [*keys]
    if keys[1:] and keys[-2].ranges and (found := re.fullmatch(r"(\d+-)?0", keys[-1].label)):
        start = int(found[1][:-1]) if found[1] else keys[-2].ranges[-1][1] + 1
        for top in (10, 100):
            if top / 2 < start <= top and (found[1] or start == top):
                keys[-1] = Key(f"{found[1] or ''}{top}", ((start, top),))
    return keys


def _ends(keys: Sequence[Key]) -> list[int]:
    return sorted(
        int(end) for key in keys for ends in key.ranges for end in ends if math.isfinite(end)
    )


def from_zero(die: str, keys: Sequence[Key]) -> str:
    """A book's d10 or d100 may be read from 0."""
    ends = _ends(keys) or [1]
    is_from_zero = die in ("d10", "d100") and (ends[0], ends[-1]) == (0, int(die[1:]) - 1)
    return f"{die} - 1" if is_from_zero else die


def die_for(keys: Sequence[Key]) -> tuple[str, bool] | None:
    """The die that the rows suggest, and whether no other would do as well."""
    if not (ends := _ends(keys)):
        return None
    low, high = ends[0], ends[-1]
    is_closed = all(math.isfinite(end) for key in keys for ends_ in key.ranges for end in ends_)
    if (low, high) in ((11, 66), (111, 666)) and not re.search("[0789]", "".join(map(str, ends))):
        return f"d{high}", is_closed
    if not is_closed:
        is_open_above = any(high == math.inf for key in keys for _, high in key.ranges)
        faces = next((n for n in _FACES if n >= high), high) if is_open_above else high
        return (f"d{faces}", False) if faces > 0 else None
    if low in (0, 1) and high >= low:
        is_plain = all(key.is_one_number for key in keys) or high - low + 1 in _FACES
        return f"d{high}" if low else f"d{high + 1} - 1", is_plain
    if low > 1 and high % low == 0 and high // low in _FACES:
        return f"{low}d{high // low}", False
    return None


def numbering(die: str | None, rows: int) -> list[Key]:
    """Keys for rows that have none: each total of the die in turn."""
    totals: Sequence[int] = range(1, rows + 1)
    if die in ("d66", "d666") and rows <= 6 ** (len(die) - 1):
        totals = [int("".join(faces)) for faces in product("123456", repeat=len(die) - 1)][:rows]
    elif die and re.fullmatch(r"[\dd+ -]+", die) and not re.search(r"- ?\d*d", die):
        terms = re.findall(r"(-?) ?(?:(\d*)d\d+|(\d+))", die)
        low = sum(int(sign + (number or count or "1")) for sign, count, number in terms)
        totals = range(low, low + rows)
    return [Key(str(total), ((total, total),)) for total in totals]
