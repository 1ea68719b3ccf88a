"""What the Odds view works out, without a browser. The figures come from the rules below."""

import re
from fractions import Fraction
from importlib.resources import files
from itertools import combinations
from math import dist, gcd

import pytest

import rulewright
from rulewright import Folder, GivenError
from rulewright.api.odds import starting_values
from rulewright.api.varying.sensitivity import Survey
from rulewright.api.varying.tuning import tune
from rulewright.web.workbench.catalog import Catalog
from rulewright.web.workbench.odds import chart
from rulewright.web.workbench.odds.figures import (
    SCOPES,
    Subject,
    change_words,
    steps_in,
    usual_range,
)
from rulewright.web.workbench.odds.interpreting import example, interpret
from rulewright.web.workbench.odds.keeping import keep, take_back
from rulewright.web.workbench.odds.refusals import of_tuning, reworded
from rulewright.web.workbench.odds.situation_form import house_rules_for
from rulewright.web.workbench.odds.solver import Question, Situation, Solver
from tests.support.browser.ford import ford, swept


def idle(_done):
    pass


@pytest.fixture
def catalog(tmp_path):
    ford(tmp_path)
    return Catalog(Folder(tmp_path))


def sides(catalog, *house):
    return Solver(catalog).sides(Situation("game.json", "game", "2 h", house, None))


def ends(catalog, formula, *house):
    """For Ada under the house rules: each figure that is offered."""
    answer = Solver(catalog).answer(sides(catalog, *house), [*house], Question(formula), idle)
    odds = answer.sides["house"].party["Ada"][formula]
    return {measure.label: measure.of(odds) for measure in answer.measures.offered(None)}


@pytest.mark.parametrize(
    ("house", "current"), [(["flood.yaml"], 6), ([], 4), (["drought.yaml"], 2)]
)
def test_a_saved_game_is_asked_about_under_just_the_house_rules_listed(catalog, house, current):
    assert Solver(catalog).house_rules_of("game.json") == ["flood.yaml"]
    assert ends(catalog, "swept", *house) == {"The chance": swept(current)}
    assert sides(catalog, *house)["house"].in_force == house


def test_a_house_rule_that_another_is_built_on_is_known_to_be_in_force(catalog):
    (catalog.folder.path / "more.yaml").write_text("name: more\nextends: ./drought.yaml\n")
    assert sides(catalog, "more.yaml")["house"].in_force == ["drought.yaml", "more.yaml"]


def test_a_game_lists_what_its_house_rule_is_built_on_so_that_both_can_be_removed(catalog):
    path = catalog.folder.path
    (path / "more.yaml").write_text("name: more\nextends: ./drought.yaml\n")
    rulewright.resume(path / "game.json", rulewright.load(path / "more.yaml")).save(
        path / "game.json"
    )
    assert Solver(catalog).house_rules_of("game.json") == ["drought.yaml", "more.yaml"]
    assert ends(catalog, "swept", "more.yaml") == {"The chance": swept(2)}
    assert ends(catalog, "swept") == {"The chance": swept(4)}


def test_a_value_that_only_the_house_rule_allows_is_not_replaced_silently(catalog):
    path = catalog.folder.path
    (path / "flood.yaml").write_text("name: flood\nextends: ./ford.yaml\nchange: {footing.max: 0}")
    for house, begins in {
        ("flood.yaml",): "Bo: `footing` was 1, which does not fit",
        (): "",
    }.items():
        note = (
            Solver(catalog).answer(sides(catalog, *house), [*house], Question("swept"), idle).note
        )
        assert note.startswith(begins)
        assert bool(note) == bool(begins)


def refusal(reword, attempt):
    with pytest.raises(rulewright.RulewrightError) as raised:
        attempt()
    error = reword(raised.value)
    return f"{error.message} {error.hint}"


