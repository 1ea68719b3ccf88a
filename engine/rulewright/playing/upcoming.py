"""What falls due next for a character or a party, if nothing else changes."""

from contextlib import suppress
from dataclasses import KW_ONLY, asdict, dataclass, replace
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, cast

from rulewright.base.errors import LimitError, MissingInputError, PlayError
from rulewright.compiling.layout import CURRENT, NAME, position
from rulewright.compiling.schedule import NEVER, Remaining
from rulewright.model.definitions import Slot, Trigger
from rulewright.playing.frame_run import FrameRun
from rulewright.values.quantity import show_duration

if TYPE_CHECKING:
    from rulewright.base.json_types import DueJson

# A meter that is read second by second is followed only so far.
_MOST_STEPS = 2000
_FARTHEST = 100 * 365 * 86400

Bound: TypeAlias = Literal["min", "max"]


@dataclass(frozen=True)
class Due:
    who: str
    name: str
    kind: Literal["trigger", "effect", "meter"]
    """`effect` for one that runs out, or `meter` for one that reaches a bound."""
    seconds: int
    """From now."""
    _: KW_ONLY
    bound: Bound | None = None
    """The one that a meter reaches."""
    item: str | None = None
    place: int | None = None
    holder: str | None = None
    """For a trigger with `for`: the item's row, its place from 1, and the list that it is in."""

    @property
    def text(self) -> str:
        verb = " ends" if self.kind == "effect" else ""
        verb += f" reaches its {self.bound}imum" if self.bound else ""
        verb += f" for {self.item} ({self.holder}[{self.place}])" if self.item else ""
        return f"{self.name}{verb} in {show_duration(self.seconds)}"

    def to_json(self) -> "DueJson":
        data = {key: value for key, value in asdict(self).items() if value is not None}
        return cast("DueJson", data | {"text": self.text})


Clocks: TypeAlias = dict[tuple[int, Trigger, int], int]
"""The game time at which each trigger falls due, by its block and any item's place from 1."""
Bounds: TypeAlias = dict[tuple[int, Slot], tuple[int, Bound]]
"""Likewise when each meter reaches a bound, and which."""


def upcoming(run: FrameRun) -> list[Due]:
    """The first trigger to fire in the frame, and each clock and meter that runs until then."""
    start, found, bounds = run.now, Clocks(), Bounds()
    # Passing time will report the fault, if it comes to that. The clocks hold until then.
    with suppress(MissingInputError, PlayError, LimitError):
        found = _clocks(run)
        first = _move_to_first(run, bounds)
        found = (
            _clocks(run)
            | first
            | {key: at for key, at in found.items() if at == run.now and key[1].times}
        )
    order = {trigger: number for number, trigger in enumerate(run.evaluator.model.triggers)}
    dues = []
    for key in sorted(found, key=lambda key: (found[key], key[0], order[key[1]], key[2])):
        (block, trigger, place), frame = key, run.frame
        kind: Literal["effect", "trigger"] = "effect" if trigger.kind == "timer" else "trigger"
        due = Due(frame[block + NAME], trigger.name, kind, found[key] - start)
        if trigger.each:
            frame[CURRENT] = block
            item = frame[position(frame, trigger.each.holder)][place - 1]
            due = replace(due, item=item.name, place=place, holder=trigger.each.holder.name)
        dues.append(due)
    for (block, meter), (at, bound) in bounds.items():
        dues.append(Due(run.frame[block + NAME], meter.name, "meter", at - start, bound=bound))
    return sorted(dues, key=lambda due: due.seconds)


def _clocks(run: FrameRun) -> Clocks:
    evaluator, frame, found = run.evaluator, run.frame, Clocks()
    for block in [0] * run.layout.joint + [*run.layout.characters(frame)]:
        frame[CURRENT], shared = block, run.layout.joint and not block
        for trigger in () if evaluator.stopped_by(frame) else evaluator.model.triggers:
            # Each by itself, so that one which cannot be read hides no other.
            with suppress(MissingInputError, PlayError):
                for place, left in _waits(run, trigger) if trigger.shared == shared else ():
                    if left not in (None, NEVER):
                        found[block, trigger, place] = run.now + max(0, left)
    return found


def _waits(run: FrameRun, trigger: Trigger) -> list[tuple[int, Any]]:
    if trigger.each:
        return [(at + 1, left) for at, left in run.program.item_clocks[trigger].waits(run.frame)]
    is_timed = trigger.interval or trigger.times
    return [(0, run.program.functions[Remaining(trigger)](run.frame))] if is_timed else []


def _move_to_first(run: FrameRun, bounds: Bounds) -> Clocks:
    """Also fills in `bounds`. A meter whose rate never settles is left out."""
    for _ in range(_MOST_STEPS):
        if first := run.program.due(run.frame):
            items = run.program.item_clocks.get(first)
            place = 1 + (items.first_due(run.frame) or 0) if items else 0
            found = {(run.frame[CURRENT], first, place): run.now}
            with suppress(MissingInputError, PlayError):
                bounds |= _bounds_ahead(run) | bounds
            return found
        ahead = _bounds_ahead(run) | bounds
        if (seconds := run.wait(_FARTHEST)) == _FARTHEST:
            bounds |= ahead
            break
        run.move(seconds)
        bounds |= {key: (at, bound) for key, (at, bound) in ahead.items() if at <= run.now}
    return {}


def _bounds_ahead(run: FrameRun) -> Bounds:
    """At the rates that hold now."""
    frame, found = run.frame, Bounds()
    meters = run.program.running(frame)[2]
    for meter, rate, frame[CURRENT] in meters:
        if bound := meter.high if rate > 0 else meter.low:
            left = run.evaluator.value(bound, frame) - frame[position(frame, meter)]
            if 0 < (seconds := -(-left // rate)) <= _FARTHEST:
                found[frame[CURRENT], meter] = run.now + seconds, "max" if rate > 0 else "min"
    return found
