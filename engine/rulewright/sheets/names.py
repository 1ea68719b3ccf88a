"""Makes names that a formula can spell out of headings."""

import re
import unicodedata
from collections.abc import Callable, Collection
from itertools import count

from rulewright.base.errors import RulesError
from rulewright.base.names import name_key
from rulewright.base.spans import Source
from rulewright.checking.formulas.names import refuse_reserved
from rulewright.model.words import WORDS
from rulewright.values.unit_table import UnitTable

NOTES = ("text", "ruling")
"""What every row can have, beside its cells."""
_LONGEST = 60


def slug(text: str) -> str:
    text = unicodedata.normalize("NFKC", re.sub("['’]", "", text[:300])).casefold()
    letters = "".join(char if f"a{char}".isidentifier() else " " for char in text)
    return name_key("_".join(letters.replace("_", " ").split())[:_LONGEST].strip("_"))


def is_free_for_table(name: str) -> bool:
    try:
        refuse_reserved(name, Source("", name).whole())
    except RulesError:
        return False
    return not (UnitTable().get(name) or name in WORDS or name == "character")


def free_name(text: str, noun: str, taken: Collection[str], is_free: Callable[[str], bool]) -> str:
    """The noun is added to what would be no name, and a number to what is taken."""
    name = slug(text) or noun
    if not name.isidentifier():
        name = f"{noun}_{name}"
    name = next((one for one in (name, f"{name}_{noun}") if is_free(one)), f"a_{noun}")
    numbered = (f"{name}_{number}" if number > 1 else name for number in count(1))
    return next(one for one in numbered if one not in taken)
