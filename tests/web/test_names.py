"""Any name for a game or a house rule, as a file that every system can hold."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rulewright import GivenError
from rulewright.web.workbench.names import file_for, name_of


@pytest.mark.parametrize(
    "name", ["Session #3", "Tom & Ann", "Tom’s game", "con saves", "com10", "my.con", "50% off"]
)
def test_a_name_that_is_safe_is_the_file_s(name):
    assert file_for(name, ".json") == f"{name}.json"


@pytest.mark.parametrize("name", ["con", "CON", "nul .old", "Aux", "prn", "com1", "lpt²"])
def test_no_file_is_named_as_a_device_of_windows(name):
    file = file_for(name, ".json")
    assert (file[0], name_of(file)) == ("%", name)


@settings(max_examples=200, derandomize=True)
@given(st.text('ab2F%./\\:*?"<>| \né🐴', min_size=1, max_size=12).filter(str.strip))
def test_any_name_comes_back_from_a_file_that_is_visible_and_stays_in_its_folder(name):
    file = file_for(name, ".json")
    assert name_of(file) == name.strip()
    assert not re.search(r'^\.|[/\\:*?"<>|\n]', file)


@pytest.mark.parametrize(("name", "message"), [("  ", "Type a name"), ("é" * 200, "too long")])
def test_a_name_that_no_file_can_have_is_refused(name, message):
    with pytest.raises(GivenError, match=message):
        file_for(name, ".json")
