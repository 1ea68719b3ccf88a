"""Everything that Rulewright raises, and a collector for finding many faults in one go."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Self

from rulewright.base.diagnostics import Diagnostic
from rulewright.base.spans import Span

Related = Sequence[tuple[str, Span]]
"""Other places that bear on a fault, each with its label."""
_LONGEST_MESSAGE = 2000


class RulewrightError(Exception):
    """The base of every error. `diagnostics` says what is wrong and where."""

    def __init__(
        self,
        code: str,
        message: str,
        span: Span | None = None,
        hint: str | None = None,
        related: Related = (),
    ) -> None:
        super().__init__(code, message)
        self.diagnostics: tuple[Diagnostic, ...] = (
            Diagnostic(code, message, span, hint, "error", tuple(related)),
        )

    @classmethod
    def _of(cls, diagnostics: Sequence[Diagnostic]) -> Self:
        error = cls(diagnostics[0].code, diagnostics[0].message)
        error.diagnostics = tuple(diagnostics)
        return error

    @property
    def code(self) -> str:
        return self.diagnostics[0].code

    @property
    def message(self) -> str:
        """The first fault in one sentence, without its place."""
        return self.diagnostics[0].message

    @property
    def hint(self) -> str | None:
        """How to mend the first fault, where that is known."""
        return self.diagnostics[0].hint

    def _add_context(self, prefix: str = "", span: Span | None = None) -> None:
        """Add the character and the time as `prefix`, and the place of the step that failed."""
        first, *rest = self.diagnostics
        first = replace(first, message=prefix + first.message)
        if span and first._span is None:
            first = replace(first, _span=span)
        elif span and first._span and not span.holds(first._span):
            first = replace(first, _related=(*first._related, ("during this step", span)))
        self.diagnostics = (first, *rest)

    def __str__(self) -> str:
        return "\n\n".join(map(str, self.diagnostics))


class RulesError(RulewrightError):
    """A ruleset, a scenario or a formula is at fault."""


class GivenError(RulewrightError):
    """A name or a value that was given from outside does not fit the rules."""


class MissingInputError(GivenError):
    """The rules read an input that has no default and was not given."""

    inputs: tuple[str, ...] = ()
    """That input, then the other unset ones that may be read."""


class RefusedError(RulewrightError):
    """The rules do not allow this action now."""


class PlayError(RulewrightError):
    """A formula failed during play, as in a division by zero."""


class DiceError(RulewrightError):
    """The faces that were given do not match the dice that the rules roll."""


class LimitError(RulewrightError):
    """A file, a number or a command is larger than the limits allow."""


class ExpectationError(RulewrightError):
    """A scenario's `expect` or `refused` did not come true."""


class AlreadyReportedError(Exception):
    """Abandons work whose error has been recorded, so that it causes no second error."""


def _clipped(found: Diagnostic) -> Diagnostic:
    """Each of many mistakes may quote one very long name."""
    message, hint = (
        text if len(text) <= _LONGEST_MESSAGE else text[:_LONGEST_MESSAGE] + "…"
        for text in (found.message, found.hint or "")
    )
    return replace(found, message=message, hint=hint or None)


class Findings:
    """Collects errors and warnings, so that checking goes on past each one."""

    def __init__(self) -> None:
        self._found: dict[Diagnostic, None] = {}
        self.past_limit = False

    def add(self, error: RulewrightError) -> None:
        self.past_limit |= isinstance(error, LimitError)
        self._found.update(dict.fromkeys(map(_clipped, error.diagnostics)))

    def merge(self, other: "Findings") -> None:
        self.past_limit |= other.past_limit
        self._found |= other._found

    def rewrite(self, rewritten: Callable[[Diagnostic], Diagnostic]) -> None:
        self._found = dict.fromkeys(map(rewritten, self._found))

    def error(
        self, code: str, message: str, span: Span, hint: str | None = None, related: Related = ()
    ) -> None:
        self.add(RulesError(code, message, span, hint, related))

    def warn(
        self, code: str, message: str, span: Span, hint: str | None = None, related: Related = ()
    ) -> None:
        self._found[_clipped(Diagnostic(code, message, span, hint, "warning", tuple(related)))] = (
            None
        )

    @contextmanager
    def collecting(self) -> Iterator[None]:
        """Record an error raised in the block, and carry on after it."""
        try:
            yield
        except RulewrightError as error:
            self.add(error)
        except AlreadyReportedError:
            pass

    def all(self) -> list[Diagnostic]:
        """Everything found, file by file and from the top."""
        files: dict[str | None, int] = {}
        for diagnostic in self._found:
            files.setdefault(diagnostic.file, len(files))
        return sorted(self._found, key=lambda d: (files[d.file], d.line or 0, d.column or 0))

    @property
    def count(self) -> int:
        return len(self._found)

    @property
    def errors(self) -> int:
        return sum(diagnostic.severity == "error" for diagnostic in self._found)

    def raise_errors(self, kind: type[RulewrightError] = RulesError) -> None:
        if self.errors:
            errors = [diagnostic for diagnostic in self.all() if diagnostic.severity == "error"]
            raise (LimitError if self.past_limit else kind)._of(errors)
