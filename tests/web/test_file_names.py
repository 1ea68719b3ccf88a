"""The names that the workbench takes for a new game or house rule."""

import pytest

from rulewright import GivenError
from rulewright.web.workbench.catalog import file_stem


@pytest.mark.parametrize("name", ["con", "CON.yaml", "nul .old", "Aux", "prn", "com1", "lpt²"])
def test_a_name_that_windows_keeps_is_refused_with_one_that_works(name):
    with pytest.raises(GivenError, match="Windows keeps") as raised:
        file_stem(name, ".yaml")
    offered = raised.value.hint.split("`")[1]
    assert file_stem(offered, ".yaml") == offered


@pytest.mark.parametrize("name", ["con saves", "conan", "com10", "my.con", "null"])
def test_a_name_that_only_resembles_one_is_taken(name):
    assert file_stem(f"{name}.yaml", ".yaml") == name
