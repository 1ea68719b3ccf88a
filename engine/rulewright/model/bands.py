"""The stretch of each key that leads to each row of a table."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Literal, TypeAlias

from rulewright.model.definitions import Bands, Table, Target, Words
from rulewright.model.types import Number, Row
from rulewright.values.numbers import Exact

Band: TypeAlias = dict[Literal["from", "above", "up_to", "below"], Exact]


def row_bands(table: Table) -> Iterator[tuple[Row, list[Band | None]]]:
    """A key that is no number has no band."""

    def below(
        target: Target | None, path: list[Band | None]
    ) -> Iterator[tuple[Row, list[Band | None]]]:
        if isinstance(target, Words):
            for inner in (*target.targets.values(), target.otherwise):
                yield from below(inner, [*path, None])
        elif isinstance(target, Bands):
            kind, cuts = table.keys[len(path)].type, [None, *target.starts, None]
            is_whole = isinstance(kind, Number) and (kind.whole or table.rounding)
            for (start, end), inner in zip(pairwise(cuts), target.targets, strict=True):
                band: Band = {}
                if start:
                    band["above" if start[1] else "from"] = start[0]
                if end and is_whole:
                    band["up_to"] = end[0] - 1
                elif end:
                    band["up_to" if end[1] else "below"] = end[0]
                yield from below(inner, [*path, band])
        elif target is not None:
            yield target, path

    return below(table.lookup, [])
