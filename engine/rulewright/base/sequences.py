"""What two versions of a list have in common, so that a small change costs little."""

from collections.abc import Sequence


def common_ends(old: Sequence[object], new: Sequence[object]) -> tuple[int, int]:
    """How many items the two share at the start, and how many of the others at the end."""
    head = len(old) if old is new else _common_start(old, new)
    most = min(len(old), len(new)) - head
    for tail in (most, most - 1):  # one stretch put in or taken out, or one item changed
        if tail >= 0 and old[len(old) - tail :] == new[len(new) - tail :]:
            return head, tail
    return head, _common_start(old[head:][::-1], new[head:][::-1])


def _common_start(old: Sequence[object], new: Sequence[object]) -> int:
    """Bisects, since comparing slices is far faster than a loop. Most lists change at the end."""
    low, high = 0, min(len(old), len(new))
    middle = high
    while low < high:
        if old[low:middle] == new[low:middle]:
            low = middle
        else:
            high = middle - 1
        middle = (low + high + 1) // 2
    return low
