"""Help while typing, for any editor: errors, completion, hover, navigation and rename."""

from rulewright.assist.formulas import complete_formula
from rulewright.assist.recognising import is_rules
from rulewright.assist.results import (
    Completions,
    Edit,
    Fix,
    Heading,
    Hover,
    Kind,
    Location,
    Option,
    Problem,
    applied,
)
from rulewright.assist.workspace import Workspace

__all__ = [
    "Completions",
    "Edit",
    "Fix",
    "Heading",
    "Hover",
    "Kind",
    "Location",
    "Option",
    "Problem",
    "Workspace",
    "applied",
    "complete_formula",
    "is_rules",
]
