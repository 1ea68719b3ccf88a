"""What the checker keeps of each name and each part of a formula. `¦` marks a position."""

import pytest

import rulewright
from rulewright.api.loading import Loader
from rulewright.checking.checker import UnfinishedCheckError
from rulewright.checking.symbols import Keyword, Word
from rulewright.model.definitions import Named
from rulewright.model.expressions import Variable
from rulewright.model.functions import Function
from rulewright.model.types import UNKNOWN, Row, type_name
from rulewright.syntax import tree
from rulewright.values.units import Unit

BASE = """
name: base
units: {league: 3 mi}
inputs:
  air: °C
  grit: {type: integer, aliases: [nerve]}
  mood: [calm, wild]
  coat: coats
  pack: list of coats
  trip: league
state: {hp: integer, motto: text}
tables:
  coats:
    columns: {warmth: Δ°C}
    rows: {wool: {warmth: 2}, felt: {like: wool}}
  moods: {key: {how: [calm, wild]}, type: integer, rows: {calm: 0, wild: 1}}
rules:
  felt: air + coat.warmth
  over: {given: {gap: integer}, is: gap > 0}
effects: {brave: {when: hp > 3, add: {grit: 1}}}
checks:
  toss: {roll: d6, outcomes: {low: roll < 4, one: {when: roll == 4, like: low}, high: otherwise}}
triggers:
  tick: {every: 1 h, do: hp += 1}
  tock: {every: 2 h, before: tick, check: toss, then: {low: hp -= 1}}
actions: {rest: {given: {hours: integer}, do: hp += hours}}
show: [felt]
"""


class Look:
    """Checks the texts, each laid over those before it, and looks at the mark."""

    def __init__(self, *texts):
        marked = next(number for number, text in enumerate(texts) if "¦" in text)
        files = [
            rulewright.RulesText(text.replace("¦", ""), f"{number}.yaml")
            for number, text in enumerate(texts)
        ]
        loader = Loader(None, files)
        documents = loader.open_all(files)
        try:
            self.symbols = loader.check(documents).symbols
        except UnfinishedCheckError as error:
            self.symbols = error.checked.symbols
        self.codes = [found.code for found in loader.findings.all() if found.severity == "error"]
        self.at = documents[marked].source, texts[marked].index("¦")
        self.symbol = self.symbols.name_at(*self.at)

    @property
    def meaning(self):
        if self.symbol is None:
            return None
        match referent := self.symbol.referent:
            case Named():
                what = f"{referent.kind} {referent.name}"
            case Word() | Keyword():
                what = f"{type(referent).__name__.lower()} {referent.key}"
            case Variable() | Row() | Unit() | Function():
                what = f"{type(referent).__name__.lower()} {referent.name}"
        return what + (f": {type_name(self.symbol.type)}" if self.symbol.type else "")


def over(text):
    return Look(BASE, f"name: over\n{text}")


@pytest.mark.parametrize(
    ("marked", "meaning"),
    [
        ("¦air: °C", "input air: °C"),
        ("¦felt: air", "rule felt: °C"),
        ("¦tick: {", "trigger tick"),
        ("¦league: 3", "unit league"),
        ("trip: ¦league", "unit league"),
        ("hp: ¦integer", "keyword integer"),
        ("list of ¦coats", "table coats"),
        ("[¦nerve]", "input grit: integer"),
        ("mood: [calm, ¦wild]", "word wild: [calm, wild]"),
        ("{¦warmth: Δ°C}", "column warmth: Δ°C"),
        ("{¦warmth: 2}", "column warmth: Δ°C"),
        ("¦felt: {like", "row felt"),
        ("like: ¦wool", "row wool"),
        ("{¦how:", "variable how: [calm, wild]"),
        ("¦wild: 1", "word wild: [calm, wild]"),
        ("{¦gap: integer", "variable gap: integer"),
        ("add: {¦grit", "input grit: integer"),
        ("¦high: otherwise", "outcome high"),
        ("like: ¦low", "outcome low"),
        ("low: ¦roll", "variable roll: integer"),
        ("before: ¦tick", "trigger tick"),
        ("check: ¦toss", "check toss"),
        ("then: {¦low", "outcome low"),
        ("do: ¦hp += 1", "state hp: integer"),
        ("+= hours¦", "variable hours: integer"),
        ("show: [¦felt", "rule felt: °C"),
        ("air ¦+ coat", None),
        ("every: ¦1 h", None),
    ],
)
@pytest.mark.parametrize("fault", ["", "stop_when: nothing_known\n"])
def test_each_name_of_a_file(marked, meaning, fault):
    plain = marked.replace("¦", "")
    assert BASE.count(plain) == 1
    look = Look(BASE.replace(plain, marked) + fault)
    assert (look.meaning, look.codes) == (meaning, ["unknown-name"] * bool(fault))


