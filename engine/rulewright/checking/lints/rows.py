"""Finds the rows of a rolled table that no roll can give. Where it cannot tell, it says nothing."""

from rulewright.base.errors import PlayError
from rulewright.base.names import listing, name_key
from rulewright.checking.context import Context
from rulewright.checking.definitions.bands import runs
from rulewright.model import operations as ops
from rulewright.model.definitions import Table
from rulewright.model.operation_parts import Site
from rulewright.model.types import Number


def warn_of_rows(context: Context, table: Table) -> None:
    roll = table.roll
    results = context.totals.possible(roll.body) if roll else None
    if not (roll and results) or table in context.given_totals:
        return
    site = Site(context.model.limits, roll.span, table)
    try:
        reached = {ops.lookup.apply(site, result) for result in results}
    except PlayError:  # a gap that only rounding opens, which play reports
        return
    dead = [row for row in table.rows if row not in reached and name_key(row.name) != "otherwise"]
    if not dead:
        return
    assert isinstance(roll.type, Number)
    rows = f"the {'rows' if dead[1:] else 'row'} {listing(row.name for row in dead)}"
    message = f"No roll can give {rows}: this table rolls {runs(sorted(results), roll.type)}."
    hint = "Correct the `roll`, or take out the rows that it cannot reach."
    # It stands in the later file, which is the one that made the rows and the roll disagree.
    places = [("the row", dead[0].span), ("the roll", roll.span)]
    (_, here), other = sorted(places, key=lambda place: -context.rank(place[1]))
    context.findings.warn("impossible-row", message, here, hint, [other])
