"""An amount that is filled into a text follows the units asked for, as it does in `say`."""

import pickle

import pytest

import rulewright

RULES = """
name: sky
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
    for value in (rules.evaluate("sky(1)"), *rules.query("sky(1)")()):
        assert value == pickle.loads(pickle.dumps(value)) == "clear at 59 °F"
        assert type(rulewright.to_json(value)) is str
    assert rules.query("fog")() == ("fog within 1000 ft",)


def test_a_text_that_is_kept_and_then_said():
    game = rulewright.loads(RULES).start(seed=1)
    game.join("Ann")
    assert "It is clear at 15 °C." in game.do("look")[-1].text_in("metric")
    assert (
        rulewright.resumes(game.dumps(), rulewright.loads(RULES))["Ann"]["noted"]
        == "clear at 59 °F"
    )
