"""A guard against a load that succeeds with a part of its rules left out."""

import traceback
from contextlib import contextmanager

import pytest

from rulewright.api.loading import Loader
from rulewright.base.errors import AlreadyReportedError
from rulewright.checking.context import Context
from rulewright.model.definitions import Check, Table
from rulewright.model.types import UNKNOWN


def _faulty_parts(checked):
    for part, kind in checked.symbols.types.items():
        if kind is UNKNOWN:
            yield f"{part.span}: `{part.span.text}` has no type"
    for named in checked.model.names.values():
        if named.kind == "broken" or (isinstance(named, Table | Check) and named.damaged):
            yield f"{named.span}: `{named.name}` is damaged"


@contextmanager
def whole_loads():
    """Fails if work in the block was given up as already reported. Its rules must be sound."""
    faults, loads, check, attempt = [], [], Loader.check_rulesets, Context._attempt

    def note_given_up(error, *arguments):
        faults.append("given up at " + "".join(traceback.format_stack(limit=3)[:-1]))

    def attempt_and_forgive(context, rule):
        before = len(faults)
        if wanted := attempt(context, rule):
            del faults[before:]  # this attempt is thrown away, and the rule is checked again
        return wanted

    def check_and_keep(loader, rulesets):
        loads.append(check(loader, rulesets))
        return loads[-1]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(AlreadyReportedError, "__init__", note_given_up)
        patch.setattr(Loader, "check_rulesets", check_and_keep)
        patch.setattr(Context, "_attempt", attempt_and_forgive)
        yield
    faults += [fault for checked in loads for fault in _faulty_parts(checked)]
    assert not faults, "\n".join(faults)
    assert loads, "Nothing was loaded."
