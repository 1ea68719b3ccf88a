"""What is to come in a scenario or a game, and the questions that can be asked about it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import timedelta
from typing import Any, TypeAlias

from rulewright.api.answers import Odds
from rulewright.api.compiled import Compiled
from rulewright.api.varying.asking import Asker, Query
from rulewright.api.varying.axes import read_axes
from rulewright.api.varying.sensitivity import Sensitivity, sensitivity
from rulewright.api.varying.setups import Again, Setup, first_values
from rulewright.api.varying.tuning import Tuning, tune
from rulewright.given.values import Givens
from rulewright.model.commands import Script
from rulewright.model.display import to_python
from rulewright.playing.party import Party
from rulewright.values.quantity import Quantity

Who: TypeAlias = str | Iterable[str] | None
Duration: TypeAlias = str | int | timedelta | Quantity | Mapping[str, Any]
Vary: TypeAlias = Mapping[str, Sequence[Any]]
"""By an input, a state or a house rule's path, which may end in `+=` or `-=`."""


class Outlook:
    """What is to come: the steps of a scenario, or more time for the party of a game."""

    _is_story = False
    """Whether the steps are those of a scenario's file."""

    def __init__(
        self,
        compiled: Compiled,
        script: Script,
        party: Party | None = None,
        again: Again | None = None,
    ) -> None:
        self._compiled = compiled
        self._script = script
        self._setup = Setup(compiled, script, party)
        self._again = again

    def odds(
        self,
        *formulas: str,
        given: Mapping[str, Any] | None = None,
        who: Who = None,
        every: Duration | None = None,
        vary: Vary | None = None,
        trials: int | None = None,
        seed: int = 0,
        progress: Callable[[float], None] | None = None,
        do: str | None = None,
        arguments: Mapping[str, Any] | None = None,
    ) -> Odds:
        """The odds of each formula for each character. A formula may be a check or dice.

        They are exact, unless there are too many states or `trials` asks for sampling. `progress`
        is called now and then with the share that is done, and may raise to stop the work.
        `do` is an action, which `who` takes before time passes, or after a scenario's last step.
        """
        asker = self._asker(
            Query(formulas, given, who, every, trials, seed, progress, do, arguments)
        )
        return asker.sweep([] if vary is None else read_axes(self._setup, vary, asker.progress))

    def tune(
        self,
        formula: str,
        *,
        target: Any,
        vary: Vary,
        given: Mapping[str, Any] | None = None,
        who: Who = None,
        every: Duration | None = None,
        trials: int | None = None,
        seed: int = 0,
        progress: Callable[[float], None] | None = None,
        do: str | None = None,
        arguments: Mapping[str, Any] | None = None,
    ) -> Tuning:
        """Which value of `vary` brings the formula's chance, or its mean, nearest the target."""
        asker = self._asker(
            Query([formula], given, who, every, trials, seed, progress, do, arguments)
        )
        return tune(asker, target, vary)

    def sensitivity(
        self,
        formula: str,
        *,
        vary: Vary | None = None,
        given: Mapping[str, Any] | None = None,
        who: Who = None,
        every: Duration | None = None,
        trials: int | None = None,
        seed: int = 0,
        progress: Callable[[float], None] | None = None,
        do: str | None = None,
        arguments: Mapping[str, Any] | None = None,
    ) -> Sensitivity:
        """What a step in each figure, switch and input does to the formula's chance or mean.

        With `vary`, it tries those values instead, one at a time.
        """
        asker = self._asker(
            Query([formula], given, who, every, trials, seed, progress, do, arguments)
        )
        return sensitivity(asker, vary)

    def _asker(self, query: Query) -> Asker:
        return Asker(self._setup, self._again, query, is_story=self._is_story)

    @property
    def _givens(self) -> Givens:
        return self._setup.givens


def asker_for(outlook: Outlook, query: Query) -> Asker:
    return outlook._asker(query)


def starting_values(outlook: Outlook, name: str) -> dict[str, Any]:
    """An input or state as time begins to pass, for each who has a fixed one, or for the GM."""
    setup = outlook._setup
    slot, units = setup.givens.slot(name), setup.compiled.model.units
    found = first_values(setup, slot).items()
    return {who: to_python(value, slot.type, units) for who, value in found if value is not None}
