"""Rulewright, a rules engine for tabletop role-playing games. What is named here is public."""

from importlib import import_module
from typing import TYPE_CHECKING

import_module("rulewright.syntax")  # refuses an old Lark at once

# A name's module is imported on first use, so that a command pays only for what it needs.
_MODULES = {
    "api.character": "ActiveEffect Character",
    "api.checking": "CheckReport check",
    "api.coverage": "Coverage Unreached",
    "api.differences": "diff",
    "api.distributions": "Distribution",
    "api.files": "Bundled list_bundled",
    "api.game": "Game",
    "api.loading": "load load_scenario loads",
    "api.odds": "Odds Outlook",
    "api.rules": "Roll Rules",
    "api.saves": "editing resume resumes",
    "api.scenarios": "Scenario",
    "api.testing": "ExampleReport ExampleResult run_examples",
    "api.values": "to_json to_text",
    "base.diagnostics": "Diagnostic",
    "base.errors": "DiceError ExpectationError GivenError LimitError MissingInputError "
    "PlayError RefusedError RulesError RulewrightError",
    "base.limits": "Limits",
    "loading.folders": "Folder",
    "loading.resolver": "RulesText",
    "playing.dice": "DiceNeededError DieRequest",
    "playing.explanations": "Explanation",
    "playing.log": "Entry",
    "playing.upcoming": "Due",
    "saving.errors": "SaveError",
    "values.quantity": "Quantity",
}

if TYPE_CHECKING:
    from rulewright.api.character import ActiveEffect, Character
    from rulewright.api.checking import CheckReport, check
    from rulewright.api.coverage import Coverage, Unreached
    from rulewright.api.differences import diff
    from rulewright.api.distributions import Distribution
    from rulewright.api.files import Bundled, list_bundled
    from rulewright.api.game import Game
    from rulewright.api.loading import load, load_scenario, loads
    from rulewright.api.odds import Odds, Outlook
    from rulewright.api.rules import Roll, Rules
    from rulewright.api.saves import editing, resume, resumes
    from rulewright.api.scenarios import Scenario
    from rulewright.api.testing import ExampleReport, ExampleResult, run_examples
    from rulewright.api.values import to_json, to_text
    from rulewright.base.diagnostics import Diagnostic
    from rulewright.base.errors import (
        DiceError,
        ExpectationError,
        GivenError,
        LimitError,
        MissingInputError,
        PlayError,
        RefusedError,
        RulesError,
        RulewrightError,
    )
    from rulewright.base.limits import Limits
    from rulewright.loading.folders import Folder
    from rulewright.loading.resolver import RulesText
    from rulewright.playing.dice import DiceNeededError, DieRequest
    from rulewright.playing.explanations import Explanation
    from rulewright.playing.log import Entry
    from rulewright.playing.upcoming import Due
    from rulewright.saving.errors import SaveError
    from rulewright.values.quantity import Quantity
else:

    def __getattr__(name: str) -> object:
        for module, names in _MODULES.items():
            if name in names.split():
                globals()[name] = getattr(import_module(f"rulewright.{module}"), name)
                return globals()[name]
        raise AttributeError(f"module 'rulewright' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})


__version__ = "0.1.0"

__all__ = [
    "ActiveEffect",
    "Bundled",
    "Character",
    "CheckReport",
    "Coverage",
    "Diagnostic",
    "DiceError",
    "DiceNeededError",
    "DieRequest",
    "Distribution",
    "Due",
    "Entry",
    "ExampleReport",
    "ExampleResult",
    "ExpectationError",
    "Explanation",
    "Folder",
    "Game",
    "GivenError",
    "LimitError",
    "Limits",
    "MissingInputError",
    "Odds",
    "Outlook",
    "PlayError",
    "Quantity",
    "RefusedError",
    "Roll",
    "Rules",
    "RulesError",
    "RulesText",
    "RulewrightError",
    "SaveError",
    "Scenario",
    "Unreached",
    "check",
    "diff",
    "editing",
    "list_bundled",
    "load",
    "load_scenario",
    "loads",
    "resume",
    "resumes",
    "run_examples",
    "to_json",
    "to_text",
]
