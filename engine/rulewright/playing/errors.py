"""Adds the character and the game time to an error raised in play."""

from rulewright.base.errors import DiceError, MissingInputError, RulewrightError
from rulewright.compiling.layout import Frame
from rulewright.compiling.runtime import with_other_inputs
from rulewright.playing.evaluator import Evaluator
from rulewright.values.quantity import show_clock


def with_context(
    error: RulewrightError | RecursionError,
    evaluator: Evaluator,
    frame: Frame | None,
    who: str,
    at: int,
) -> RulewrightError:
    model = evaluator.model
    if isinstance(error, RecursionError):
        error = model.limits._passed("chain", None)
    if frame and isinstance(error, MissingInputError) and len(error.inputs) == 1:
        error = with_other_inputs(error, frame, model.slots, evaluator.read_in_play)
    when = show_clock(at)
    error._add_context(f"At {when}, " if isinstance(error, DiceError) else f"{who}, at {when}: ")
    return error
