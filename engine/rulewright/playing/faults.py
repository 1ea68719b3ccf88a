"""Says whom and when a fault in play struck."""

from rulewright.compiling.layout import Frame
from rulewright.compiling.runtime import with_other_inputs
from rulewright.playing.referee import Referee
from rulewright.values.errors import DiceError, MissingInputError, RulewrightError
from rulewright.values.quantity import show_clock


def located(
    error: RulewrightError | RecursionError,
    referee: Referee,
    frame: Frame | None,
    who: str,
    at: int,
) -> RulewrightError:
    model = referee.model
    if isinstance(error, RecursionError):
        error = model.limits._passed("chain", None)
    if frame and isinstance(error, MissingInputError) and len(error.inputs) == 1:
        error = with_other_inputs(error, frame, model.slots, referee.read_in_play)
    when = show_clock(at)
    error._add_context(f"At {when}, " if isinstance(error, DiceError) else f"{who}, at {when}: ")
    return error
