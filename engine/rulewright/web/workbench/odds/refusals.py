"""An error in the Odds view's own terms, with what to press next."""

import re

from rulewright import GivenError, MissingInputError, RulewrightError
from rulewright.web.workbench.spelling import spoken

_VALUE_FOR = re.compile(r"The value for `([^`]*)`")
_LABELS = {"duration": "For how long"}
_HINTS = {
    "no-file": "Choose another under Situation, or remove it from House rules.",
    "unknown-character": "Choose another under Whose or Situation, or add them in Play.",
    "limit-work": "Ask about a shorter time.",
    "limit-changes": "Choose less under What to change.",
}
_RANGE = "“From”, “To” and “In steps of”"


def reworded(error: RulewrightError) -> RulewrightError:
    """Whatever is wrong in a file is left as it is, with its line."""
    if isinstance(error, MissingInputError):
        message = f"No value has been given for {', '.join(map(spoken, error.inputs))}."
        return GivenError(error.code, message, None, "Choose it under Set a value.")
    file = error.diagnostics[0].file
    if file and not file.startswith("<") and error.code != "limit-work":
        return error
    message = _VALUE_FOR.sub(lambda at: f"“{_LABELS.get(at[1], spoken(at[1]))}”", error.message)
    return GivenError(error.code, message, None, _HINTS.get(error.code, error.hint))


def of_tuning(error: RulewrightError) -> RulewrightError:
    """The engine speaks of a formula and a range, where the page has four fields."""
    message, hint = error.message, error.hint
    if "its target is a chance" in message:
        message = "“Target” must be a chance from 0% to 100%."
    elif "its target is a mean" in message:
        message = "“Target” must be an average, and not a chance."
        hint = "For a chance, choose a Comparison above."
    elif "`vary`" in message:
        message, hint = "That is too many values.", "Type more under “In steps of”."
    elif "never comes to its end" in message:
        message, hint = "Steps of that size never get there.", "Type another under “In steps of”."
    elif "range" in message or error.code in ("syntax", "unknown-name"):
        message = f"{_RANGE} each take one amount of this figure."
        hint = "Choose the figure again for an example."
    else:
        return reworded(error)
    return GivenError(error.code, message, None, hint)
