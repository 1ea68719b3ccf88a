"""Finds every error and warning in rulesets and scenarios, without playing them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from rulewright.api.files import expand
from rulewright.api.loading import Loader
from rulewright.base.diagnostics import Diagnostic
from rulewright.base.errors import Findings
from rulewright.base.limits import Limits
from rulewright.checking.scenarios import check_examples
from rulewright.loading.resolver import Reference

if TYPE_CHECKING:
    from rulewright.base.json_types import CheckReportJson


@dataclass(frozen=True)
class CheckReport:
    files: int
    diagnostics: list[Diagnostic]

    @property
    def errors(self) -> int:
        return sum(diagnostic.severity == "error" for diagnostic in self.diagnostics)

    @property
    def warnings(self) -> int:
        return len(self.diagnostics) - self.errors

    def to_json(self) -> "CheckReportJson":
        return {
            "diagnostics": [*map(Diagnostic.to_json, self.diagnostics)],
            "files": self.files,
            "errors": self.errors,
            "warnings": self.warnings,
        }


def check(
    *paths: Reference,
    house: Sequence[Reference] = (),
    over: Sequence[Reference] = (),
    exclude: Sequence[str] = (),
    limits: Limits | None = None,
) -> CheckReport:
    """Check files, folders, bundled names or texts. A fault is in the report, and is not raised.

    Each is loaded by itself, with the rules of `over` before it and those of `house` after.
    """
    missing = Findings()
    files: list[Reference] = []
    for path in paths:
        with missing.collecting():
            files += expand([path], exclude)
    found = missing.all()
    for file in dict.fromkeys(files):
        loader = Loader(limits, (*over, *paths, *house))
        check_file(loader, file, over, house)
        found += loader.findings.all()
    # A base that several files extend has its faults once.
    unique = {(d.file, d.line, d.column, d.code, d.message): d for d in found}
    return CheckReport(len(set(files)), list(unique.values()))


def check_file(
    loader: Loader, file: Reference, over: Sequence[Reference], house: Sequence[Reference]
) -> None:
    """With its examples, or as a scenario. What is wrong goes to the loader's findings."""
    with loader.findings.collecting():
        documents = loader.open_all([*over, file, *house])
        document = documents.pop(len(over) if documents[len(over)].is_scenario else 0)
        checked, _ = loader.scenario(document, documents)
        for _, _, findings in check_examples(
            checked.model, loader.resolver.open(file).root, loader.symbols
        ):
            loader.findings.merge(findings)
