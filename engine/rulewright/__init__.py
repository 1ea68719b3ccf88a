"""Rulewright, a rules engine for tabletop role-playing games. What is named here is public."""

from importlib import import_module
from typing import TYPE_CHECKING

import_module("rulewright.syntax")  # refuses an old Lark at once

# A name's module is imported on first use, so that a command pays only for what it needs.
_MODULES = {
    "api.answers": "Odds",
    "api.character": "Character",
    "api.checking": "CheckReport check",
    "api.coverage": "Coverage Unreached",
    "api.differences": "diff",
    "api.distributions": "Distribution",
    "api.effects": "ActiveEffect EffectChange",
    "api.files": "Bundled list_bundled",
    "api.game": "Game",
    "api.loading": "load load_scenario loads",
    "api.odds": "Outlook",
    "api.rules": "Roll Rules",
    "api.saves": "editing resume resumes",
    "api.scenarios": "Scenario",
    "api.testing": "ExampleReport ExampleResult run_examples",
    "api.values": "to_json to_text",
    "api.varying.sensitivity": "Sensitivity",
    "api.varying.tuning": "Tuning",
    "base.diagnostics": "Diagnostic",
    "base.errors": "DiceError ExpectationError GivenError LimitError MissingInputError "
    "PlayError RefusedError RulesError RulewrightError",
    "base.json_types": "DefinitionJson DescriptionJson EntryJson GameJson ValueJson",
    "base.limits": "Limits",
    "loading.folders": "Folder",
    "loading.resolver": "RulesText",
    "playing.dice": "DiceNeededError DieRequest",
    "playing.explanations": "Explanation",
    "playing.log": "Entry",
    "playing.upcoming": "Due",
    "saving.errors": "SaveError",
    "sheets.exporting": "ExportedTable export_table",
    "sheets.importing": "ImportedTables import_tables",
    "sheets.into": "ImportedRows import_rows",
    "sheets.options": "ImportOptions",
    "values.quantity": "Quantity Value",
}

if TYPE_CHECKING:
    from rulewright.api.answers import Odds as Odds
    from rulewright.api.character import Character as Character
    from rulewright.api.checking import CheckReport as CheckReport
    from rulewright.api.checking import check as check
    from rulewright.api.coverage import Coverage as Coverage
    from rulewright.api.coverage import Unreached as Unreached
    from rulewright.api.differences import diff as diff
    from rulewright.api.distributions import Distribution as Distribution
    from rulewright.api.effects import ActiveEffect as ActiveEffect
    from rulewright.api.effects import EffectChange as EffectChange
    from rulewright.api.files import Bundled as Bundled
    from rulewright.api.files import list_bundled as list_bundled
    from rulewright.api.game import Game as Game
    from rulewright.api.loading import load as load
    from rulewright.api.loading import load_scenario as load_scenario
    from rulewright.api.loading import loads as loads
    from rulewright.api.odds import Outlook as Outlook
    from rulewright.api.rules import Roll as Roll
    from rulewright.api.rules import Rules as Rules
    from rulewright.api.saves import editing as editing
    from rulewright.api.saves import resume as resume
    from rulewright.api.saves import resumes as resumes
    from rulewright.api.scenarios import Scenario as Scenario
    from rulewright.api.testing import ExampleReport as ExampleReport
    from rulewright.api.testing import ExampleResult as ExampleResult
    from rulewright.api.testing import run_examples as run_examples
    from rulewright.api.values import to_json as to_json
    from rulewright.api.values import to_text as to_text
    from rulewright.api.varying.sensitivity import Sensitivity as Sensitivity
    from rulewright.api.varying.tuning import Tuning as Tuning
    from rulewright.base.diagnostics import Diagnostic as Diagnostic
    from rulewright.base.errors import DiceError as DiceError
    from rulewright.base.errors import ExpectationError as ExpectationError
    from rulewright.base.errors import GivenError as GivenError
    from rulewright.base.errors import LimitError as LimitError
    from rulewright.base.errors import MissingInputError as MissingInputError
    from rulewright.base.errors import PlayError as PlayError
    from rulewright.base.errors import RefusedError as RefusedError
    from rulewright.base.errors import RulesError as RulesError
    from rulewright.base.errors import RulewrightError as RulewrightError
    from rulewright.base.json_types import DefinitionJson as DefinitionJson
    from rulewright.base.json_types import DescriptionJson as DescriptionJson
    from rulewright.base.json_types import EntryJson as EntryJson
    from rulewright.base.json_types import GameJson as GameJson
    from rulewright.base.json_types import ValueJson as ValueJson
    from rulewright.base.limits import Limits as Limits
    from rulewright.loading.folders import Folder as Folder
    from rulewright.loading.resolver import RulesText as RulesText
    from rulewright.playing.dice import DiceNeededError as DiceNeededError
    from rulewright.playing.dice import DieRequest as DieRequest
    from rulewright.playing.explanations import Explanation as Explanation
    from rulewright.playing.log import Entry as Entry
    from rulewright.playing.upcoming import Due as Due
    from rulewright.saving.errors import SaveError as SaveError
    from rulewright.sheets.exporting import ExportedTable as ExportedTable
    from rulewright.sheets.exporting import export_table as export_table
    from rulewright.sheets.importing import ImportedTables as ImportedTables
    from rulewright.sheets.importing import import_tables as import_tables
    from rulewright.sheets.into import ImportedRows as ImportedRows
    from rulewright.sheets.into import import_rows as import_rows
    from rulewright.sheets.options import ImportOptions as ImportOptions
    from rulewright.values.quantity import Quantity as Quantity
    from rulewright.values.quantity import Value as Value
else:
    __all__ = sorted(" ".join(_MODULES.values()).split())

    def __getattr__(name: str) -> object:
        for module, names in _MODULES.items():
            if name in names.split():
                globals()[name] = getattr(import_module(f"rulewright.{module}"), name)
                return globals()[name]
        raise AttributeError(f"module 'rulewright' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})


__version__ = "0.2.0"
