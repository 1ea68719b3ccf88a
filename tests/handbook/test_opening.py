"""The opening spends its room on what is asked at the table."""

import pytest

from rulewright import RulesText
from rulewright.api.handbook import handbook
from tests.handbook.test_handbook import FORMS, Page, page_of
from tests.handbook.test_sentences import bundled


def opening_of(name):
    return bundled(name).parts["opening"]


def test_bookkeeping_is_left_to_the_reference():
    page = bundled("foe/exposure")
    for title in ("Heat stroke over", "Had rescue drink", "Dig modifier", "Unconscious"):
        assert title not in page.parts["opening"]
        assert page[title].startswith(title)
    assert "nothing hangs on it" not in page.parts["opening"]


def test_a_routine_comes_with_its_table():
    opening = opening_of("foe/exposure")
    assert "Roll on extremities for the part." in opening
    assert "7 to 10: nose;" in opening
    assert "full body for heavy robes, powered armor;" in opening


def test_a_figure_that_only_a_level_moves_is_explained_there():
    assert "Charisma steps +1 (how many MFD steps harder" in opening_of("foe/exposure")


def test_what_is_alike_is_said_once():
    assert "1–5 Exhausted Each level: d20 modifier −2. Speed −5 ft." in opening_of("srd/hazards")
    opening = opening_of("foe/exposure")
    assert "Strength, endurance and agility −1 (−2 in all)." in opening
    assert opening.count("zebra 45 °C; ghoul never") == 1
    assert "hottest (as under heat roll)" in opening


TABLES = """
name: t
inputs: {coat: coats, land: lands}
state: {hp: integer}
tables:
  coats:
    columns: {warmth: {type: integer, default: 0}, price: {type: integer, default: 77}}
    rows: {fur: {warmth: 3}, wool: {warmth: 1}, felt: {warmth: 1}, a: {}, b: {}, c: {}}
  lands:
    columns: {heat: integer, rain: integer, wind: integer, tax: integer}
    rows: {fen: {heat: 1, rain: 2, wind: 3, tax: 77}}
  harm: {roll: d4, type: integer, rows: {1-3: 1, 4: 5}}
  unused: {roll: d2, type: integer, rows: {1: 77, 2: 77}}
triggers:
  gale: {every: 1 h, do: hp -= harm() + land.heat + land.rain + land.wind - coat.warmth}
"""


@pytest.mark.parametrize("form", FORMS)
def test_it_has_the_columns_that_its_rules_use(form):
    tables = page_of(TABLES, form=form).parts["opening"].partition("Tables")[2]
    assert "Warmth: fur 3; wool, felt 1; any other 0." in tables
    assert "Name Heat Rain Wind fen 1 2 3" in tables
    assert "Roll d4. 1 to 3: 1; 4: 5." in tables
    assert "77" not in tables


@pytest.mark.parametrize("form", FORMS)
def test_a_game_comes_before_its_base(form):
    def game(name, count):
        acts = (f"  {name}_{n}: {{do: hp += {n}, text: {'Word ' * 30}}}\n" for n in range(1, count))
        head = f"name: {name}\ntitle: The {name} game\ntext: All about {name}.\n"
        return f"{head}actions:\n{''.join(acts)}"

    base = game("old", 100) + "state: {hp: integer}"
    own = game("new", 15).replace("hp +=", "hp -=") + "extends: old\nchange: {hp.start: 1}"
    book = handbook(RulesText(base, "old.yaml"), RulesText(own, "new.yaml"))
    page = Page(book, form)
    assert book.title == "The new game"
    assert all(f"Hp falls by {n}." in page.parts["opening"] for n in range(1, 15))
    assert "Hp rises by 99." not in page.parts["opening"]
    assert "All about new." in page.parts[""]
    assert "All about old." in page.parts["bases"]


def test_a_small_house_rule_leaves_the_title_alone():
    assert handbook("foe/harsh-winter").title == "Fallout: Equestria, heat and cold"


def test_a_camp_has_its_own_rules_up_front():
    opening = opening_of("foe/camp")
    for words in ("Falls by 2 kg/h", "firewood rises by 2d4 kg", "thirst level rises by 1"):
        assert words in opening
    assert "air temperature + worn warmth" in opening
    assert "tent +3 °C; cave +5 °C" in opening
