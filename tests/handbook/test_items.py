"""Lists, pools, items and printed tables, as a player reads them."""

import json

import pytest

import rulewright
from rulewright.api.handbook import handbook
from tests.handbook.test_handbook import FORMS, Page, page_of
from tests.support import pack

ENTRIES = {
    "pack": [
        "Altered by burn out and volley.",
        "An item’s lit is altered by light. An item’s wear is altered by crawl through thorns.",
    ],
    "gear": [
        "Each item has its own lit, which starts as in its row: yes or no.",
        "Each item has its own wear, which starts as in its row: a whole number, from 0 to 3.",
        "An item’s wear is altered by crawl through thorns.",
    ],
    "disease": ["a whole number, from 0 to its worst."],
    "worn": ["cloak (wear: 1) unless given."],
    "deck": ["Starts as 3 × ace, king."],
    "burn_out": [
        "For each item in pack, after item’s “burns for” while item is lit:",
        "Each item has a clock of its own. The time adds up across breaks. "
        "This happens once for each item, unless a step restarts it.",
    ],
    "worsen": ["For each ill in ills whose stage is above 0, every day:", "starts again"],
    "light": ["Item: one of gear; this must be in pack.", "Mark item as lit."],
    "volley": ["Cross d4 × arrow off pack, as far as they are there."],
    "crawl_through_thorns": ["For each item in pack that is cloak: Item’s wear rises by 2."],
    "push": [
        "Work out “kept”: a list of each face of (dice)d6 that is 1 or that is 6.",
        "Hits becomes the number of items in pool that are 6.",
    ],
    "pool": ["Roll (level)d6, and keep each face apart.", "At least one item in roll is 6."],
    "sky": ["Roll d8.", "1 to 5 clear 6 to 7 rain 8 snow"],
    "stranger": ["Roll d3.", "1 wolves 2 bandits 3 a pedlar"],
    "woe": ["repeat that roll until it gives a row that does not.", "1, 5 a lame mule"],
    "injury": ["Roll d66: a d6 for each digit."],
    "loot": ["A total past either end takes that end’s row.", "4 to 10, 50 coins"],
}
TOPICS = ("The first item is item 1", "what each die shows", "may differ", "a count for each item")


@pytest.fixture(scope="module")
def book():
    return handbook(*pack.TEXTS)


@pytest.mark.parametrize("form", FORMS)
def test_a_pack_reads_as_a_rulebook(book, form):
    page = Page(book, form)
    for name, sentences in ENTRIES.items():
        for words in sentences:
            assert words in page[name]
    assert "altered by" not in page["worn"].lower()
    assert "repeat that roll" not in page["loot"]
    assert "past either end" not in page["woe"]
    assert "#rule-gear" in page.links["rule-crawl-through-thorns"]
    assert all(topic in page.parts["reading"] for topic in TOPICS)


def test_other_rules_get_none_of_these_notes():
    reading = page_of("name: x\nstate: {n: list of integer}").parts["reading"]
    assert not any(topic in reading for topic in TOPICS)


FORMULAS = {
    "sum(n for n in 1 to hits)": "the total of n, taken for each n from 1 to hits",
    "count(n for n in 1 to hits if n mod 2 == 0)": "the number of whole numbers from 1 to hits "
    "(each called n) for which (the remainder of n ÷ 2) is 0",
    "count(i for i in pack if i.wear > 1 and not i.lit)": "the number of items in pack "
    "whose wear is above 1 and that are not lit",
    "count(i for i in pack if i.weight > i.wear * 1 lb)": "the number of items in pack "
    "(each called i) whose weight is above i’s wear × 1 lb",
    "count(i for i in pack if i.lit or hits > 0)": "the number of items in pack "
    "(each called i) for which (i is lit or hits is above 0)",
    "count(one for one in party if one.hits > 0)": "the number of characters in the party "
    "whose hits is above 0",
    "first(i for i in pack if i.lit)": "the first item in pack that is lit",
    "[i.wear for i in pack]": "a list of the wear of each item in pack",
    "pack[1].wear": "the wear of (item 1 of pack)",
    "pick(pack)": "an item picked at random from pack",
    "[gear.torch] * hits": "hits × torch",
    "hits * [2]": "[2] repeated hits times",
    "2 * [gear.torch, gear.cloak]": "[torch, cloak] repeated 2 times",
    "max(faces(3d6))": "the largest of the faces of 3d6",
    "3d10e>=9": "3d10 (adding another die for each that is at least 9)",
    "burn_out.left(pack[2])": "the time that (item 2 of pack) has left until burn out",
}


def test_formulas_in_words():
    rules = {f"r{number}": formula for number, formula in enumerate(FORMULAS)}
    written = "".join(f"  {name}: {json.dumps(formula)}\n" for name, formula in rules.items())
    page = page_of(pack.BASE.replace("\nrules:\n", f"\nrules:\n{written}"))
    assert {formula: page[name].partition(" ")[2] for name, formula in rules.items()} == FORMULAS


@pytest.mark.parametrize("form", FORMS)
def test_house_changes_are_marked(form):
    changes = "{sky.weights.rain: 4, gear.columns.wear.max: 5, stranger.rows: [a bear, previous]}"
    house = rulewright.RulesText(f"name: wet\nextends: more\nchange: {changes}", "wet.yaml")
    # In HTML, the style sheet draws the mark.
    text = Page(handbook(*pack.TEXTS, house), form).text.replace("◆ ", "")
    assert "from 0 to 5. Changed by wet. Before: Each item has its own wear" in text
    assert "1 to 5 clear 6 to 9 Changed by wet. Before: 6 to 7 rain" in text
    assert "1 Added by wet. a bear 2 Changed by wet. Before: 1 wolves" in text
    assert "Removed" not in text
