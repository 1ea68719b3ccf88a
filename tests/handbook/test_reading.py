"""What a player finds first, what is kept for the GM, and that the figures are those in force."""

import re
from functools import cache

import pytest

from rulewright import RulesText
from rulewright.api.handbook import handbook, render
from tests.handbook.test_handbook import FORMS, Page, anchor, page_of


@cache
def winter(units=None):
    return handbook("foe/exposure", "foe/harsh-winter", units=units)


def for_players(page):
    keys = [*page.parts]
    return " ".join(page.parts[key] for key in keys[: keys.index("appendix")])


@pytest.mark.parametrize("form", FORMS)
def test_the_opening_says_how_to_warm_up(form):
    page = Page(winter(), form)
    assert (
        "Spend an unbroken 60 minutes with temperature, counting worn warmth, above your race’s "
        "coldest (pony, alicorn, hellhound, other 5 °C; pegasus, griffin, yao guai 0 °C; "
        "zebra 15 °C; ghoul always): cold level becomes 0."
    ) in page.parts["opening"].partition("How to recover")[2]
    rolls = page.parts["opening"].partition("The tracks")[0]
    assert "Every 20 minutes" in rolls
    assert "Critical failure: Roll is at least 96." in rolls
    assert "d100 at or under (endurance × 10) + cold modifier" in rolls
    assert [*page.parts].index("opening") < [*page.parts].index("contents")


def test_a_condition_has_the_figure_for_each_row():
    # High-altitude races start to roll 5 °C under their coldest, which is 0 °C.
    assert (
        "Race Temperature + worn warmth is at most pony, alicorn, hellhound, other 5 °C "
        "pegasus, griffin, yao guai −5 °C zebra 15 °C ghoul never"
    ) in Page(winter(), "html")["cold_roll"]


def test_a_broken_night_has_its_price():
    opening = Page(handbook("tao/sleep"), "html").parts["opening"]
    assert "Without it, you cannot heal and you cannot regain spells." in opening
    assert "While nights missed is above 0 and you are not rested" in opening


def test_a_level_is_told_by_its_real_figures():
    house = RulesText("name: h\nchange: {cold.levels.1.add.agility: -3}", "h.yaml")
    page = Page(handbook("foe/exposure", house), "html")
    assert (
        "1 Numbing Cold Agility −3. 2 Numbing Cold Agility −1 (−4 in all)." in page.parts["opening"]
    )
    assert "The shivering starts. Agility −3." in page["cold"]
    assert "Agility −3. Agility −3." not in page["cold"] and "Slowed by" not in page["cold"]


def test_us_units_leave_no_celsius():
    page = Page(winter("us"), "html")
    assert "°C" not in for_players(page)
    assert "−4 for each full 1.8 °F by which felt in cold is below 32 °F" in page["cold_modifier"]
    assert page["penalty_per_degree"].endswith("−2 for each 1.8 °F")
    assert "its 72 °F replace that" in page.parts["ruling-warmths"]


def test_a_difference_of_temperatures_is_on_one_scale():
    rules = "name: t\ninputs: {temperature: °C}\nrules: {it: 20 °C - temperature > 5 °C}"
    # Below 15 °C, which is 15 × 9/5 + 32.
    assert page_of(rules, units="us")["it"] == "It Holds when temperature is below 59 °F."


@pytest.mark.parametrize("form", FORMS)
def test_yaml_and_working_values_are_for_the_gm(form):
    page = Page(handbook("foe/other-readings"), form)
    players = for_players(page)
    assert not re.search(r"\w_\w", players.partition("At the table")[2])
    for name in ("felt for recovery", "endurance score", "past limit", "can nod off"):
        assert name in page[name].casefold()
        assert name not in players.casefold()


HIDDEN = """
name: well
inputs: {wet: flag, grit: integer}
state:
  hp: integer
  scratch: {type: integer, start: 2, hidden: yes, text: Bruises so far.}
rules:
  half: {is: grit / 2, hidden: yes}
  sway: {is: grit + 1, hidden: yes}
  guard: half + sway + scratch
effects: {slick: {when: wet, add: {sway: 2}}}
"""


@pytest.mark.parametrize("form", FORMS)
def test_a_rule_that_reads_hidden_values_can_be_followed(form):
    page = page_of(HIDDEN, form=form)
    keys = [*page.parts]
    for name in ("half", "sway", "scratch"):
        assert keys.index(anchor(name)) > keys.index("appendix")
    guard = page["guard"].replace(":", "")
    assert "(grit ÷ 2) + sway + scratch" in guard
    assert "Sway grit + 1 Altered by slick." in guard
    assert "Scratch Bruises so far. A whole number. Starts as 2." in guard


