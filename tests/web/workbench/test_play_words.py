"""What the Play view says and reckons, with no browser."""

import json
import re
from fractions import Fraction

import pytest

import rulewright
from rulewright import RulewrightError
from rulewright.web.workbench.odds.topics import Topics
from rulewright.web.workbench.play.commands import Command, single
from rulewright.web.workbench.play.dice import NextDieError, RealDice, Unfinished
from rulewright.web.workbench.play.forecast import Risk, forecast, percent, usual_risks
from rulewright.web.workbench.play.log import lines
from rulewright.web.workbench.play.outcome import newly_stopped, outcome
from rulewright.web.workbench.play.outline import Outline
from rulewright.web.workbench.play.refusals import reworded
from rulewright.web.workbench.play.rolls import call
from rulewright.web.workbench.play.roster import glances
from rulewright.web.workbench.play.snapshot import Snapshot
from rulewright.web.workbench.play.timing import own_lengths, read_stretch, so_long
from rulewright.web.workbench.task import StoppedError
from tests.support import hearth, pack

PIT = """
name: pit
show: [hit_points, to_hit]
stop_when: hit_points <= 0
pause_when: is_hurt
inputs:
  folk: {type: [elf, dwarf], default: elf}
  in_armor: {type: flag, default: no}
  deep_down: flag
state:
  hit_points: {type: integer, start: 2}
  tally: {type: integer, hidden: yes}
  secret_side: {type: [left, right], hidden: yes}
rules:
  is_hurt: hit_points < 2
  to_hit: 0
tracks:
  dread:
    levels: {1-3: {name: Shaken, add: {to_hit: -2}}}
checks:
  dodge_roll: {roll: d6, outcomes: {near_miss: roll > 3, struck_down: otherwise}}
triggers:
  rock_fall:
    every: 1 h
    do: [tally += 1, {check: dodge_roll, then: {struck_down: hit_points -= 1}}]
actions:
  bind_wounds: {requires: hit_points < 2, do: hit_points += 1}
  pray: {do: say "No answer_comes."}
  climb: {requires: deep_down, do: dread += 1}
"""
CODE = re.compile(r"\w_\w|`|[<>=]=|\w\[\d")
SCENARIOS = [one.name for one in rulewright.list_bundled() if one.kind == "scenario"]


def game_of(text, party, **start):
    game = rulewright.loads(text).start(seed=1, **start)
    for name, given in party.items():
        game.join(name, given)
    return game


def read(game):
    copy = rulewright.resumes(game.dumps(), game.rules)
    return Snapshot(copy, Outline(game.rules), None, 10_000, None)


def played(game, command, dice=None):
    before = read(game)
    entries = command.play(game, dice)
    after = read(game)
    return outcome(command.words, before, after, entries, None), newly_stopped(before, after)


@pytest.mark.parametrize("name", SCENARIOS)
def test_no_bundled_scenario_shows_a_name_as_code(name):
    now = read(rulewright.load_scenario(name).run(1))
    wording = now.outline.wording
    said = [line.words for line in lines(now.log, now.outline, None)]
    for sheet in (now.world, *now.sheets.values()):
        said += [sheet.stopped or "", *filter(None, sheet.refusals.values())]
        parts = [now.game[sheet.name].explain(formula) for formula in sheet.summary]
        for part in parts:
            said.append(wording.heading(part, None))
            parts += part.parts
    assert len(said) > 10
    assert [words for words in said if CODE.search(words) or "base(" in words] == []


def test_the_log_is_in_words_and_leaves_out_what_is_hidden():
    game = game_of(PIT, {"Ann": {}})
    game.advance("2 h", pause=True, dice=[2])
    game.do("bind_wounds")
    game.do("pray")
    now = read(game)
    assert [line.words for line in lines(now.log, now.outline, None)] == [
        "joins",
        "rolled 2 on d6: struck down",
        "hit points 2 → 1",
        "Time stops: is hurt",
        "Bind wounds",
        "hit points 1 → 2",
        "Pray",
        "No answer_comes.",
    ]
    assert {"tally", "secret_side"}.isdisjoint(now.sheets["Ann"].settings)


