"""Cuts a formula into the grammar's terminals. Units and dice are recognised here."""

import re
from collections.abc import Container, Iterator
from typing import Any, NamedTuple

from rulewright.base.errors import RulesError
from rulewright.base.names import name_key
from rulewright.base.offers import offer, offering
from rulewright.base.spans import Span
from rulewright.syntax import tree
from rulewright.syntax.habits import mod_as_a_name
from rulewright.syntax.literals import FLAGS, NumberReader

_KEYWORDS = {
    **{"if": "IF", "then": "_THEN", "else": "_ELSE", "for": "_FOR", "as": "_AS"},
    **{"or": "OR", "and": "AND", "not": "NOT", "in": "IN", "is": "COMPARE", "mod": "TIMES"},
}
_STEP_WORDS = {"let": "LET", "reset": "RESET", "say": "SAY"}
TERMINALS = {**_KEYWORDS, **_STEP_WORDS, "to": "_TO"}
"""The grammar's name for each word that is no value."""
KEYWORDS = frozenset({*_KEYWORDS, *_STEP_WORDS, *FLAGS, "previous", "otherwise"})

ENDS_VALUE = "NAME LITERAL PREVIOUS CLOSE CLOSE_LIST UNIT WHOLE FATE EXPLODE".split()  # noqa: SIM905

_SYMBOLS = {
    **dict.fromkeys(("<", "<=", ">", ">=", "==", "!=", "≤", "≥", "≠"), "COMPARE"),
    **{"+=": "CHANGE", "-=": "CHANGE", "=": "EQUALS", "+": "SIGN", "-": "SIGN"},
    **{"*": "TIMES", "/": "TIMES", "^": "_CARET", ".": "_DOT", ",": "_COMMA"},
    **{"(": "OPEN", ")": "CLOSE", "[": "OPEN_LIST", "]": "CLOSE_LIST"},
}
_SAME_AS = {"≤": "<=", "≥": ">=", "≠": "!=", "=": "==", "": "==", "is": "=="}
_FOREIGN_OPERATORS = {
    **{"&&": "and", "&": "and", "||": "or", "|": "or", "!": "not", "%": "mod", "**": "^"},
    **{"===": "==", "!==": "!=", "<>": "!=", "=>": ">=", "=<": "<=", "//": "floor(a / b)"},
    **{"?": "if … then … else …", "*=": "x = x * …", "/=": "x = x / …", "'": '"'},
}
_SYMBOL = re.compile(
    "|".join(map(re.escape, sorted({*_SYMBOLS, *_FOREIGN_OPERATORS}, key=len)[::-1]))
)
_WORD = re.compile(r"[^\x00-@\[-^`{-\x7f\s≤≥≠°¼-¾⅐-⅞][^\x00-/:-@\[-^`{-\x7f\s≤≥≠°]*")
_SECOND_WORD = {"is": re.compile(r"\s+not\b", re.I), "not": re.compile(r"\s+in\b", re.I)}
_STRING = re.compile(r'"([^"]*)"')
_NO_DIVISOR = re.compile(r"\s*(?:$|[-+] |[+*/),<>=])")
_END_OF_VALUE = re.compile(r"\s*(?:[),]|\Z)")
_SWAPPED_SIGN = re.compile(r"=([-+])")

# `rr` is matched as `r` twice. With two ways to match it, a long word would take for ever.
_DICE_WORD = re.compile(r"d(?:\d+|f)(?:(?:kh|kl|dh|dl|ro|cs|min|max|k|r|d)\d*)*", re.I)
_COUNT = re.compile(r"\d+(?=d[\d%(]|df(?![a-z])|df(?:kh|kl|dh|dl|ro|rr|cs|min|max))", re.I)
_AFTER_BRACKET = re.compile(r"d(?:[\d%(]|f)", re.I)
_WHOLE = re.compile(r"-?\d+")
_SUFFIX = re.compile(
    r"(?P<kind>kh|kl|dh|dl)(?![^\W\d])|(?P<bound>min|max)(?=-?\d|\()"
    r"|(?P<test>ro|rr|cs|e(?=[<>!=≤≥≠]))(?P<comparison>[<>!=]=|[<>=≤≥≠]|)(?=-?\d|\()",
    re.I,
)
_AFTER_E = re.compile(r"(?:[<>!=]=|[<>≤≥≠])(?=-?\d|\()")
_EXPLODE = re.compile(r"(?:!!|!)(?!=(?!=))")
_AMBIGUOUS = re.compile(r"(?:k|r|d|cs)(?![^\W\d])(?:[<>=]*\d+)?", re.I)
_EXPLODE_TEST = re.compile(r"(?:[<>]=?)?\d+|[<>]=?")
_TWO_LETTERS = {"k": ("kh", "kl"), "r": ("ro", "rr"), "d": ("dl", "dh")}
_SPELLINGS = {
    "k": "`kh` to keep the highest, or `kl` to keep the lowest",
    "r": "`ro` to reroll once, or `rr` to reroll until clear",
    "d": "`dl` to drop the lowest, or `dh` to drop the highest",
    "c": "a comparison, as in `cs>=5` or `cs==6`",
}


