"""What `describe`, `explain` and coverage say of shared things and other characters."""

import pytest

import rulewright
from tests.language.test_language import rules
from tests.support.paths import LANGUAGE
from tests.support.schemas import fitting


def test_describe_says_of_every_definition_whether_it_is_shared(cli):
    described = cli("describe", LANGUAGE / "sharing.yaml", "--json").json("describe")
    found = {one["name"]: one["shared"] for one in described["definitions"]}
    shared = ["wind", "barrel", "gale", "blessing", "danger", "toll", "ring"]
    own = ["bulk", "sheltered", "flask", "cover", "blink", "pull the rope"]
    # A shared effect alters `nerve`, and an own one `pace`. `load` reads through the party.
    shared += ["gusts", "draught", "load", "nerve", "omen"]
    own += ["sacks", "pace"]
    assert {name: found[name] for name in (*shared, *own)} == {
        **dict.fromkeys(shared, True),
        **dict.fromkeys(own, False),
    }


def test_the_text_marks_what_says_that_it_is_shared(cli):
    lines = cli("describe", LANGUAGE / "sharing.yaml").out.splitlines()
    for start in ("  wind (integer, shared)", "  toll (shared)", "  sheltered (flag):"):
        assert any(line.startswith(start) for line in lines), start
    assert "  load (integer): sum(one.bulk for one in party)" in lines
    one = cli("describe", LANGUAGE / "sharing.yaml", "barrel").out
    assert one.startswith("barrel (state, l, shared)")


def everything(part):
    return [part, *(one for inner in part.parts for one in everything(inner))]


@pytest.fixture(scope="module")
def friends():
    game = rules("characters").start(1)
    game.join("Bo", {"inspired": True, "might": 2})
    game.join("Ada", {"friend": "Bo"})
    return game


def test_explain_names_whose_each_value_is(friends):
    tree = friends["Ada"].explain("friend.might + might")
    assert [(part.who, part.heading()) for part in everything(tree)] == [
        (None, "friend.might + might = 13"),
        (None, "friend = Bo, as given"),
        ("Bo", "Bo's might = 12"),
        ("Bo", "Bo's base(might) = 2, as given"),
        ("Bo", "+10 from Bo's courage, since inspired"),
        ("Bo", "Bo's inspired = yes, as given"),
        (None, "might = 1, by default"),
    ]


def test_an_argument_is_the_askers_and_the_rule_the_others(friends):
    tree = friends["Ada"].explain("friend.heat_figure(if might > 5 then fur else wool)")
    mights = [(part.who, part.value) for part in everything(tree) if part.name == "might"]
    assert (tree.value, mights) == (14, [(None, 1), ("Bo", 12)])


def test_the_game_explains_a_value_of_the_whole_party_with_a_line_for_each(friends):
    tree = friends.shared.explain("strongest")
    assert [part.heading() for part in tree.parts] == [
        "party = Bo, Ada",
        "Bo's might = 12",
        "Ada's might = 1, by default",
    ]


def test_the_game_has_no_own_value_to_explain(friends):
    with pytest.raises(rulewright.GivenError, match="Whose"):
        friends.shared.explain("might")


def test_json_has_who_and_null_for_nobody(friends):
    found = friends["Ada"].explain("leader is friend.friend").to_json()
    fitting(found, "explain")
    assert [(part["name"], part.get("who"), part["value"]) for part in found["parts"]] == [
        ("leader", "GM", None),
        ("friend", None, "Bo"),
        ("friend", "Bo", None),
    ]


def test_shared_values_and_effects_are_the_gms_and_the_clock_is_shown_as_one():
    tree = rules("one-sky").explain("felt", {"sky": "snow"}, starts="18:30")
    found = {part.heading(): part.who for part in everything(tree)}
    assert found["-5 Δ°C from shared snowfall, since sky is snow"] == "GM"
    assert found["shared sky = snow, as given"] == "GM"
    assert found["time_of_day = 18:30"] is None


def test_the_time_of_day_is_said_as_a_clock_shows_it_and_is_hours_as_data():
    game = rulewright.loads(
        'name: x\nactions:\n  look:\n    do: say "{time_of_day}, after {now}"'
    ).start(1, starts="17:00")
    game.join("Ada")
    game.advance("90 min")
    assert game.do("look")[-1].text == "18:30, after 1 h 30 min"
    time = game["Ada"]["time_of_day"]
    assert (rulewright.to_text(time, "us"), time) == ("18:30", rulewright.Quantity(18.5, "h"))


COVERED = """name: x
state: {cold: integer, friend: character}
tables: {chill: {key: integer, type: integer, rows: {0: 1, otherwise: 2}}}
rules: {bite: if cold > 5 then 9 else chill(cold)}
tracks: {storm: {shared: yes, levels: {1-2: {}}}}
triggers:
  dawn: {shared: yes, at: 6:00, do: {for: one in party if one.cold < 9, do: one.shiver()}}
  dusk: {shared: yes, at: 18:00, do: storm = 0}
actions:
  shiver: {do: {for: one in others, do: one.cold += 1}}
  count heads: {shared: yes, do: say sum(one.bite for one in party)}
  idle: {shared: yes, do: storm = 0}
examples:
  a morning:
    given: {storm: 1}
    steps: [pass: 7 h, do: count heads]
    expect: {cold: 0}
"""


def test_coverage_follows_loops_alarms_shared_things_and_reads_through_characters(tmp_path):
    (tmp_path / "x.yaml").write_text(COVERED, "utf-8")
    report = rulewright.run_examples(tmp_path / "x.yaml", coverage=True)
    assert report.passed == 1
    assert [(one.line, one.kind, one.name) for one in report.coverage.unreached] == [
        (3, "row", "chill: otherwise"),
        (4, "branch", "`cold > 5` is yes"),
        (5, "level", "storm 2"),
        (7, "branch", "`one.cold < 9` is no"),
        (8, "trigger", "dusk"),
        (10, "branch", "`one in others` has an item"),
        (12, "action", "idle"),
    ]
