"""An interface as lines of `subject: fact`, and which differences between two would break a user.

A fact that starts with `requires` asks something of the user. It may go, and may not be added to a
subject that exists already. Every other fact is an offer. It may be added, and may not go.
"""

import re

_BOUND = re.compile(r"(.*: requires (max|min)\w*) (-?[\d.]+)")


def breaks(recorded, current):
    subjects = {_subject(line) for line in recorded}
    kept = set(current)
    lost = [line for line in recorded if not _is_requirement(line) and line not in kept]
    stricter = [
        line
        for line in current
        if _is_requirement(line)
        and _subject(line) in subjects
        and not any(_implies(old, line) for old in recorded)
    ]
    return [*(f"lost: {line}" for line in lost), *(f"new: {line}" for line in stricter)]


def _subject(line):
    return line.partition(": ")[0]


def _is_requirement(line):
    return line.partition(": ")[2].startswith("requires ")


def _implies(old, new):
    before, after = _BOUND.fullmatch(old), _BOUND.fullmatch(new)
    if not (before and after and before[1] == after[1]):
        return old == new
    widened = float(after[3]) - float(before[3])
    return widened >= 0 if after[2] == "max" else widened <= 0
