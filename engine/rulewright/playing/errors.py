"""Adds the character and the game time to an error raised in play."""

from rulewright.base.errors import DiceError, MissingInputError, RulewrightError
from rulewright.compiling.layout import Frame
from rulewright.compiling.runtime import with_other_inputs
from rulewright.model.display import show_time
from rulewright.playing.evaluator import Evaluator
from rulewright.playing.frame_run import FrameRun


def with_context(
    error: RulewrightError | RecursionError,
    evaluator: Evaluator,
    frame: Frame | None,
    who: str,
    when: str,
) -> RulewrightError:
    model = evaluator.model
    if isinstance(error, RecursionError):
        error = model.limits._passed("chain", None)
    if frame and isinstance(error, MissingInputError) and len(error.inputs) == 1:
        error = with_other_inputs(error, frame, model.slots, evaluator.read_in_play)
    error._add_context(f"At {when}, " if isinstance(error, DiceError) else f"{who}, at {when}: ")
    return error


def in_run(error: RulewrightError | RecursionError, run: FrameRun) -> RulewrightError:
    return with_context(error, run.evaluator, run.frame, run.name, show_time(run.now, run.starts))