def is_dice(word: str) -> bool:
    return bool(_DICE_WORD.fullmatch(word))


def is_name(word: str) -> bool:
    """Whether a formula could spell this as one name."""
    return bool(_WORD.fullmatch(word)) and word.isidentifier()


class Token(NamedTuple):
    type: str
    value: Any
    span: Span


class Lexer:
    def __init__(self, reader: NumberReader, *, step: bool, names: Container[str] = ()) -> None:
        """`names` has the keys of those that the rules use, which hide what came later."""
        self.names = names
        self.reader = reader
        self.text = reader.text
        self.step = step
        self.at = 0
        self.tokens: list[Token] = []
        # For each open bracket: whether the dice that it is part of go on after it.
        self._brackets: list[bool] = []
        self._variables: set[str] | None = None

    def __iter__(self) -> Iterator[Token]:
        """Tokens one by one, so that the first fault in the text is the one that is reported."""
        while (start := self.reader.skip_spaces(self.at)) < len(self.text):
            self.at = start
            done = len(self.tokens)
            self._read()
            yield from self.tokens[done:]

    def _emit(self, kind: str, value: Any, end: int) -> None:
        self.tokens.append(Token(kind, value, self._span(end)))
        self.at = end

    def _span(self, end: int) -> Span:
        return self.reader.source.at(self.at, end)

    def _last(self) -> str:
        return self.tokens[-1].type if self.tokens else ""

    def _read(self) -> None:
        text, at = self.text, self.at
        if count := _COUNT.match(text, at):
            self._whole(count)
            self._die("OF_DIE")
        elif number := self.reader.number(at):
            self._number(*number)
        elif word := _WORD.match(text, at):
            self._word(word[0])
        elif string := _STRING.match(self.reader.source.text, at) or _STRING.match(text, at):
            # Curly quotes may enclose a text, and inside straight ones they are part of it.
            self._string(string)
        elif symbol := _SYMBOL.match(text, at):
            self._symbol(symbol[0])
        elif text[at] == '"':
            source, _, end = self.reader.source.span
            hint = None
            if source.text[end : end + 80].lstrip(" ").startswith("#"):
                hint = "YAML took the `#` for a comment. Put single quotes around the whole value."
            raise RulesError("syntax", "This quote is never closed.", self._span(at + 1), hint)
        else:
            raise self._stray(at)

    def _stray(self, at: int) -> RulesError:
        char = self.text[at]
        message, hint = f"`{char}` means nothing in a formula.", "Text goes in double quotes."
        if char in "{}":
            hint = "Only `say` and a table's text fill in braces. Use round brackets here."
        elif char == ";":
            hint = "Put each step on a line of its own, starting with `- `."
        return self.reader.error("syntax", message, at, at + 1, hint)

    def _string(self, string: re.Match[str]) -> None:
        content = self.reader.source.part(*string.span(1))
        if len(content.text) > self.reader.limits.text_length:
            raise self.reader.limits._passed("text_length", content.span)
        span = self._span(string.end())
        if self._last() == "_DOT":
            self._emit("NAME", tree.Name(span, content.text, name_key(content.text)), string.end())
        else:
            self._emit("LITERAL", tree.String(span, content), string.end())

    def _number(self, number: tree.Number, end: int) -> None:
        self._refuse_doubtful_fraction(end)
        self._emit("LITERAL", number, end)
        if number.unit is None:
            self._refuse_unknown_unit()

    def _refuse_doubtful_fraction(self, end: int) -> None:
        fraction = re.match(r"([\d.]+)/([\d.]+)", self.text[self.at : end])
        if fraction is None:
            return
        written, top, bottom = fraction.group(0, 1, 2)
        # A sign between the operator and the fraction leaves the doubt as it was.
        sign = self.tokens[-1].value if self._last() == "SIGN" else ""
        last = self.tokens[-2:-1] if sign else self.tokens[-1:]
        before = last[0].value if last and last[0].type in ("TIMES", "_CARET") else "*"
        if before != "*":
            readings = f"`x {before} ({sign}{written})` or `(x {before} {sign}{top}) / {bottom}`"
        elif self.text.startswith("^", self.reader.skip_spaces(end)):
            readings = f"`({written}) ^ x` or `{top} / ({bottom} ^ x)`"
        else:
            return
        message = f"`{written}` can be read in two ways here."
        raise RulesError("doubtful-fraction", message, self._span(end), f"Write {readings}.")

    def _refuse_unknown_unit(self) -> None:
        after = self.reader.skip_spaces(self.at)
        word = _WORD.match(self.text, after)
        if word and _DICE_WORD.fullmatch(word[0]):
            message = "Dice are written with a whole number and no space, as in `3d6`."
            raise self.reader.error("syntax", message, after, word.end())
        at_end = word and _END_OF_VALUE.match(self.text, word.end())
        if self.text.startswith("°", after) or (
            word and (word[0].lower() not in (*_KEYWORDS, "to") or (word[0] == "in" and at_end))
        ):
            raise self.reader.unknown_unit(after)

    def _word(self, word: str) -> None:
        end = self.at + len(word)
        key = name_key(word)
        starts_step = self.step and self._last() in ("", "_THEN", "_ELSE")
        if not word.isidentifier():
            bad = next(n for n, char in enumerate(word) if not f"{word[0]}{char}".isidentifier())
            raise self._stray(self.at + bad)
        # Only a name can stand here, so checking gets to say why a reserved word will not do.
        if self._last() == "_DOT" or (self._last() in ("LET", "_FOR") and key != "in"):
            self._emit("NAME", tree.Name(self._span(end), word, key), end)
        elif (
            is_dice(word)
            or (key == "d" and self.text[end : end + 1] in ("%", "("))
            or (key[-1] == "e" and is_dice(word[:-1]) and self._explodes(key, end))
        ):
            self._die("DIE")
        elif key == "to" and self._last() in ENDS_VALUE:  # where no name could stand
            self._emit("_TO", key, end)
        elif key in _SECOND_WORD and (second := _SECOND_WORD[key].match(self.text, end)):
            self._emit("COMPARE", "!=" if key == "is" else "not in", second.end())
        elif key == "mod" and self._last() == "NAME" and _NO_DIVISOR.match(self.text, end):
            first = self.tokens[-1].span
            raise mod_as_a_name(first.text, first.through(self._span(end)))
        elif key in _KEYWORDS:
            self._emit(_KEYWORDS[key], _SAME_AS.get(key, key), end)
            if key == "as":
                self.at = self.reader.skip_spaces(end)
                if not self._unit():
                    raise self.reader.unknown_unit(self.at)
        elif starts_step and key in _STEP_WORDS:
            self._emit(_STEP_WORDS[key], key, end)
        elif key in FLAGS:
            self._emit("LITERAL", tree.Flag(self._span(end), FLAGS[key]), end)
        elif key == "previous":
            self._emit("PREVIOUS", tree.Previous(self._span(end)), end)
        else:
            self._emit("NAME", tree.Name(self._span(end), word, key), end)

    def _explodes(self, key: str, end: int) -> bool:
        """Whether `d10e` starts `d10e>=9`, and is no name."""
        if self._variables is None:
            self._variables = {*map(name_key, re.findall(r"\bfor\s+(\w+)", self.text, re.I))}
        return bool(_AFTER_E.match(self.text, end)) and not (
            key in self.names or key in self._variables
        )

    def _unit(self) -> bool:
        start = self.reader.skip_spaces(self.at)
        found = self.reader.units.scan(self.text, start)
        if found:
            self.at = start
            self._emit("UNIT", *found)
        return found is not None

    def _symbol(self, symbol: str) -> None:
        end = self.at + len(symbol)
        if symbol in _FOREIGN_OPERATORS:
            message = f"`{symbol}` means nothing in a formula."
            hint = offer("Write `{}`.", _FOREIGN_OPERATORS[symbol])
            if symbol == "'":
                hint = 'Text in a formula goes in double quotes: `"like this"`.'
            raise RulesError("foreign-operator", message, self._span(end), hint)
        swapped = _SWAPPED_SIGN.match(self.text, self.at)
        is_let = len(self.tokens) > 1 and self.tokens[-2].type == "LET"
        if swapped and self.step and not self._brackets and not is_let:
            sign = swapped[1]
            message = f"`={sign}` may be a slip for `{sign}=`."
            hint = offer(
                "Did you mean `{}`? To set the value instead, put a space after the `=`.",
                f"{sign}=",
            )
            raise RulesError("swapped-sign", message, self._span(swapped.end()), hint)
        self._emit(_SYMBOLS[symbol], symbol if symbol == "=" else _SAME_AS.get(symbol, symbol), end)
        if symbol == "(":
            self._brackets.append(False)
        elif symbol == ")" and self._brackets and self._brackets.pop():
            self._suffixes()
        elif symbol == ")" and _AFTER_BRACKET.match(self.text, end):
            self._die("OF_DIE")

    def _whole(self, digits: re.Match[str]) -> None:
        value = self.reader.digits(digits[0].lstrip("-"), self.at)
        number = tree.Number(self._span(digits.end()), -value if "-" in digits[0] else value)
        self._emit("WHOLE", number, digits.end())

    def _die(self, kind: str) -> None:
        self._emit(kind, "d", self.at + 1)
        following = self.text[self.at].lower()
        if following == "f":
            self._emit("FATE", None, self.at + 1)
        elif following == "%":
            self._emit("WHOLE", tree.Number(self._span(self.at + 1), 100), self.at + 1)
        elif not self._amount():
            return
        self._suffixes()

    def _amount(self) -> bool:
        """Read the number in a dice term. False where it is a formula, and so still to come."""
        if self.text.startswith("(", self.at):
            self._emit("OPEN", "(", self.at + 1)
            self._brackets.append(True)
            return False
        if digits := _WHOLE.match(self.text, self.at):
            self._whole(digits)
        else:  # `2d20kh` keeps one in every dice tool
            self._emit("WHOLE", tree.Number(self._span(self.at), 1), self.at)
        return True

    def _suffixes(self) -> None:
        while True:
            if suffix := _SUFFIX.match(self.text, self.at):
                kind = (suffix["kind"] or suffix["bound"] or suffix["test"]).lower()
                comparison = suffix["comparison"]
                if kind == "cs" and not comparison:
                    break
                if kind == "e" and self.reader.units.scan(self.text, self.at):
                    break
                test = "" if comparison is None else _SAME_AS.get(comparison, comparison)
                self._emit("SUFFIX", ("!" if kind == "e" else kind, test), suffix.end())
                if not self._amount():
                    return
            elif explode := _EXPLODE.match(self.text, self.at):
                self._explode(explode)
            else:
                break
        if doubtful := _AMBIGUOUS.match(self.text, self.at):
            hint = f"Write {_SPELLINGS[doubtful[0][0].lower()]}."
            meant = _TWO_LETTERS.get(doubtful[0][0].lower(), ())
            hint = offering(hint, (letters + doubtful[0][1:] for letters in meant))
            raise self._doubtful_dice(doubtful.end(), hint)
        if not self._unit():
            self._refuse_unknown_unit()

    def _explode(self, explode: re.Match[str]) -> None:
        if test := _EXPLODE_TEST.match(self.text, explode.end()):
            face = test[0].lstrip("<>=")
            sign = test[0].removesuffix(face) or "=="
            raise self._doubtful_dice(
                test.end(),
                f"Write `e{sign}{face}` to explode on those faces, `! {sign} {face}` to test the "
                f"total, or `!cs{sign}{face}` to count the dice that pass.",
            )
        self._emit("EXPLODE", explode[0], explode.end())

    def _doubtful_dice(self, end: int, hint: str) -> RulesError:
        message = f"`{self.text[self.at : end]}` means different things in different dice tools."
        return RulesError("doubtful-dice", message, self._span(end), hint)
