"""An error in the Play view's own terms, with what to press next."""

import re
from dataclasses import replace

from rulewright import (
    GivenError,
    LimitError,
    MissingInputError,
    RefusedError,
    RulesError,
    RulewrightError,
)
from rulewright.web.workbench.play.wording import Wording
from rulewright.web.workbench.spelling import capital

_FOR_PROGRAMMERS = re.compile(r"`(who|if_able|given|set|starts|dice|like|is|=|rulewright .*)`|YAML")
_HINTS = {
    "missing-input": "Press Set… under Everybody, or the pencil on a card, and give it a value.",
    "refused": "Press the pencil on their card to change how they stand, or Undo to go back.",
    "no-file": "Press Change rules to choose other rules, or Home to open another game.",
    "not-shared": "Choose a character under Who rolls, or look it up on a character's card.",
    "limit-work": "Nothing has changed. Pass a shorter time, and then go on.",
}


def reworded(error: RulewrightError, wording: Wording) -> RulewrightError:
    is_typed = (error.diagnostics[0].file or "<").startswith("<")
    if isinstance(error, RulesError) and not (is_typed and error.code in _HINTS):
        return error  # it quotes a formula, which has to be mended as it is spelled
    message, hint = error.message, error.hint
    if isinstance(error, MissingInputError):
        message = f"No value has been given for {', '.join(error.inputs)}."
    hint = _HINTS.get(error.code, None if _FOR_PROGRAMMERS.search(hint or "") else hint)
    message, hint = capital(wording.sentence(message)), hint and wording.sentence(hint)
    made = RulewrightError(error.code, message, None, hint)
    # A line of the rules helps only where the rules are at fault.
    if not isinstance(error, GivenError | RefusedError | LimitError):
        made.diagnostics = (replace(error.diagnostics[0], message=message, hint=hint),)
    return made
