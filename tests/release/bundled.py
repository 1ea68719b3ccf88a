"""What the bundled rulesets let a house rule name, and what the bundled scenarios come to."""

import json
from functools import cache

import rulewright

from .commands import run

SEED = 1


def names(*kinds):
    return [bundled.name for bundled in rulewright.list_bundled() if bundled.kind in kinds]


@cache
def _definitions(ruleset):
    return rulewright.load(ruleset).describe()["definitions"]


def facts():
    """What is bundled, and the keys that a house rule may set even where they are left out."""
    yield from (f"{bundled.name}: is a {bundled.kind}" for bundled in rulewright.list_bundled())
    keys = {
        f"{definition['kind']}: can have {key}"
        for ruleset in names("ruleset")
        for definition in _definitions(ruleset)
        for key in (*definition["written"], *definition["optional"])
    }
    yield from sorted(keys)


def paths(ruleset):
    """From each definition, as `kind path`, to the paths inside it."""
    found = {}
    for definition in _definitions(ruleset):
        start = "units." * (definition["kind"] == "unit") + definition["name"]
        inside = [place["path"].removeprefix(start) for place in definition["paths"]]
        found[f"{definition['kind']} {start}"] = inside
    return found


def story(scenario, *flags):
    status, output = run("run", scenario, "--seed", SEED, "--json", *flags)
    assert status == 0
    return json.loads(output)


def played_on(save):
    """The report of two more hours and a roll, which depend on the saved clocks and dice."""
    game = rulewright.resume(save)
    return game.to_json(log=[*game.advance("2 h"), *game.roll("3d100")])


def undone(save):
    """How the game stands after each undo, back to its start."""
    game, steps = rulewright.resume(save), []
    while game.can_undo:
        entries = game.undo()
        party = {name: rulewright.to_json(game[name].summary) for name in game}
        upcoming = [f"{due.who} {due.name} {due.seconds}" for due in game.upcoming]
        steps.append(
            {"entries": len(entries), "elapsed": game.elapsed, "party": party, "due": upcoming}
        )
    return steps