@pytest.mark.parametrize(
    ("source", "duration", "given", "words"),
    [
        ("game.json", "8", {}, "“For how long” needs a unit."),
        ("game.json", "1 h", {"water": "warm"}, "“Water” must be a temperature"),
        ("gone.json", "1 h", {}, "Choose another under Situation"),
        ("needy.yaml", "1 h", {}, "given for Body size. Choose it under Set a value."),
    ],
)
def test_a_refusal_names_the_field_to_mend(catalog, source, duration, given, words):
    needy = "name: needy\ninputs: {body_size: integer}\nrules: {swept: body_size > 1}\n"
    (catalog.folder.path / "needy.yaml").write_text(needy)
    solver, kind = Solver(catalog), "game" if source.endswith(".json") else "ruleset"

    def ask():
        found = solver.sides(Situation(source, kind, duration, (), None))
        solver.answer(found, [], Question("swept", given), idle)

    assert words in refusal(reworded, ask)


@pytest.mark.parametrize(
    ("formula", "target", "values", "words"),
    [
        ("swept", "20", "0 to 6 by 1", "“Target” must be a chance"),
        ("count(dropped)", "20%", "0 to 6 by 1", "choose a Comparison"),
        ("count(dropped)", "few", "0 to 6 by 1", "“Target” must be"),
        ("swept", "20%", "0 to 6 by 0", "another under “In steps of”"),
        ("swept", "20%", "0 to 60000 by 1", "more under “In steps of”"),
        ("swept", "20%", "few to 6 by 1", "each take one amount"),
        ("swept", "20%", "0 to 6 kg by 1", "each take one amount"),
    ],
)
def test_a_refused_tuning_names_the_field_to_mend(catalog, formula, target, values, words):
    asker = subject(catalog)._replace(question=Question(formula, who="Ada")).asker(None, idle)
    assert words in refusal(of_tuning, lambda: tune(asker, target, {"current": [values]}))


def test_the_chance_of_an_item_is_that_the_list_has_it_in_any_order(catalog):
    # Each of two hours takes a boot on 1, a hat on 2, and otherwise nothing, on a d4.
    found = ends(catalog, "dropped")
    assert next(iter(found)) == "The chance of any"
    assert {label.removeprefix("The chance of "): p * 16 for label, p in found.items()} == {
        **{"any": 12, "none": 4, "The average number": 16, "boot": 7, "hat": 7},
        **{"just boot": 4, "just hat": 4, "just boot, hat": 2},
        **{"just 2 × boot": 1, "just 2 × hat": 1},
    }


def test_a_value_starts_from_the_situations_own(catalog):
    outlook = sides(catalog)["house"].outlook
    assert [*map(rulewright.to_text, starting_values(outlook, "water").values())] == ["-2 °C"]
    assert starting_values(outlook, "footing") == {"Ada": 0, "Bo": 1}


def test_what_is_typed_is_a_name_or_a_formula_before_it_is_searched_for(catalog):
    side = sides(catalog)["house"]

    def read(typed):
        return interpret(side.rules, side.topics, side.party, typed)

    assert (read("Swept").choice.formula(), read("Swept").found) == ("swept", ())
    assert read("not swept").choice is None
    assert read("carried downstream?").choice.formula() == "swept"
    assert read("Bo loses a hat").choice.words() == "Bo’s dropped includes hat"
    assert example(side.topics).formula() == "water >= 3 °C"
    with pytest.raises(GivenError, match="goes by the words “dragons”"):
        read("dragons")
    assert read("footing 5+").choice.formula() == "footing >= 5"
    assert read("footing + 5").choice is None
    for typed, hint in {"swpt": "`swept`?", "downstream": "`swept`?", "qq": "under About."}.items():
        assert refusal(reworded, lambda typed=typed: read(f"{typed} == yes")).endswith(hint)


def subject(catalog, *house):
    return Subject(
        sides(catalog, *house)["house"], Question("swept", who="Ada"), "", True, "", False
    )


