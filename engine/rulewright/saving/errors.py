"""What can go wrong with a saved game."""

from rulewright.base.errors import RulewrightError


class SaveError(RulewrightError):
    """A saved game cannot be read or written. The file is as it was."""


def no_save(name: str) -> SaveError:
    hint = f"`rulewright play {name} start RULES` begins one."
    return SaveError("no-file", f"There is no saved game called `{name}`.", None, hint)


def damaged(name: str, reason: str) -> SaveError:
    message = f"`{name}` is damaged, or is no saved game: {reason.rstrip('.')}."
    return SaveError("damaged-save", message, None, "It has been left as it is.")