def test_a_card_has_choices_unusual_flags_and_summed_figures():
    game = game_of(PIT, {"Ann": {"dread": 3}, "Bo": {"folk": "dwarf", "in_armor": True}})
    ann, bo = read(game).sheets.values()
    assert (ann.facts, bo.facts) == ({"folk": "elf"}, {"folk": "dwarf", "in_armor": True})
    assert [(line.name, line.changes) for line in ann.effects] == [("Shaken", "to hit −6")]
    assert "hit points is below 2" in bo.refusals["bind_wounds"]


def test_a_card_and_its_levels_follow_a_house_rule():
    house = "name: bitter\nextends: foe/exposure\nchange: {cold.levels.1.add.agility: -3}\n"
    now = read(game_of(house, {"Ann": {"cold": 1}}))
    (line,) = now.sheets["Ann"].effects
    assert line.changes == "agility −3"
    assert line.text == "The shivering starts."
    assert now.outline.tracks["cold"][0].text == "The shivering starts. Agility −3."


def test_a_level_that_kills_is_told_in_the_log():
    game = rulewright.load("srd/hazards").start()
    game.join("Bo", {"exhaustion": 5, "temperature": -20})
    game.advance("1 h", dice=[1])
    now = read(game)
    *_, climb, death = lines(now.log, now.outline, None)
    assert (climb.words, death[:3]) == ("exhaustion 5 → 6", ("Bo", "stop", "Dead"))
    assert now.outline.tracks["exhaustion"][3].text.startswith("Each level: ")


def test_names_have_the_capitals_of_the_rules_own_texts():
    game = rulewright.load("tao/sleep").start()
    game.join("Ann", {"posture": "prone"})
    found, _ = played(game, single("Ann: Stand", "do", "stand", {}, "Ann"))
    assert "AP left 5 AP → 3 AP" in found.lines[0][1]
    now = read(game)
    assert "AP left 5 AP → 3 AP" in [line.words for line in lines(now.log, now.outline, None)]
    assert Topics(now.outline.described)["ap_left"].words == "AP left"
    wording = Outline(rulewright.load("foe/exposure")).wording
    assert [*map(wording.label, ("mfd", "d20_modifier"))] == ["MFD", "d20 modifier"]


def test_a_game_under_house_rules_has_their_titles(tmp_path):
    (tmp_path / "ours.yaml").write_text("name: o\ntitle: Our table\nextends: foe/exposure\n")
    ours = rulewright.Folder(tmp_path).file("ours.yaml")
    rules = rulewright.load("foe/exposure", "foe/harsh-winter", ours)
    assert Outline(rules).title == "Fallout: Equestria, heat and cold + Harsh winter + Our table"


def test_an_outcome_says_why_a_torch_is_gone():
    game = rulewright.load("srd/supplies").start()
    game.join("Ada", {"pack": [{"is": "torch", "lit": True}]})
    found, _ = played(game, so_long(3600).command)
    assert found.lines[0][1].startswith("Burn out. Pack: torch removed.")


def test_a_card_says_what_a_broken_night_costs():
    game = rulewright.load("tao/sleep").start()
    game.join("Ann")
    game.do("sleep")
    game.advance("5 h")
    note = read(game).sheets["Ann"].effects[0].text
    assert "no spells come back" in note and "the GM's to decide" in note
    for action in ("wake", "stand"):
        game.do(action)
    summary = read(game).sheets["Ann"].summary
    assert (summary["can_heal"], summary["can_regain_spells"]) == (False, False)
    assert rulewright.to_text(summary["ap_left"]) == "3 AP"


def test_an_outcome_gives_net_changes_and_whoever_a_formula_stops():
    game = game_of(PIT, {"Ann": {}, "Bo": {"hit_points": 1}, "Cy": {}})
    found, stopped = played(game, so_long(3600).command, {"Ann": [5], "Bo": [1], "Cy": [6]})
    assert found.headline == "1 h passed. It is 1:00."
    assert found.lines == [
        ("Bo", "Hit points 1 → 0. Rock fall: struck down."),
        ("Ann, Cy", "Rock fall: near miss."),
    ]
    assert stopped == ["Bo"]
    climbed, _ = played(game, single("Set", "set", {"dread": 2}, "Cy"))
    assert climbed.lines == [("Cy", "Dread 0 → 2 (Shaken). To hit 0 → -4.")]
    assert glances(read(game)) == [
        ("Ann", "", False),
        ("Bo", "Hit points is at most 0", True),
        ("Cy", "dread 2", False),
    ]
    assert read(game).sheets["Bo"].stopped == "Hit points is at most 0"


