"""Whatever a page names or leaves out, a reader can follow it and is not misled."""

import re

import pytest

from rulewright import RulesText
from rulewright.api.handbook import handbook, render
from tests.handbook.test_handbook import FORMS, Page, page_of

GAME = """
name: game
inputs: {load: integer, kin: kins, stance: stances, odd_luck: {type: integer, default: 0}}
state: {hp: integer, tally: integer}
tables:
  kins: {columns: {limit: integer}, rows: {elf: {limit: 3}, dwarf: {limit: 8}}}
  stances: {columns: {cost: integer}, rows: {up: {cost: 1}, low: {cost: 2}, flat: {cost: 4}}}
  old_finds: {roll: d2, type: integer, rows: {1: 5, 2: 6}}
tracks:
  strain: {levels: {1: {do: hp -= 1}, 2: {do: hp -= 2}}}
triggers:
  toil: {every: 30 min, while: load > kin.limit and hp > 0, do: strain += 1 + odd_luck}
actions:
  rise: {requires: [stance != up, hp >= stance.cost], do: hp -= 1}
  lunge: {requires: [hp >= stance.cost], do: hp -= 2}
  wipe: {hidden: yes, do: tally = 0}
  rest: {do: [hp += 1, wipe()]}
"""
SNOW = """
name: snow
tables:
  snow_harm: {roll: d2, type: integer, rows: {1: 1, 2: bites()}}
  bites: {roll: d2, type: integer, rows: {1: 41, 2: 42}}
  sand_harm: {roll: d2, type: integer, rows: {1: 1, 2: 2}}
"""


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("extends", ["game, snow", "snow, game"])
@pytest.mark.parametrize(
    "use",
    [
        "change: {toil.do: hp -= snow_harm() + old_finds()}",
        "change: {hp.start: 1}\nactions: {trudge: {do: hp -= snow_harm() + old_finds()}}",
    ],
)
def test_only_house_has_the_tables_that_it_brings_in(tmp_path, form, extends, use):
    files = re.sub(r"\w+", r"./\g<0>.yaml", extends)
    house = f"name: house\nextends: [{files}]\n{use}"
    for name, text in {"game": GAME, "snow": SNOW, "house": house}.items():
        (tmp_path / f"{name}.yaml").write_text(text, "utf-8")
    page = Page(handbook(tmp_path / "house.yaml", only_house=True), form)
    assert "a roll on bites" in page["snow_harm"]
    assert "1 41 2 42" in page["bites"]
    assert not {"rule-sand-harm", "rule-old-finds"} & page.parts.keys()


@pytest.mark.parametrize("form", FORMS)
def test_only_house_may_name_a_cause_that_it_does_not_print(form):
    house = "name: h\nextends: game\nstate: {mud: integer}\nchange: {toil.do: mud += 1}"
    book = handbook(RulesText(GAME, "game.yaml"), RulesText(house, "h.yaml"), only_house=True)
    assert "Altered by toil." in Page(book, form)["mud"]


def changes(change):
    page = page_of(GAME, f"name: h\nextends: game\nchange: {change}")
    return page.parts["house-rules"].partition("Toil")[2]


def test_dots_stand_only_for_what_is_as_it_was():
    assert "Every 30 minutes … Every 20 minutes" in changes("{toil.every: 20 min}")
    both = changes("{toil.every: 20 min, kins.rows.elf.limit: 4}")
    assert re.search(r"Every 30 minutes [^…]*elf 3;.*Every 20 minutes .*elf 4;", both)


def test_new_figures_are_not_lost_beside_new_steps():
    assert re.search("elf 3;.*elf 4;", changes("{toil.do: hp -= 1, kins.rows.elf.limit: 4}"))


def test_a_ruling_is_not_said_to_be_overturned_when_it_may_hold():
    house = RulesText(
        "name: h\nextends: foe/exposure\nchange: {cold_roll.every: previous / 2}", "h"
    )
    entry = Page(handbook(house), "html")["cold_roll"]
    assert "may no longer hold: “Here the first roll comes after a full interval.”" in entry


@pytest.mark.parametrize("form", FORMS)
def test_the_opening_says_how_levels_add_up(form):
    tracks = page_of(GAME, form=form).parts["opening"].partition("The tracks ")[2]
    assert tracks.startswith("Each level applies along with all lower ones. A jump takes every")


def test_a_routine_that_is_filled_in_is_named_by_the_rule_that_holds_it():
    page = page_of(GAME)
    assert "Altered by rest." in page["tally"]
    assert "Tally becomes 0." in page["rest"]
    assert "Its steps are part of rest." in page["wipe"]


def test_rows_that_an_earlier_condition_rules_out_get_no_figure():
    page = page_of(GAME)
    rise, lunge = page.parts["opening"].partition("Rise")[2].split("Lunge")
    assert "(low 2; flat 4)" in rise
    assert "(up 1; low 2; flat 4)" in lunge


def test_on_paper_the_opening_points_to_whatever_it_does_not_explain():
    book = handbook(RulesText(GAME, "game.yaml"))
    opening = render(book, "html").partition('id="opening"')[2].partition("</section>")[0]
    for key in ("odd_luck", "hp"):
        assert opening.count(f'data-section="{book.articles[key].number}"') == 1
    assert f'data-section="{book.articles["strain"].number}"' not in opening
