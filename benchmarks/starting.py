"""`rulewright eval` as a whole process, and loading a house rule over a base that is loaded."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.timing import Result, process, race, report

EVAL = [sys.executable, "-m", "rulewright", "eval", "foe/exposure", "cold_modifier"]
LIBRARIES = [sys.executable, "-c", "import lark, jsonschema, ruamel.yaml"]

# A new process each time. A tiny ruleset first takes imports and the grammar out of the figures.
_TWO_LOADS = """
import sys
from importlib.resources import files
from pathlib import Path

import rulewright
from benchmarks.timing import seconds_of

HOUSE = '''name: ours
extends: {base}
change:
  cold_modifier: previous - chill
inputs:
  draughty: {{type: flag, default: no}}
rules:
  chill: if draughty then 5 else 0
show:
  - chill
'''
rulewright.loads("name: tiny\\nrules: {two: 1 + 1}")
if sys.argv[1] == "text":
    base, house = "foe/exposure", rulewright.RulesText(HOUSE.format(base="foe/exposure"))
else:
    for name in ("core", "exposure"):
        text = files("rulewright.rulesets").joinpath(f"foe/{name}.yaml").read_text("utf-8")
        Path(sys.argv[2], f"{name}.yaml").write_text(text.replace("foe/core", "core.yaml"), "utf-8")
    folder = rulewright.Folder(sys.argv[2], {"ours.yaml": HOUSE.format(base="exposure.yaml")})
    base, house = folder.file("exposure.yaml"), folder.file("ours.yaml")
print(seconds_of(lambda: rulewright.load(base)), seconds_of(lambda: rulewright.load(house)))
assert rulewright.load(house).evaluate("cold_modifier", {"draughty": True}) == -5
"""


def run() -> None:
    with tempfile.TemporaryDirectory() as folder:
        _command(folder)
        _house_rule("a text on a bundled base", "text", folder)
        _house_rule("a draft on the GM's own base", "draft", folder)


def _command(folder: str) -> None:
    def evaluate(cache: str) -> tuple[float, float]:
        return process(EVAL, os.environ | {"RULEWRIGHT_CACHE_DIR": cache})

    peak = evaluate(folder)[1]
    took = race(
        21,
        first=lambda: evaluate(tempfile.mkdtemp(dir=folder))[0],
        libraries=lambda: process(LIBRARIES)[0],
        repeated=lambda: evaluate(folder)[0],
    )
    for name, aim in (("repeated", 2), ("first", 4)):
        ratio = took.ratio(name, "libraries")
        figure = f"× {ratio:.2f} ({took[name] * 1000:.0f} ms to {took['libraries'] * 1000:.0f} ms)"
        report(
            f"a {name} run, over importing lark, jsonschema and ruamel.yaml", figure, ratio <= aim
        )
    report("peak memory", f"{peak:.0f} MB", peak < 100)


def _house_rule(what: str, form: str, folder: str) -> None:
    command, root = [sys.executable, "-c", _TWO_LOADS, form, folder], Path(__file__).parents[1]
    rounds = [subprocess.check_output(command, cwd=root).split() for _ in range(11)]
    first, house = ([*map(float, times)] for times in zip(*rounds, strict=True))
    took = Result({"first": first, "house": house})
    ratio = took.ratio("house", "first")
    figure = f"× {ratio:.2f} ({took['house'] * 1000:.0f} ms to {took['first'] * 1000:.0f} ms)"
    report(f"{what}, over the base's first load", figure, ratio <= 1 / 3)
