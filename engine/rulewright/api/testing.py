"""Runs the examples of rulesets, and the scenarios that expect something."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, cast

from rulewright.api.coverage import Coverage, CoverageTracker
from rulewright.api.files import expand
from rulewright.api.game import Game
from rulewright.api.loading import Loader
from rulewright.api.rules import Rules
from rulewright.api.scenarios import Observer, Scenario, play_through
from rulewright.base.diagnostics import Diagnostic
from rulewright.base.errors import Findings, RulewrightError
from rulewright.base.filenames import from_system
from rulewright.base.limits import Limits
from rulewright.base.spans import Span
from rulewright.checking.scenarios import check_examples
from rulewright.loading.resolver import Document, Reference, RulesText
from rulewright.model.commands import Script, expects_something
from rulewright.playing.log import Entry

if TYPE_CHECKING:
    from rulewright.base.json_types import ExampleReportJson, ExampleResultJson

_SEED = 0


@dataclass(frozen=True)
class ExampleResult:
    """One example or scenario, or a file that could not be loaded."""

    name: str
    file: str
    line: int
    diagnostics: tuple[Diagnostic, ...] = ()
    log: list[Entry] = field(default_factory=list)

    @property
    def passed(self) -> bool:
        return not self.diagnostics

    def to_json(self) -> "ExampleResultJson":
        return {
            "name": self.name,
            "file": self.file,
            "line": self.line,
            "passed": self.passed,
            "diagnostics": [error.to_json() for error in self.diagnostics],
            "log": [] if self.passed else [entry.to_json() for entry in self.log],
        }


@dataclass(frozen=True)
class ExampleReport:
    results: list[ExampleResult]
    coverage: Coverage | None = None
    skipped: list[str] = field(default_factory=list)
    """The files with no examples, and the scenarios that expect nothing."""

    @property
    def passed(self) -> int:
        return sum(result.passed for result in self.results)

    @property
    def failed(self) -> int:
        return len(self.results) - self.passed

    def to_json(self) -> "ExampleReportJson":
        results = [result.to_json() for result in self.results]
        coverage = {"coverage": self.coverage.to_json()} if self.coverage else {}
        counts = {"passed": self.passed, "failed": self.failed}
        data = {**counts, "results": results, "skipped": self.skipped, **coverage}
        return cast("ExampleReportJson", data)


def run_examples(
    *paths: Reference,
    house: Sequence[Reference] = (),
    coverage: bool = False,
    exclude: Sequence[str] = (),
    limits: Limits | None = None,
    after_step: Callable[[], object] = lambda: None,
) -> ExampleReport:
    """Test files, folders or bundled names. A scenario's own dice always fall the same way.

    `after_step` is called after each step that is played, and may raise to stop the work.
    """
    results: list[ExampleResult] = []
    tracker = CoverageTracker() if coverage else None
    skipped = []
    for path in expand(paths, exclude):
        found = [*_test_file(path, house, Loader(limits, (*paths, *house)), tracker, after_step)]
        results += found
        skipped += [] if found else [_name_of(path)]
    return ExampleReport(results, tracker.coverage() if tracker else None, skipped)


def _name_of(path: Reference) -> str:
    return path.file if isinstance(path, RulesText) else from_system(str(path))


def _errors(findings: Findings) -> tuple[Diagnostic, ...]:
    return tuple(error for error in findings.all() if error.severity == "error")


def _test_file(
    path: Reference,
    house: Sequence[Reference],
    loader: Loader,
    tracker: CoverageTracker | None,
    after_step: Callable[[], object],
) -> Iterator[ExampleResult]:
    with loader.findings.collecting():
        document, *others = loader.open_all([path, *house])
        checked, script = loader.scenario(document, others)
    if errors := _errors(loader.findings):
        name = _name_of(path)
        line = next((error.line for error in errors if error.file == name), None)
        yield ExampleResult("loading", name, line or 1, errors)
        return
    rules = Rules(checked, [*loader.bases, *others], ())
    # A scenario is not expected to reach the whole of a bundled game.
    tested = [error for error in loader.bases if error is document or not error.address.bundled]
    track = tracker.track(rules, tested) if tracker else None

    def observe(game: Game) -> None:
        after_step()
        if track:
            track(game)

    if not document.is_scenario:
        yield from examples_of(document, rules, observe)
    elif any(map(expects_something, script.commands)):
        name = Scenario(rules, document, script).title
        yield _result(name, document.root.span, rules, script, observe, streams=True)


def examples_of(
    document: Document, rules: Rules, observe: Observer = None
) -> Iterator[ExampleResult]:
    for name, script, findings in check_examples(rules._model, document.root):
        if errors := _errors(findings):
            yield ExampleResult(name.text, name.span.file, name.span.line, errors)
        else:
            yield _result(name.text, name.span, rules, script, observe, streams=False)


def _result(
    name: str, span: Span, rules: Rules, script: Script, observe: Observer, *, streams: bool
) -> ExampleResult:
    try:
        played = play_through(rules, script, _SEED, streams=streams, observe=observe)
    except RulewrightError as error:
        error._add_context(span=span)
        return ExampleResult(name, span.file, span.line, error.diagnostics)
    errors = played.error.diagnostics if played.error else ()
    return ExampleResult(name, span.file, span.line, errors, played.log)
