"""A word that the language gains never takes a name from an old file."""

from rulewright.model.functions import RESERVED
from rulewright.syntax.lexer import KEYWORDS

FORMAT_1 = """
if then else for as or and not in is mod let reset say yes no true false previous otherwise
min max abs clamp floor ceil round trunc base sum count any all shift
"""


def test_no_more_words_are_reserved_than_in_format_1():
    assert set(FORMAT_1.split()) == KEYWORDS | RESERVED
