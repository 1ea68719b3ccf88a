"""Recognises habits from speech, books and spreadsheets in a formula that could not be parsed."""

import re
import unicodedata

from rulewright.base.errors import RulesError
from rulewright.base.names import tidy
from rulewright.base.offers import offer, offering
from rulewright.base.spans import Span
from rulewright.base.text import Text

_OPERATORS = {
    **dict.fromkeys(("greater than", "more than", "higher than", "above", "over"), ">"),
    **dict.fromkeys(("less than", "fewer than", "lower than", "below", "under"), "<"),
    **{"at least": ">=", "at most": "<=", "equals": "==", "equal to": "=="},
    **{"plus": "+", "minus": "-", "times": "*", "x": "*", "divided by": "/"},
}
_IN_WORDS = re.compile(rf"(?<=[\w)] )(?:is )?({'|'.join(_OPERATORS)})(?= [-\w(])")
_STARTS_STEP = re.compile(r"(?<=\s)(?:-? ?\w+ ?[-+]?=(?!=)|(?:say|let|reset|if) |\w+\()")

# What was typed, what is wrong with it, and what to type. `{0}` is the first group.
_HABITS = [
    (r"\b(\d+)'(?!\w)", "A quote cannot stand for feet.", offer("Write `{}`.", "{0} ft")),
    (r'\b(\d+)"(?!\w)', "A quote cannot stand for inches.", offer("Write `{}`.", "{0} inch")),
    (
        r"\bif ?\((?:[^,()]|\([^()]{0,200}\)){0,200},",
        "This is a spreadsheet's way to write `if`.",
        "Write `if condition then this else that`.",
    ),
    (
        r"\b(?:round(?:ed|ing)?) (?:down|up)\b",
        "Words cannot say how to round.",
        "Put `floor(…)` around it to round down, or `ceil(…)` to round up.",
    ),
    (
        r"\b(\w+) (?:per|a|each) (second|minute|hour|day|week|year)\b",
        "A rate is written with a slash.",
        offer("Write `{}`, without spaces.", "{0}/{1}"),
    ),
    (
        r"\b(?:fails|succeeds|passes)\b",
        "A formula cannot ask how a check came out.",
        "Write `check: its_name(…)`, and under `then` the steps for each outcome.",
    ),
    (r"\bDC ?(\d+)", "A difficulty is only its number.", offer("Write `{}`.", "{0}")),
    (
        r"\Aroll (?:on )?(\w+)\Z",
        "Words cannot roll on a table.",
        "Write `let row = {0}()`, and use `row` in the steps that follow.",
    ),
    (
        r"\A(?:pass|wait|takes?) \d",
        "Steps take no time.",
        "Pass it in play or in a scenario. For a delay, use a trigger with `after`.",
    ),
    (
        r"\band \w+ ?[-+]=",
        "`and` cannot join two steps.",
        "Put each step on a line of its own, starting with `- `.",
    ),
    (
        r"\b(\w+)'s (\w+)",
        "A character's value is read with a dot.",
        offer("Write `{}`.", "{0}.{1}"),
    ),
    (r"\btime of day\b", "A name in a formula has no spaces.", offer("Write `{}`.", "time_of_day")),
    (
        r"\A(?:1 )?(?:day|morning|evening|night) at (\d+:\d\d)",
        "`every` takes only a length of time.",
        "In place of `every`, write `at: {0}`, which fires each day.",
    ),
    (
        r"\Areset \w+\.\w+",
        "A step cannot reset another character's trigger.",
        "Reset it in an action, and have them take that, as in `one.rest()`.",
    ),
    (
        r"\Afor (?:each |every )?(\w+ in \w+(?: to \w+)?)[,:]? (?:do )?(.{1,60})",
        "`for` is a key of its own, with `do` beside it.",
        "Write `for: {0}`, and under it `do: {1}`.",
    ),
    (
        r"\A([\w.]{1,60}(?: ?[-+]?= ?[^()]{1,60}|\([^()]{0,60}\))) for (?:each )?(\w+ in \w+)\Z",
        "`for` is a key of its own, with `do` beside it.",
        "Write `for: {1}`, and under it `do: {0}`.",
    ),
    *(
        (pattern, "A range is written with `to` alone.", offer("Write `{}`.", "{0} to {1}"))
        for pattern in (
            r"(?<= in )(\w+)(?: ?\.{2,3} ?| (?:through|thru|until|up to) )(\w+)",
            r"(?<= in )[(\[](\w+) to (\w+)[)\]]",
        )
    ),
    (
        r"\bfor (\w+) (?:from|=)(?= )",
        "`for` takes `in` after its name.",
        offer("Write `{}`.", "for {0} in"),
    ),
    (
        r"(?<=[(\[])(\w+) in (\w+(?:\([^()]{0,60}\))?) if\b",
        "This says which items, but not what to take from each.",
        offer("Write `{}`.", "{0} for {0} in {1} if"),
    ),
    (
        r"\b([^\W\d]\w*)\.(\d+)\b",
        "A place in a list goes in brackets.",
        offer("Write `{}`.", "{0}[{1}]"),
    ),
    (
        r"\{ ?is:.*",
        "A step cannot write out an item with state.",
        "Put in its row with `+=`, and change the last item, as in `pack[count(pack)].lit = yes`.",
    ),
    (r"(?<= in )the (\w+)", "`the` means nothing in a formula.", offer("Write `{}`.", "{0}")),
    (
        r"(?<=\w )(?:where|who|whose)(?= \w)",
        "A list is narrowed down with `if`.",
        offer("Write `{}`.", "if"),
    ),
    (r"\A=", "A formula needs no `=` before it.", offering("Delete the `=`.", [""])),
    (r"\A-+\Z", "A dash is no value.", offer("Write `{}`, or whichever value it stands for.", "0")),
    (
        r"[•‣◦]",
        "YAML does not take a bullet for an item of a list.",
        "Type `-` in its place.",
    ),
    (
        r"(?<= )//(?= ?[^\W\d]+ [^\W\d])",
        "`//` does not start a comment.",
        offer("Write `{}` in its place.", "#"),
    ),
    (
        r"\b(?!(?:if|then|else|and|or|not|mod|say)\b)([^\W\d]\w*) (d\d+)\b",
        "A number of dice that is not written in digits needs brackets.",
        offer("Write `{}`.", "({0}){1}"),
    ),
    (
        r"\b(\d*d(\d+)e)(?!\2\b) ?(?:>= ?)?(\d+)\b",
        "Exploding dice need a comparison after the `e`, with no spaces.",
        offer("Write `{}`.", "{0}>={2}"),
    ),
    (
        r"\b(\d*d(\d+))(?:e\d*|x(?! ?[\w(]))(?!\w)",
        "This is another dice tool's way to make dice explode.",
        offer("Write `{}`, which rolls another die for each {{1}}.", "{0}!"),
    ),
    (
        r"([\w.]{0,30}?(?:[\d)]|\w(?= ))) ?x ?(\d*d\d+|\d+)\b",
        "`x` does not multiply.",
        offer("Write `{}`.", "{0} * {1}"),
    ),
    (
        r"(?<=\d )(?:with|keep|drop|reroll|twice)\b",
        "Words cannot say how dice are rolled.",
        "Write `2d20kh1` to keep the highest, `4d6dl1` to drop the lowest, or `d6ro1` to "
        "reroll a 1.",
    ),
]
_SPOKEN_TIME = re.compile(
    r"(?P<hour>\d\d?)(?:[:.h]?(?P<minute>[0-5]\d))?(?: ?(?P<half>[ap])\.?m\.?| o'? ?clock)?", re.A
)
_UNQUOTED_SAY = re.compile(r'(?:\A|(?<=then )|(?<=else ))say +([^"\x27\s][^"]{0,1000})\Z', re.I)


