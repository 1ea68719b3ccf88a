"""A damaged file gives a result or a located error of our own, and never a crash."""

import re

import pytest

from tests.support.mutations import mutant, use


@pytest.mark.parametrize("first", range(0, 120, 10))
def test_a_damaged_file(first):
    for seed in range(first, first + 10):
        if error := use(mutant(seed)):
            assert all(one.line and one.column for one in error.diagnostics), seed
            # A quoted line keeps its no-break spaces, which no terminal obeys.
            assert re.sub("[\n\u00a0\ufeff]", "", str(error)).isprintable(), seed
