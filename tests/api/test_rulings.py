"""A ruling shows the reading that is in force."""

import json

import pytest

import rulewright
from rulewright.api.rules import description_to_edit
from rulewright.model.prose import ORIGINAL

NEW = (
    "The book says 3 or 4. Here it is {toll}. To charge more, change `toll: 5 kg`. "
    "Here it is paid by day. To pay by night too, change `pay.while: previous or dark`."
)
OLD = "It is 3 kg, as on p. 4. For the other reading, change `toll: 5 kg`."


def ruling(written, change="{}"):
    base = f"""
name: ferry
inputs: {{dark: {{type: flag, default: no}}}}
state: {{paid: kg}}
rules:
  toll: {{is: 3 kg, ruling: {json.dumps(written)}}}
triggers:
  pay: {{every: 1 h, while: not dark, do: paid += toll}}
"""
    rules = rulewright.loads(base, f"name: house\nextends: ferry\nchange: {change}")
    (toll,) = (one for one in description_to_edit(rules)["definitions"] if one["name"] == "toll")
    return toll["ruling"], toll["rulings"][0]


def test_a_ruling_comes_apart_from_its_yaml():
    shown, parts = ruling(NEW)
    assert shown == NEW.replace("{toll}", "3 kg")
    assert parts == {
        "path": "toll.ruling",
        "text": "The book says 3 or 4. Here it is 3 kg. Here it is paid by day.",
        "about": "The book says 3 or 4.",
        "readings": [
            {"text": "Here it is 3 kg.", "change": None, "in_force": True},
            {"text": "To charge more.", "change": "toll: 5 kg", "in_force": False},
            {"text": "Here it is paid by day.", "change": None, "in_force": True},
            {
                "text": "To pay by night too.",
                "change": "pay.while: previous or dark",
                "in_force": False,
            },
        ],
    }


DOUBT = "A house rule has altered the rule, so this may no longer hold:"
MORE = "This table has chosen to charge more. Here it is paid by day."


@pytest.mark.parametrize(
    ("change", "in_force", "text"),
    [
        ("{toll: 5 kg}", [0, 1, 1, 0], MORE),
        ("{toll.is: previous + 2000 g}", [0, 1, 1, 0], MORE),
        ("{toll: 9 kg}", [1, 0, 1, 0], "Here it is 9 kg. Here it is paid by day."),
        (
            "{toll: if dark then 9 kg else 1 kg}",
            [0, 0, 1, 0],
            f"{DOUBT} “Here it is 3 kg.” Here it is paid by day. {ORIGINAL}",
        ),
        ("{pay.while: dark}", [1, 0, 0, 0], f"Here it is 3 kg. {DOUBT} “Here it is paid by day.”"),
        ("{toll: previous}", [1, 0, 1, 0], "Here it is 3 kg. Here it is paid by day."),
        (
            "{pay: {while: Previous  or dark}}",
            [1, 0, 0, 1],
            "Here it is 3 kg. This table has chosen to pay by night too.",
        ),
    ],
)
def test_the_reading_that_a_house_rule_takes_is_in_force(change, in_force, text):
    _, parts = ruling(NEW, change)
    assert [reading["in_force"] for reading in parts["readings"]] == in_force
    assert parts["text"] == f"The book says 3 or 4. {text}"


@pytest.mark.parametrize(
    ("quoted", "house"),
    [("remove: [pay]", "{}\nremove: Pay"), ("change: {toll: 0 kg}", "{toll: 0 kg}")],
)
def test_a_reading_may_quote_its_verb(quoted, house):
    written = f"Here it costs something. To make it free, write `{quoted}`."
    assert ruling(written)[1]["text"] == "Here it costs something."
    assert ruling(written, house)[1]["text"] == "This table has chosen to make it free."


def test_without_here_all_the_prose_is_the_usual_reading():
    assert ruling(OLD)[0] == OLD
    assert ruling(OLD)[1]["text"] == "It is 3 kg, as on p. 4."
    assert (
        ruling(OLD, "{toll: 5 kg}")[0] == "This table has chosen the other reading (`toll: 5 kg`)."
    )


def test_a_ruling_that_offers_nothing_is_marked_like_a_text():
    assert ruling("It is 3 kg.", "{toll: 5 kg}")[0] == f"It is 3 kg. {ORIGINAL}"


@pytest.mark.parametrize(
    "written", ["`a: [`", "Or `nobody: 1`.", "A ` tick: x", "`: `", "`- a: b`"]
)
def test_a_quote_that_is_no_change_stays_as_it_is(written):
    assert ruling(written, "{toll: 5 kg}")[0].removesuffix(f" {ORIGINAL}") == written
