"""The package's names are imported on first use."""

import subprocess
import sys

import pytest

import rulewright


def test_a_new_process_sees_every_name():
    program = """
import rulewright
assert set(rulewright.__all__) <= set(dir(rulewright))
from rulewright import *
from typing import get_args
unions = {name for name in rulewright.__all__ if get_args(globals()[name])}
assert unions == {"EntryJson", "Value", "ValueJson"}
assert all(globals()[name] | None for name in unions)
assert all(globals()[name].__name__ == name for name in set(rulewright.__all__) - unions)
"""
    subprocess.run([sys.executable, "-c", program], check=True)


@pytest.mark.parametrize("name", ["Loader", "oad", "Error"])
def test_no_other_name_is_exported(name):
    with pytest.raises(AttributeError, match=f"has no attribute '{name}'"):
        getattr(rulewright, name)