def test_a_command_that_changes_nothing_says_so():
    game = game_of(PIT, {"Ann": {}})
    found, _ = played(game, single("Ann: Pray", "do", "pray", {}, "Ann"))
    assert (found.headline, found.lines) == (
        "Ann: Pray. Nothing changed.",
        [("Ann", "No answer_comes.")],
    )
    assert played(game, so_long(60).command)[0].headline.endswith("Nothing happened.")
    hidden, _ = played(game, single("Set", "set", {"tally": 3}, "Ann"))
    assert hidden.headline == "Set."


def test_a_wasted_healing_says_so():
    game = rulewright.load("foe/exposure").start()
    game.join("Ann", {"temperature": -20, "frostbitten": ["nose"]})
    found, _ = played(game, single("Ann: Heal", "do", "heal", {}, "Ann"))
    assert found.headline == "Ann: Heal. Nothing changed."
    assert "The healing is wasted" in found.lines[0][1]


def test_a_sleeper_has_rounds_and_chances_of_rest():
    game = rulewright.load("tao/sleep").start()
    game.join("Ann")
    game.join("Bo", {"armored": True})
    game.do("sleep")
    outline = Outline(game.rules)
    assert own_lengths(outline.own_units, game) == [(12, "1 round", None)]
    found = forecast(game, so_long(6 * 3600), [*usual_risks(outline)], lambda _: None, 600)
    assert found.chances["Rested"] == {"Ann": 1, "Bo": 0}
    woken, _ = played(game, single("Ann: Wake", "do", "wake", {}, "Ann"))
    assert woken.lines[0][1].endswith("Groggy begins. Helpless ends.")


def test_a_roll_says_what_it_lacks():
    game = game_of(PIT, {"Ann": {}})
    assert call("dodge roll", {"score": "to_hit", "blind": True}) == "dodge_roll(to_hit, yes)"
    with pytest.raises(rulewright.GivenError, match="Give a value for score"):
        call("dodge_roll", {"score": None})
    with pytest.raises(RulewrightError) as raised:
        single("", "roll", "d6 + hit_points", "GM").play(game, None)
    error = reworded(raised.value, Outline(game.rules).wording)
    assert "Who rolls" in error.hint and not CODE.search(error.message)


def test_only_an_exact_chance_is_called_impossible_or_certain():
    chances = [Fraction(thousandths, 1000) for thousandths in (0, 4, 286, 996, 1000)]
    exact, sampled = ([percent(one, is_exact=way) for one in chances] for way in (True, False))
    assert exact == ["0%", "under 1%", "29%", "over 99%", "100%"]
    assert sampled == ["under 1%", "under 1%", "29%", "over 99%", "over 99%"]


def test_whoever_can_acts_and_a_refusal_says_what_to_press():
    game = game_of(PIT, {"Ann": {"hit_points": 1}, "Bo": {"hit_points": 0}})
    bind = single("Everybody: Bind wounds", "do", "bind_wounds", {}, None)
    assert played(game, bind)[0].lines == [
        ("Ann", "Bind wounds. Hit points 1 → 2."),
        ("Bo", "Bind wounds is skipped: nothing more happens to them (hit points is at most 0)."),
    ]
    for command, words, press in (
        (bind, "Nobody can bind wounds. Ann: ", "the pencil"),
        (single("", "do", "climb", {}, "Ann"), "No value has been given for deep down.", "Set…"),
    ):
        with pytest.raises(RulewrightError) as raised:
            command.play(game, None)
        error = reworded(raised.value, Outline(game.rules).wording)
        assert error.message.startswith(words) and f"Press {press}" in error.hint
        assert not CODE.search(error.message) and error.diagnostics[0].file is None


@pytest.mark.parametrize(
    ("length", "until", "seconds", "condition"),
    [
        ("1:30", "", 5400, None),
        ("", "6:00", 8 * 3600, None),
        ("", "6", 8 * 3600, None),
        ("", "6.30", 8 * 3600 + 1800, None),
        ("", "6am", 8 * 3600, None),
        ("", "11.30 P.M.", 5400, None),
        ("", "12 am", 2 * 3600, None),
        ("", "12 pm", 14 * 3600, None),
        ("", "noon", 14 * 3600, None),
        ("", "Midnight", 2 * 3600, None),
        ("until 6:00", "", 8 * 3600, None),
        ("", "Until 23:30", 5400, None),
        ("1 h", "6:00", 3600, None),
        ("1 day", "6:00", 8 * 3600, None),
        ("", "chill > 0", 7 * 86400, "chill > 0"),
        ("2 h", "dark", 7200, "dark"),
    ],
)
def test_the_time_fields_at_ten_at_night(length, until, seconds, condition):
    game = game_of(hearth.RULES, {"Ann": {}}, starts="22:00")
    stretch = read_stretch(length, until, game, Outline(game.rules).wording)
    assert (stretch.seconds, stretch.condition) == (seconds, condition)


