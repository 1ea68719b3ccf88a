"""No bundled text holds a typed figure that a house rule could make false."""

import json
import re
from functools import cache

import pytest

import rulewright
from rulewright.api.rules import description_to_edit
from rulewright.model.prose import BRACES, ORIGINAL, has_figures

RULESETS = [one.name for one in rulewright.list_bundled() if one.kind != "scenario"]
# Released logs have these words, so a house rule marks them instead.
KEPT = {
    "cold.levels.4.text": "cold.levels.4.add.charisma_steps: 2",
    "heat.levels.1.text": "water_for_sweating: 2",
    "heat.levels.2.text": "heat.levels.2.add.water_needed: 2",
}


@cache
def described(name):
    return description_to_edit(rulewright.load(name))


def notes(description):
    found = (path for one in description["definitions"] for path in one["paths"])
    return {path["path"]: path for path in found if "shown" in path}


def rulings(description):
    holders = (*description["rulesets"], *description["definitions"])
    return [ruling for one in holders for ruling in one["rulings"]]


def under(base, change):
    return description_to_edit(rulewright.loads(f"name: house\nextends: {base}\n{change}"))


@pytest.mark.parametrize("name", RULESETS)
def test_no_figure_is_typed_and_every_named_one_is_filled_in(name):
    rules = rulewright.load(name)
    own = rules._checked.book.rulesets[-1].document.root
    typed = {path: note["value"] for path, note in notes(described(name)).items()}
    typed["text"] = own.text("text")
    for path, words in typed.items():
        if path.endswith("ruling"):  # what it says of the book holds under any rules
            words = " ".join(re.findall(r"Here .*?\.(?= |$)", words))
        words = BRACES.sub("", words).replace("d20 test", "")
        assert has_figures(words) == (path in KEPT), path
    shown = [note["shown"] for note in notes(described(name)).values()]
    for words in (*shown, *(ruleset["text"] for ruleset in described(name)["rulesets"])):
        assert not BRACES.search(words), words
        assert ORIGINAL not in words or name == "foe/other-readings", words


def test_the_few_that_are_typed_are_marked_under_a_house_rule():
    description = under("foe/exposure", f"change: {{{', '.join(KEPT.values())}}}")
    marked = [path for path, note in notes(description).items() if note["shown"].endswith(ORIGINAL)]
    assert marked == [*KEPT]


def test_the_list_of_what_is_bundled_has_its_figures():
    texts = {one.name: one.text for one in rulewright.list_bundled()}
    assert "Rolls come every 20 min" in texts["foe/harsh-winter"]
    assert not [name for name, text in texts.items() if "{" in text]


def test_what_is_bundled_holds_four_plain_texts():
    """An app may hand its attributes to a serialiser."""
    for one in rulewright.list_bundled():
        kinds = {key: type(value) for key, value in vars(one).items()}
        assert kinds == {"name": str, "kind": str, "title": str, "text": str}


def test_a_house_rule_reaches_the_first_page_and_a_level():
    description = under(
        "foe/exposure", "change: {cold_interval: 15 min, cold.levels.1.add.agility: -3}"
    )
    assert "every 15 min in the cold" in description["rulesets"][1]["text"]
    assert notes(description)["cold.levels.1.text"]["shown"] == "The shivering starts. Agility −3."
    ruling = notes(described("srd/supplies"))["end_of_day.ruling"]["shown"]
    assert "Here it is at 0:00," in ruling


@pytest.mark.parametrize("name", ["mixed/trek", "srd/supplies"])
def test_every_other_reading_is_seen_to_be_in_force_once_it_is_taken(name):
    readings = [one for ruling in rulings(described(name)) for one in ruling["readings"]]
    assert all(one["in_force"] == (one["change"] is None) for one in readings)
    changes = {one["change"] for one in readings if one["change"]} - {"remove: [dragging, stuck]"}
    lines = {"triggers": [], "change": []}
    for change in changes:
        lines["triggers" if "do:" in change else "change"].append(f"  {change}")
    house = "\n".join("\n".join([f"{key}:", *some]) for key, some in lines.items())
    taken = rulings(under(name, house))
    in_force = {one["change"] for ruling in taken for one in ruling["readings"] if one["in_force"]}
    assert in_force - {None} == changes
    assert "`" not in json.dumps([r["text"] for r in taken if "chosen" in r["text"]])
