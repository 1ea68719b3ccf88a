"""Loads rules and scenarios, from the bundle, the disk or text."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from rulewright.api.compiled import Compiled
from rulewright.api.rules import Rules
from rulewright.base.diagnostics import Diagnostic
from rulewright.base.errors import AlreadyReportedError, Findings, GivenError, RulesError
from rulewright.base.limits import Limits
from rulewright.base.names import sharing_suggestions
from rulewright.checking.blame import blamer
from rulewright.checking.checker import Checked, check_book
from rulewright.checking.lost_units import offer_lost_units
from rulewright.checking.scenarios import check_scenario
from rulewright.checking.symbols import Symbols
from rulewright.given.commands import passing
from rulewright.given.values import Givens
from rulewright.loading.book import Ruleset
from rulewright.loading.linker import in_order, link
from rulewright.loading.resolver import Document, Reference, Resolver, RulesText
from rulewright.loading.yaml.nodes import items_of, scalar
from rulewright.model.commands import Join, Script, Start
from rulewright.model.definitions import SOLO
from rulewright.model.model import Model

if TYPE_CHECKING:
    from rulewright.api.scenarios import Scenario


def load(*rules: Reference, limits: Limits | None = None) -> Rules:
    """Load bundled names, paths or `RulesText`s, each laid over those before it."""
    if not rules:
        raise RulesError("no-file", "Name at least one ruleset to load.")
    loader = Loader(limits, rules)
    with loader.findings.collecting():
        documents = loader.open_all(rules)
        checked = loader.check(documents)
    loader.findings.raise_errors()
    return Rules(checked, documents, loader.findings.all())


def loads(*texts: str, limits: Limits | None = None) -> Rules:
    """Load rulesets from YAML text. They can extend bundled ones and each other, and no file."""
    for text in texts:
        if not isinstance(text, str):
            raise RulesError("no-file", f"A ruleset's text is a str, not {type(text).__name__}.")
    names = [f"<text {n}>" for n in range(1, len(texts) + 1)] if len(texts) > 1 else ["<text>"]
    return load(*map(RulesText, texts, names), limits=limits)


def load_scenario(
    source: Reference,
    *house: Reference,
    duration: object = None,
    starts: object = None,
    limits: Limits | None = None,
) -> "Scenario":
    """Load a scenario, with any house rules over its own.

    `source` may also be a ruleset: one character then joins, and `duration` passes.
    `starts` is the time of day to begin at, in place of the scenario's own.
    """
    from rulewright.api.scenarios import Scenario  # brings in play, odds and saves
    from rulewright.api.varying.setups import Setup

    loader = Loader(limits, (source, *house))
    with loader.findings.collecting():
        document, *others = loader.open_all([source, *house])
        checked, script = loader.scenario(document, others)
    loader.findings.raise_errors()

    def again(compiled: Compiled) -> Setup:
        findings = Findings()
        with findings.collecting():
            written = _script(compiled.model, document, findings)
        findings.raise_errors()
        return Setup(compiled, _timed(written, compiled.model, document, duration, starts))

    script = _timed(script, checked.model, document, duration, starts)
    rules = Rules(checked, [*loader.bases, *others], loader.findings.all())
    return Scenario(rules, document, script, again)


def _script(
    model: Model, document: Document, findings: Findings, symbols: Symbols | None = None
) -> Script:
    if document.is_scenario:
        return check_scenario(model, document.root, findings, symbols)
    return Script(Start({}), [Join({SOLO: {}})])


def _timed(
    script: Script, model: Model, document: Document, duration: object, starts: object
) -> Script:
    if not document.is_scenario and duration is not None:
        script.commands.append(passing(Givens(model), duration, "duration"))
    elif duration is not None:
        message = "A scenario says itself how much time passes."
        raise GivenError("bad-value", message, None, "Give a duration only with a ruleset.")
    if starts is not None:
        time = Givens(model).time_of_day(starts, "starts")
        script = script._replace(start=script.start._replace(starts=time))
    return script


class Loader:
    """One load: its files, and everything that is found wrong with them."""

    def __init__(self, limits: Limits | None, given: Sequence[Reference] = ()) -> None:
        if not isinstance(limits, Limits | None):
            raise GivenError("bad-limit", "`limits` takes a `rulewright.Limits`.")
        self.findings = Findings()
        self.resolver = Resolver(limits or Limits(), self.findings, given)
        self.bases: list[Document] = []
        self.symbols: Symbols | None = None
        """If set, it gets what the names in the scenario or the examples stand for."""
        self._reading_diagnostics: list[Diagnostic] = []

    @sharing_suggestions()
    def open_all(self, references: Sequence[Reference]) -> list[Document]:
        documents = []
        for reference in references:
            with self.findings.collecting():
                documents.append(self.resolver.open(reference))
        if len(documents) < len(references):
            raise AlreadyReportedError
        return documents

    @sharing_suggestions()
    def check(self, documents: Sequence[Document]) -> Checked:
        return self.check_rulesets(in_order(documents, self.resolver))

    @sharing_suggestions()
    def check_rulesets(self, rulesets: list[Ruleset]) -> Checked:
        self._reading_diagnostics = self.findings.all()
        book = link(rulesets, self.resolver.limits, self.findings)
        if self.findings.past_limit:
            raise AlreadyReportedError
        try:
            return check_book(book, self.resolver.limits, self.findings)
        finally:
            if self.findings.errors and not self.findings.past_limit:
                self.findings.rewrite(blamer(book, lambda n: self._errors_of(book.rulesets[:n])))
                offer_lost_units(book, self.resolver.limits, self.findings)

    def _errors_of(self, rulesets: list[Ruleset]) -> list[Diagnostic]:
        """What is wrong with these alone. What reading and the schema found stays where it is."""
        findings = Findings()
        with findings.collecting():
            limits = self.resolver.limits
            check_book(link(rulesets, limits, findings), limits, findings)
        return [*findings.all(), *self._reading_diagnostics]

    @sharing_suggestions()
    def scenario(self, document: Document, house: list[Document]) -> tuple[Checked, Script]:
        self.bases = self._bases_of(document) if document.is_scenario else [document]
        checked = self.check([*self.bases, *house])
        return checked, _script(checked.model, document, self.findings, self.symbols)

    def _bases_of(self, scenario: Document) -> list[Document]:
        scenario.validate("scenario", self.findings)
        written = scenario.root["rules"]
        if bases := [self.resolver.open_from(scalar(name), scenario) for name in items_of(written)]:
            return bases
        raise RulesError("empty-value", "This names no ruleset.", written.span)
