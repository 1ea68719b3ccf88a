"""An amount that is filled into a text follows the units asked for, as it does in `say`."""

import pytest

import rulewright

RULES = """
name: sky
show: [noted, both]
inputs: {air: {type: °F, default: 59}}
state: {noted: text}
tables:
  sky: {key: integer, type: text, rows: {1: 'clear at {air}', 2: 'fog within {1000 ft}'}}
  dawn: {key: integer, type: text, rows: {1: 'at dawn, {sky(1)}'}}
rules:
  fog: sky(2)
  both: '[sky(1), sky(2)]'
  same: sky(1) == "clear at 59 °F"
actions:
  look: {do: [noted = sky(1), 'say "It is {noted}."']}
"""


@pytest.mark.parametrize(
    ("formula", "written", "metric"),
    [
        ("sky(1)", "clear at 59 °F", "clear at 15 °C"),
        ("fog", "fog within 1000 ft", "fog within 304.8 m"),
        ("dawn(1)", "at dawn, clear at 59 °F", "at dawn, clear at 15 °C"),
        ("both", "clear at 59 °F, fog within 1000 ft", "clear at 15 °C, fog within 304.8 m"),
        ("same", "yes", "yes"),
    ],
)
def test_on_the_command_line(formula, written, metric, cli, tmp_path):
    (file := tmp_path / "sky.yaml").write_text(RULES, "utf-8")
    assert cli("eval", str(file), formula) == (0, f"{formula} = {written}\n", "")
    assert cli("eval", str(file), formula, "--units", "metric") == (
        0,
        f"{formula} = {metric}\n",
        "",
    )


def test_an_app_gets_the_text_as_it_is_written():
    rules = rulewright.loads(RULES)
    game = rules.start(seed=1)
    game.join("Ann")
    change = next(entry for entry in game.do("look") if entry.kind == "change")
    values = [
        rules.evaluate("sky(1)"),
        rules.evaluate("both")[0],
        *rules.query("sky(1)")(),
        rules.roll("sky(1)").value,
        rules.explain("sky(1)").value,
        rules.explain("sky(1)").to_json()["value"],
        game["Ann"]["noted"],
        game["Ann"].values["noted"],
        game["Ann"].summary["noted"],
        change.details["after"],
        game.roll("sky(1)")[-1].details["value"],
        *game.odds("noted"),
    ]
    assert {(type(value), value) for value in values} == {(str, "clear at 59 °F")}
    assert [(type(fog), fog) for fog in rules.query("fog")()] == [(str, "fog within 1000 ft")]


@pytest.mark.parametrize("command", [("run", "--for", "1s"), ("odds", "dawn(1)"), ("odds", "both")])
def test_in_a_summary_and_in_odds(command, cli, tmp_path):
    (file := tmp_path / "sky.yaml").write_text(RULES, "utf-8")
    status, out, _ = cli(command[0], str(file), *command[1:], "--units", "metric")
    assert (status, "clear at 15 °C" in out, "°F" in out) == (0, True, False)


def test_a_text_that_is_kept_and_then_said():
    game = rulewright.loads(RULES).start(seed=1)
    game.join("Ann")
    assert "It is clear at 15 °C." in game.do("look")[-1].text_in("metric")
    assert (
        rulewright.resumes(game.dumps(), rulewright.loads(RULES))["Ann"]["noted"]
        == "clear at 59 °F"
    )