def invisible(text: Text) -> Span | None:
    """The first character that takes no room, as web pages leave them in copied text."""
    for at, char in enumerate("" if text.text.isascii() else text.text):
        if unicodedata.category(char) == "Cf":
            return text.at(at, at + 1)
    return None


def as_time_of_day(text: str) -> str | None:
    """`18:30` for another way to write that, such as `6.30 pm` or `1830`."""
    plain = tidy(text).strip().lower()
    found = _SPOKEN_TIME.fullmatch(
        {"noon": "12", "midday": "12", "midnight": "24"}.get(plain, plain)
    )
    if found is None or (":" in plain and not found["half"]):
        return None
    hour = int(found["hour"])
    if found["half"]:
        hour = hour % 12 + 12 * (found["half"] == "p")
    return f"{hour % 24}:{found['minute'] or '00'}" if 0 < int(found["hour"]) <= 24 else None


def mod_as_a_name(first: str, span: Span) -> RulesError:
    message = "In a formula, `mod` by itself gives the remainder of a division."
    hint = offer("If this is one name, write `{}`. ", f"{first}_mod")
    hint += f"For a remainder, write `({first}) mod 2`."
    return RulesError("space-in-name", message, span, hint)


def recognised(text: Text, error: RulesError, *, step: bool) -> RulesError:
    """A better error where a known habit caused this one, or else the same."""
    fault = error.diagnostics[0]._span
    if fault is None or error.code not in ("syntax", "unknown-unit", "foreign-operator"):
        return error
    plain = tidy(text.text)

    def at_fault(found: re.Match[str]) -> Span | None:
        span = text.at(*found.span())
        return span if span.start <= fault.start < span.end else None

    if (hidden := invisible(text)) and hidden.start == fault.start:
        message = "There is an invisible character here."
        return RulesError(
            "syntax", message, hidden, offering("Delete it, or type the value afresh.", [""])
        )
    for found in _STARTS_STEP.finditer(plain) if step else ():
        span = text.at(*found.span())
        if span.start == fault.start and span.starts_line():
            message = "YAML has run this step together with the one above."
            return RulesError("syntax", message, fault, "Start each step with `- `.")
    if step and (said := _UNQUOTED_SAY.search(plain)) and " " in said[1] and at_fault(said):
        hint = offer("Write `say {}`.", f'"{said[1] if len(said[1]) <= 60 else "…"}"')
        return RulesError("syntax", "What is said needs quotes.", text.at(*said.span(1)), hint)
    for found in _IN_WORDS.finditer(plain):
        if place := at_fault(found):
            hint = offer("Write `{}`.", _OPERATORS[found[1]])
            message = f"`{found[0]}` means nothing in a formula."
            return RulesError("foreign-operator", message, place, hint)
    for pattern, message, hint in _HABITS:
        for found in re.finditer(pattern, plain, re.I):
            if place := at_fault(found):
                return RulesError("syntax", message, place, hint.format(*found.groups()))
    return error