def test_texts_and_rulings_follow_the_house_rules():
    base = """
name: base
rules:
  pause: {is: 30 min, text: "It lasts {pause}."}
  reach: {is: 10 ft, text: Ten feet.}
  wet_counts:
    is: yes
    ruling: "The book is silent. Here wet clothes count. To ignore them, change `wet_counts: no`."
"""
    page = page_of(base, "name: h\nchange: {pause: 15 min, reach: 5 ft, wet_counts: no}")
    assert page["pause"].startswith("Pause It lasts 15 min. 15 min")
    assert "Ten feet. (The book's original text" in page["reach"]
    assert "silent. This table has chosen to ignore them" in page.parts["ruling-wet-counts"]
    assert "wet_counts" not in for_players(page)
    assert "It lasts" not in page.parts["house-rules"]


def test_every_reference_can_be_followed_on_paper():
    source = render(winter(), "html")
    numbers = dict(
        re.findall(r'id="(rule-[^"]*)"[^>]*>\s*<h3><span class="number">([^<]*)', source)
    )
    assert len(set(numbers.values())) == len(winter().articles)
    cited = re.findall(r'href="#(rule-[^"]*)" data-section="([^"]*)"', source)
    cited += re.findall(r'href="#(rule-[^"]*)"><b>[^<]*</b> <span class="number">([^<]*)', source)
    assert len(cited) > 50
    assert all(numbers[key] == number for key, number in cited)


def test_the_opening_names_what_it_has_no_room_for():
    acts = "".join(f"  act_{n}: {{do: hp += {n}, text: {'Word ' * 30}}}\n" for n in range(1, 120))
    opening = page_of(f"name: many\nstate: {{hp: integer}}\nactions:\n{acts}").parts["opening"]
    assert all(f"Act {n} " in opening for n in range(1, 120))
    assert "Hp rises by 1." in opening
    assert "Hp rises by 119." not in opening


@pytest.mark.parametrize("form", FORMS)
def test_only_house_is_short_and_stands_by_itself(form):
    house = """
name: ours
change: {warm_up_time: 45 min, felt_for_recovery: temperature, races.rows.zebra: {coldest: 10 °C}}
actions: {stamp: {requires: cold == 1, do: cold = 0}}
"""
    page = Page(handbook("foe/exposure", RulesText(house, "ours.yaml"), only_house=True), form)
    changes = page.parts["house-rules"]
    assert "After 45 minutes while temperature is above your race’s coldest (pony" in changes
    assert "zebra 10 °C" in changes
    assert "Cold level becomes 0." in page["stamp"]
    assert not re.search(r"see the table|felt.for.recovery", changes, re.I)
    assert len(changes.split()) < 500
    assert not {"opening", "contents", "rulings", "reading"} & page.parts.keys()


@pytest.mark.parametrize("form", FORMS)
def test_a_figure_in_the_other_scale_changes_no_wording(form):
    house = RulesText("name: ours\nchange: {races.rows.pony.coldest: 46 F}", "ours.yaml")
    changes = Page(handbook("foe/exposure", house, only_house=True), form).parts["house-rules"]
    assert re.search(r"pony (about 7\.78 °C \()?46 °F", changes)
    assert not re.search(r"felt in cold|while it is (cold|warm)", changes, re.I)


def test_a_formula_that_mixes_units_is_worked_out():
    page = Page(handbook("tao/running"), "html")
    # 5 AP at ⅖ AP a hex is 62.5 ft in 5 s, or 8.52 mph. At 1 AP a hex it is 3.41 mph.
    assert re.search(r"endurance about 8\.52\d* mph;.* walking about 3\.4\d* mph", page["speed"])
    # Twice 0.3% of 150 lb is 408.2 g an hour, and a fl oz is 29.57 ml. A walker owes nothing.
    assert re.search(
        r"pace: endurance about 13\.8\d* fl oz an hour; running [^;]*hour\.", page["water_owed"]
    )


def test_a_test_of_a_column_names_the_rows_that_pass_it():
    rules = """
name: t
inputs: {roof: roofs}
state: {fire_lit: flag}
tables: {roofs: {columns: {dry: flag}, rows: {none: {dry: no}, tent: {dry: yes}, hut: {dry: yes}}}}
triggers: {rain: {when: fire_lit and not roof.dry, do: fire_lit = no}}
rules: {snug: roof.dry and fire_lit}
"""
    page = page_of(rules)
    assert "roof is marked dry (tent or hut) and the fire is lit" in page["snug"]
    assert "roof is not marked dry (it is none): The fire is no longer lit." in page["rain"]
