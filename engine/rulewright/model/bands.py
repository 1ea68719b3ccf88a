"""The stretch of each key that leads to each row of a table."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import Literal, TypeAlias

from rulewright.model.definitions import Bands, Table, Target, Words
from rulewright.model.types import Number, Row
from rulewright.values.numbers import Exact

Band: TypeAlias = dict[Literal["from", "above", "up_to", "below"], Exact]


def row_bands(table: Table) -> dict[Row, list[list[Band]]]:
    """Each row's bands for each key, the lowest first. A key that is no number has none."""

    def below(
        target: Target | None, path: list[list[Band]]
    ) -> Iterator[tuple[Row, list[list[Band]]]]:
        if isinstance(target, Words):
            for inner in dict.fromkeys((*target.targets.values(), target.otherwise)):
                yield from below(inner, [*path, []])
        elif isinstance(target, Bands):
            kind, cuts = table.keys[len(path)].type, [None, *target.starts, None]
            is_whole = isinstance(kind, Number) and (kind.whole or table.rounding)
            bands: dict[Target | None, list[Band]] = defaultdict(list)
            for (start, end), inner in zip(pairwise(cuts), target.targets, strict=True):
                band: Band = {}
                if start:
                    band["above" if start[1] else "from"] = start[0]
                if end and is_whole:
                    band["up_to"] = end[0] - 1
                elif end:
                    band["up_to" if end[1] else "below"] = end[0]
                bands[inner].append(band)
            for inner, some in bands.items():
                yield from below(inner, [*path, some])
        elif target is not None:
            yield target, path

    return dict(below(table.lookup, []))


def own_die(table: Table) -> str:
    """What a table is rolled by, if its `roll` is left out or is `d66` as books mean it."""
    assert isinstance(table.lookup, Bands)
    return f"d{'6' * table.digit_dice or table.lookup.starts[-1][0] - 1}"
