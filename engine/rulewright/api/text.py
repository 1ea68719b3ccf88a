"""What front ends need to put names, times and values into words."""

from typing import Any, TypeAlias

from rulewright.base.diagnostics import source_line
from rulewright.base.filenames import for_system, from_system
from rulewright.base.names import counted, listing, name_key, printable, suggest
from rulewright.loading.shapes import JOINED
from rulewright.loading.yaml.emitter import as_yaml
from rulewright.model.definitions import GM
from rulewright.model.prose import capitals_in, has_figures, with_capitals
from rulewright.values.numbers import decimal
from rulewright.values.quantity import show_clock, show_duration
from rulewright.values.unit_table import UnitSystem

__all__ = [
    "GM",
    "JOINED",
    "capitals_in",
    "counted",
    "decimal",
    "for_system",
    "from_system",
    "has_figures",
    "listing",
    "name_key",
    "printable",
    "show_clock",
    "show_duration",
    "source_line",
    "suggest",
    "with_capitals",
]

Units: TypeAlias = UnitSystem | None
"""None leaves each amount in the unit that the rules use."""


def as_typed(value: Any) -> str:
    """A value of `describe` or `diff` as a GM would type it, with no quotes around a formula."""
    return value if isinstance(value, str) else as_yaml(value)