def test_each_change_is_worded_and_belongs_to_one_kind(catalog):
    asker = subject(catalog).asker(None, idle)
    everything, *kinds = ([step[:3] for step in steps_in(asker, scope)] for scope in SCOPES)
    assert sorted(map(str, everything)) == sorted(str(step) for kind in kinds for step in kind)
    survey = Survey(asker, steps_in(asker, "Everything"))
    assert survey.so_far() is None
    found = {change_words(c, None, is_time_of_day=False): c.result for c in survey.run().changes}
    assert found["Current: 5 in place of 4"] == swept(5)
    assert found["Footing (Ada): 1 in place of 0"] == swept(3)
    assert found["Slip, every: 1 h 6 min in place of 1 h"] == Fraction(4, 10)


@pytest.mark.parametrize(
    ("path", "units", "wanted"),
    [
        ("cold_interval", None, ("10 min", "50 min", "5 min")),
        ("levels_per_failure", None, ("0", "5", "1")),
        ("races.rows.pony.coldest", "us", ("33 °F", "49 °F", "2 °F")),
        ("dawn_time", None, ("4:00", "8:00", "30 min")),
    ],
)
def test_the_range_that_is_offered_has_round_steps_to_each_side(camp, path, units, wanted):
    assert usual_range(next(step for step in camp if step.path == path), units) == wanted


@pytest.fixture(scope="module")
def camp(tmp_path_factory):
    solver = Solver(Catalog(Folder(tmp_path_factory.mktemp("camp"))))
    side = solver.sides(Situation("foe/camp", "ruleset", "1 h", (), None))["house"]
    asker = Subject(side, Question("dead"), "", True, "", False).asker(None, idle)
    return steps_in(asker, "Everything")


def test_a_tuned_value_is_kept_under_any_name_over_no_file_and_can_be_undone(catalog):
    asked = subject(catalog, "flood.yaml")
    tuning = tune(asked.asker(None, idle), "20%", {"current": ["0 to 6"]})
    file = keep(catalog, "Tom & Ann: 1/2", asked, tuning, "in game.json")
    assert ends(catalog, "swept", "flood.yaml", file) == {"The chance": swept(1)}
    assert catalog.load(file).title == "Tom & Ann: 1/2"
    flood = (catalog.folder.path / "flood.yaml").read_text()
    with pytest.raises(GivenError, match="taken"):
        keep(catalog, "flood", asked, tuning, "")
    assert (catalog.folder.path / "flood.yaml").read_text() == flood
    done = take_back(catalog, file)
    assert not (catalog.folder.path / file).exists()
    done.undo()
    assert ends(catalog, "swept", file) == {"The chance": swept(1)}
    catalog.load(file).start().save(catalog.folder.path / "next.json")
    with pytest.raises(rulewright.RefusedError, match="is played under"):
        take_back(catalog, file)


def test_no_house_rule_of_another_game_is_offered(catalog):
    available = catalog.available()
    assert house_rules_for(["flood.yaml"], available) == ["drought.yaml", "flood.yaml"]
    offered = house_rules_for(["foe/blizzard"], available)
    assert "foe/harsh-winter" in offered
    assert not {"srd/supplies", "flood.yaml"} & set(offered)


def _luminance(colour):
    parts = ((c / 255 / 12.92 if c < 11 else ((c / 255 + 0.055) / 1.055) ** 2.4) for c in colour)
    return sum(w * part for w, part in zip((0.2126, 0.7152, 0.0722), parts, strict=True))


@pytest.mark.parametrize(("theme", "card"), [("light", "ffffff"), ("dark", "1e2428")])
def test_curves_can_be_told_from_each_other_and_from_the_card(theme, card):
    css = files("rulewright.web.workbench.odds").joinpath("odds.css").read_text()
    colours = [*map(bytes.fromhex, re.findall(rf"--rw-{theme}: #(\w{{6}})", css))]
    marks = set(re.findall(r"--rw-mark: (.*?);", css))
    assert (len(colours), len(marks)) == (chart._COLOURS, chart._MARKS)
    assert len(colours) >= 12
    assert gcd(len(colours), len(marks)) == 1
    assert min(dist(*pair) for pair in combinations(colours, 2)) > 40
    for colour in colours:
        low, high = sorted(map(_luminance, (colour, bytes.fromhex(card))))
        assert (high + 0.05) / (low + 0.05) >= 3