@pytest.mark.parametrize(
    ("length", "until", "hint"),
    [
        ("", "", "How long"),
        ("30", "", "30 min"),
        ("", "18 pm", "24-hour clock"),
        ("", "death", "choose"),
        ("", "chill", "choose"),
    ],
)
def test_a_time_that_is_unclear_is_refused(length, until, hint):
    game = game_of(hearth.RULES, {})
    with pytest.raises(rulewright.GivenError) as raised:
        read_stretch(length, until, game, Outline(game.rules).wording)
    assert hint in raised.value.hint


def test_an_item_shows_its_time_left_whether_it_burns_or_not():
    game = pack.two_torches(rulewright.load(*pack.TEXTS))
    game.advance("5 min")
    left = [words for _, words in read(game).sheets["Ada"].items["pack"]]
    assert left == ["Burn out in 15 min", "Burn out in 55 min", "", "", "", ""]
    game = rulewright.load("srd/supplies").start()
    game.join("Ada", {"pack": [{"is": "torch", "lit": True}]})
    game.advance("25 min")
    game.do("put_out", {"item": "torch"})
    assert read(game).sheets["Ada"].items["pack"][0][1] == "35 min left"


def test_a_command_and_its_faces_come_back_from_json_with_items_clocks():
    game = pack.two_torches(rulewright.load(*pack.TEXTS))
    held = read(game).sheets["Ada"].settings["pack"]
    command = single("Set", "set", {"pack": held[:1]}, "Ada")
    request = rulewright.DieRequest("Ada", "d6", 1, 6, "volley", None, 0)
    data = json.loads(json.dumps(Unfinished(command, [(request, 4)], 60).to_data()))
    kept = Unfinished.of(data)
    assert (kept.faces_for(command, 60), kept.faces_for(command, 61)) == ([(request, 4)], [])
    kept.command.play(game, None)
    assert [due.seconds for due in game.upcoming] == [20 * 60]


def test_the_engine_can_roll_for_the_gm_alone_and_a_command_can_be_stopped():
    def asked(dice):
        game = game_of(hearth.RULES, {"Ada": {}}, starts="5:00")
        with pytest.raises(NextDieError) as needed:
            dice.play(game)
        return needed.value.request.who, [entry.who for entry in needed.value.so_far][:1]

    roll = single("", "roll", "d4", "Ada")
    command = Command("", [*so_long(3600).command.steps, *roll.steps])
    assert asked(RealDice(command, lambda who: True, [])) == ("GM", [])
    dice = RealDice(command, lambda who: who != "GM", [])
    assert asked(dice) == ("Ada", ["GM"])
    dice.is_stopped = True
    with pytest.raises(StoppedError):
        asked(dice)


def test_the_chances_for_a_stretch_are_those_of_the_dice():
    game = game_of(PIT, {"Ann": {"dread": 1}, "Bo": {"hit_points": 1}, "Cy": {"hit_points": 0}})
    risks = [*usual_risks(Outline(game.rules)), Risk("All hurt", "all(o.is_hurt for o in party)")]
    found = forecast(game, so_long(7200), risks, lambda _: None, exact_seconds=600)
    # Two rocks fall on each, and each strikes on 1 to 3.
    assert found == (
        {
            "Hit points is at most 0": {"Ann": Fraction(1, 4), "Bo": Fraction(3, 4)},
            "Is hurt": {"Ann": Fraction(3, 4), "Bo": 1},
            "Dread is higher": {"Ann": 0, "Bo": 0},
            "All hurt": {"": Fraction(3, 4)},
        },
        None,
    )
    sampled = forecast(game, so_long(7200), risks, lambda _: None, exact_seconds=0)
    assert sampled.trials and abs(sampled.chances["Is hurt"]["Ann"] - 0.75) < 0.08
