"""Shared things, other characters and the clock, as a player reads them."""

import pytest

from rulewright.api.handbook import handbook
from tests.handbook.test_handbook import FORMS, Page, page_of
from tests.support.paths import LANGUAGE

RULES = """
name: camp
inputs: {friend: character, waking: {type: h, default: 7:00}}
state: {cold: integer, dead: flag, can_act: flag, fire: flag, helped: list of character}
tables: {robes: {columns: {n: integer}, rows: {wool: {n: cold}}}}
effects: {warded: {lasts: 1 h}}
rules: {dusk: 19:00, late: 22 h, warmth: {given: {n: integer}, is: cold + n}}
actions: {rest: {do: cold = 0}}
"""


def added(text):
    return page_of(RULES.replace("name: camp", "name: base"), f"name: x\nextends: base\n{text}")


@pytest.mark.parametrize("form", FORMS)
def test_a_camp_reads_as_a_rulebook(form):
    page = Page(handbook(LANGUAGE / "one-sky.yaml"), form)
    expected = {
        "barrel": "Shared: there is one for the whole party. In l, at least 0 l.",
        "snowfall": "Shared: it is active for everybody or for nobody. Active while sky is snow",
        "dawn": "Shared: this is for the party as a whole. Each day at 6:00:",
        "tend": "Patient: a character. Possible only when all of these hold: "
        "Patient is not this character. Patient’s chill level is above 0.",
        "avalanche": "For each character in the party who is not in tent: "
        "Apply dig out to that character.",
        "air": "before 6:00 −12 °C from 6:00, before 20:00 2 °C from 20:00 −12 °C",
        "tent_mates": "the number of other characters who are in tent and who are not dead",
        "felt": "what the air table gives for the time of day",
    }
    for name, words in expected.items():
        assert words in page[name]
    for own in ("dead", "hardiness", "cold_bites", "drink", "chill", "felt", "air"):
        assert "Shared" not in page[own]
    for topic in ("Shared things", "The party", "The time of day"):
        assert topic in page.parts["reading"]


def test_rules_for_characters_apart_say_nothing_of_a_party():
    reading = page_of("name: x\nstate: {n: integer}").parts["reading"]
    assert not any(topic in reading for topic in ("Shared things", "The party", "time of day"))


@pytest.mark.parametrize(
    ("formula", "words"),
    [
        ("count(party)", "the number of characters in the party"),
        ("friend in others", "friend is in the rest of the party"),
        ("friend is not nobody", "friend is not nobody"),
        ("me is friend", "this character is the same as friend"),
        ("friend.friend.cold + me.cold", "friend’s friend’s cold + this character’s cold"),
        ("friend.warmth(2)", "friend’s warmth for 2"),
        ("base(friend.waking)", "friend’s waking before effects"),
        ("friend.robes.wool.n", "friend’s wool’s n"),
        ("friend.others", "the party without friend"),
        ("friend.today", "the number of the day"),
        ("not friend.can_act", "friend cannot act"),
        ("friend.fire", "friend is marked fire"),
        ("any(one.dead for one in party)", "at least one character in the party is dead"),
        ("all(not one.dead for one in others)", "every other character is not dead"),
        (
            "any(one.cold > 2 and one.can_act for one in helped)",
            "there is at least one character in helped whose cold is above 2 and who can act",
        ),
        (
            "all(one.dead or fire for one in party)",
            "for every character in the party, (that character is dead or “fire” applies)",
        ),
        ("sum(one.cold for one in party)", "the total cold of the characters in the party"),
        (
            "count(one for one in others if cold > one.cold)",
            "the number of other characters for whom cold is above that character’s cold",
        ),
        (
            "count(one for one in party if any(pal.friend is one for pal in party))",
            "there is at least one character in the party whose friend is that character",
        ),
        ("time_of_day < 6:00", "the time of day is before 6:00"),
        ("dusk <= time_of_day", "the time of day is no earlier than 19:00"),
        ("not time_of_day <= late", "the time of day is after 22:00"),
        (
            "waking <= time_of_day < dusk",
            "the time of day is no earlier than waking and before 19:00",
        ),
        ("now >= late", "the time since the game began is at least 22 h"),
    ],
)
def test_a_formula_in_words(formula, words):
    assert words in added(f"show: r\nrules:\n  r: {formula}")["r"]


def test_a_definition_that_hides_a_word_is_called_by_its_own_name():
    page = page_of("name: x\nstate: {now: integer, party: flag}\nrules: {r: party and now < 3}")
    assert "“party” applies and now is below 3" in page["r"]


@pytest.mark.parametrize(
    ("trigger", "words"),
    [
        ("at: [6:00, dusk, 22 h], do: rest", "Each day at 6:00, 19:00 and 22:00:"),
        ("at: waking + 1 h, while: fire, do: rest", "Each day at waking + 1 h, if “fire” applies:"),
        ("at: [], do: rest", "This never happens."),
        ("shared: yes, when: yes, do: say 1", "As soon as the game begins:"),
        ("every: 1:30, do: friend.dead = yes", "Every 1 h 30 min: Friend is now dead."),
        ("when: fire, do: friend.warded = yes", "Friend is now warded, for the next hour."),
        ("when: fire, do: friend.cold -= cold", "Friend’s cold falls by cold."),
        ("when: fire, do: {for: 'n in [1, 2]', do: cold += n}", "For each n in [1, 2]: Cold rises"),
    ],
)
def test_a_trigger_in_words(trigger, words):
    assert words in added(f"triggers:\n  t: {{{trigger}}}")["t"]


def test_a_character_is_nobody_at_first():
    page = page_of(RULES.replace("cold: integer", "cold: integer, leader: character"))
    assert "A character; nobody unless given." in page["friend"]
    assert "A character. Starts as nobody." in page["leader"]
    assert "A list of characters." in page["helped"]


TRIGGERS = """
name: base
state: {n: {type: integer, shared: yes}}
triggers: {own: {at: 6:00, do: n += 1}, later: {at: 6:00, do: n += 2}}
"""


@pytest.mark.parametrize("form", FORMS)
def test_a_house_rule_that_shares_a_trigger_is_marked_and_puts_it_first(form):
    house = "name: house\nextends: base\nchange: {later.shared: yes, own.at: [previous, 9:00]}"
    page = page_of(TRIGGERS, house, form=form)
    assert [key for key in page.parts if key in ("rule-own", "rule-later")] == [
        "rule-later",
        "rule-own",
    ]
    assert "Shared: this is for the party as a whole." in page["later"]
    assert "Added by house" in page["later"]
    assert "Each day at 6:00 and 9:00:" in page["own"]
    assert "Before: Each day at 6:00." in page["own"]
    assert "The order of things that fall due together" in page.parts["house-rules"]
