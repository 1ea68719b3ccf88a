"""The `sensitivity` command."""

from fractions import Fraction
from typing import Any

import click

from rulewright import Scenario, Sensitivity
from rulewright.api.text import counted, printable
from rulewright.api.varying.wording import NOISE, Wording
from rulewright.cli import options
from rulewright.cli.odds import odds_flags
from rulewright.cli.odds.results import ask_and_report, changed, say_curves, say_sampling
from rulewright.cli.odds.tables import bar, say_failures, say_rows
from rulewright.cli.output import say, say_wrapped

_MOST_ROWS, _MOST_NAMED, _HALF_BAR = 40, 30, 10


@click.command("sensitivity")
@options.source
@options.formula
@odds_flags
def command(**flags: Any) -> None:
    """Rank the figures, switches and inputs by their effect."""
    ask_and_report(Scenario.sensitivity, _say_sensitivity, **flags)


def _say_sensitivity(found: Sensitivity, words: Wording, has_time_of_day: bool) -> None:
    assert found.result is not None
    say(
        f"{words.subject}: a {words.measure} of {words.with_interval(found)} as things are",
        bold=True,
    )
    effects = [(c, c.result) for c in found.changes if c.result not in (None, found.result)]
    rows = [["change", words.measure, "difference"]]
    for change, result in effects[:_MOST_ROWS]:
        assert result is not None and effects[0][1] is not None
        share = (result - found.result) / abs(effects[0][1] - found.result)
        figures = words.with_interval(change), words.difference(result, found.result)
        label = " ".join(changed(change, words.units))
        rows.append([label, *figures, _two_sided(share), *[NOISE] * change.within_noise])
    width = max(len(printable(row[0])) for row in rows)
    if effects:
        say_rows([[printable(first).ljust(width), *rest] for first, *rest in rows])
    if effects[_MOST_ROWS:]:
        say(f"  and {counted(len(effects) - _MOST_ROWS, 'smaller change')}, which `--json` lists")
    say()
    if effects:
        curves = {
            "as things are": found,
            " ".join(changed(effects[0][0], words.units)): effects[0][0],
        }
        say_curves(words, curves, has_time_of_day=has_time_of_day)
    working = dict.fromkeys(change.path for change in found.changes if not change.error)
    if idle := [path for path in working if all(path != change.path for change, _ in effects)]:
        more = f" and {len(idle) - _MOST_NAMED:,} more" if idle[_MOST_NAMED:] else ""
        lead = "No effect in these games" if found.trials else "No effect"
        say_wrapped(f"{lead}: {', '.join(idle[:_MOST_NAMED])}{more}.")
        say()
    if not found.changes:
        say("It depends on no figure, switch or input that can be changed by a step.")
    say_failures([(" ".join(changed(c, words.units)), c.error) for c in found.changes if c.error])
    say_sampling([found, *found.changes])


def _two_sided(share: Fraction) -> str:
    """From -1 to 1. Only a half block fills a cell from the right."""
    whole, half = divmod(round(max(-share, Fraction(0)) * _HALF_BAR * 2), 2)
    return f"{'▐' * half + '█' * whole:>{_HALF_BAR}}│{bar(max(share, Fraction(0)), _HALF_BAR)}"
