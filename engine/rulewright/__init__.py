"""Rulewright, a rules engine for tabletop role-playing games. What is named here is public."""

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