@pytest.mark.parametrize(
    ("formula", "meaning"),
    [
        ("¦felt", "rule felt: °C"),
        ("coat is ¦felt", "row felt: coats"),
        ('coat is "¦felt"', "row felt: coats"),
        ("coats.¦felt", "row felt"),
        ("¦coats.felt", "table coats"),
        ("coat.¦warmth", "column warmth: Δ°C"),
        ("coat.¦name", "keyword name"),
        ("tick.¦count", "count tick.count: integer"),
        ("mood in [¦wild]", "word wild: [calm, wild]"),
        ("¦max(1, grit)", "function max"),
        ("base(¦grit)", "input grit: integer"),
        ("over(¦gap = 1)", "variable gap: integer"),
        ("sum(¦air.warmth for air in pack)", "variable air: coats"),
        ("sum(air.warmth for ¦air in pack)", "variable air: coats"),
    ],
)
def test_a_name_in_a_formula(formula, meaning):
    look = over(f"rules:\n  it: {formula}")
    assert (look.meaning, look.codes) == (meaning, [])


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("actions: {it: {do: [let hp = air, let b = ¦hp]}}", "variable hp: °C"),
        ("actions: {it: {do: reset ¦tick}}", "trigger tick"),
        ("actions: {it: {do: ¦rest(1)}}", "action rest"),
        ("""actions: {it: {do: 'say "It is {¦felt}."'}}""", "rule felt: °C"),
        ("state: {it: {type: coats, start: ¦felt}}", "row felt: coats"),
        ("inputs: {it: {type: coats, default: {like: ¦felt}}}", "row felt"),
        ("state: {it: {type: text, start: ¦felt}}", None),
    ],
)
def test_a_name_in_a_step_or_a_value(text, meaning):
    look = over(text)
    assert (look.meaning, look.codes) == (meaning, [])


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("rules: {it: nope + ¦air}", "unknown-name"),
        ("rules: {it: nope(¦air)}", "unknown-name"),
        ("rules: {it: 'abs(1, nope(2, -¦air))'}", "bad-arguments"),
        ("rules: {it: 'over(1, ¦air)'}", "bad-arguments"),
        ("rules: {it: sum(¦air for x in grit)}", "wrong-type"),
        ("rules: {it: {type: nope, is: ¦air}}", "unknown-type"),
        ("rules: {it: {is: nope, max: ¦air}}", "unknown-name"),
        ("rules: {it: nope}\neffects: {e: {set: {it: ¦air}}}", "unknown-name"),
        ("effects: {it: {add: {nope: ¦air}}}", "unknown-name"),
        ("actions: {it: {do: nope = ¦air}}", "unknown-name"),
        ("actions: {it: {do: nope(¦air)}}", "unknown-name"),
        ("actions: {it: {check: nope, then: {low: let a = ¦air}}}", "unknown-name"),
        ("actions: {it: {check: toss, then: {nope: let a = ¦air}}}", "unknown-outcome"),
        ("rules: {bad: 1 +, it: ¦air}", "syntax"),
        ("units: {pace: nope}\nrules: {it: ¦air, far: 1 pace}", "bad-value"),
    ],
)
def test_an_error_keeps_no_other_name_from_being_recorded(text, code):

    look = over(text)
    assert (look.meaning, look.codes) == ("input air: °C", [code])


@pytest.mark.parametrize(
    ("formula", "meaning"),
    [
        ("¦nope + 1", None),
        ("nope(¦felt)", None),  # a rule or a row
        ("nope.¦air", None),
        ("sum(¦air for air in grit)", "variable air: unknown"),
        ("¦over", "rule over: unknown"),
    ],
)
def test_nothing_is_guessed_after_an_error(formula, meaning):
    look = over(f"rules:\n  it: {formula}")
    assert (look.meaning, len(look.codes)) == (meaning, 1)


@pytest.mark.parametrize(
    ("formula", "text", "kind"),
    [
        ("air + ¦5 °C", "5 °C", "Δ°C"),
        ("air > ¦5 °C", "5 °C", "°C"),
        ("air ¦- felt", "air - felt", "Δ°C"),
        ("nope or grit ¦> 1", "grit > 1", "flag"),
        ("nope ¦or grit > 1", "nope or grit > 1", "unknown"),
    ],
)
def test_the_type_of_a_part(formula, text, kind):
    look = over(f"rules:\n  it: {formula}")
    part, found = look.symbols.part_at(*look.at)
    assert (part.span.text, type_name(found)) == (text, kind)


def test_an_attempt_that_type_inference_throws_away_leaves_nothing_behind():
    look = over("rules: {first: [¦second + 1 °C], second: third, third: air}")
    assert look.meaning == "rule second: °C"
    assert UNKNOWN not in look.symbols.types.values()
    assert [name.span for name in look.symbols.names].count(look.symbol.span) == 1


def test_rules_in_a_loop_keep_their_names():
    for rules in ("{a: b + ¦grit, b: a}", "{a: b, b: a + ¦grit}"):
        look = over(f"rules: {rules}")
        assert (look.meaning, look.codes) == ("input grit: integer", ["loop"])


def test_previous_leads_to_the_old_formula_which_is_checked_too():
    look = Look(BASE.replace("air + coat", "¦air + coat"), "name: o\nchange: {felt: (previous)}")
    assert look.meaning == "input air: °C"
    ((word, before),) = look.symbols.previous.items()
    assert type_name(look.symbols.types[word]) == "°C"
    assert isinstance(look.symbols.formulas[before.node], tree.Sum)


@pytest.mark.parametrize(
    ("formula", "line", "text"),
    [
        ("¦air", 5, "air"),
        ("mood is ¦wild", 7, "wild"),
        ("moods(¦wild)", 16, "wild"),
        ("coat is ¦wool", 15, "wool"),
        ("coat.¦warmth", 14, "warmth"),
        ("over(¦gap = 1)", 19, "gap"),
    ],
)
def test_where_a_name_is_defined(formula, line, text):
    look = over(f"rules:\n  it: {formula}")
    span = look.symbols.definition_of(look.symbol.referent)
    assert (span.file, span.line, span.text) == ("0.yaml", line, text)
