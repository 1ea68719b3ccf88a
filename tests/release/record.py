"""Records what this version offers, in a folder named for it. Run it once, at each release:

    python -m tests.release.record

A record is never written again. The tests hold the code to every record in this folder.
"""

import json
from pathlib import Path

import rulewright

from . import bundled, commands, exports, routes

HERE = Path(__file__).parent
INTERFACES = {"exports": exports, "commands": commands, "routes": routes, "bundled": bundled}


def record(folder):
    folder.mkdir()
    for name, interface in INTERFACES.items():
        _write(folder / f"{name}.txt", "\n".join(dict.fromkeys(interface.facts())))
    for ruleset in bundled.names("ruleset", "house rule"):
        _write(folder / "paths" / f"{ruleset}.json", _json(bundled.paths(ruleset), depth=1))
    for scenario in bundled.names("scenario"):
        game = folder / "games" / scenario
        game.mkdir(parents=True)
        save = game / "save.json"
        _write(game / "run.json", _json(bundled.story(scenario, "--save", save), depth=2))
        _write(game / "played-on.json", _json(bundled.played_on(save), depth=2))
        _write(game / "undone.json", _json(bundled.undone(save), depth=1))
        for lock in game.glob(".*"):
            lock.unlink()


def _write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text + "\n", encoding="utf-8", newline="\n")


def _json(data, depth, indent=""):
    """With a line for each item down to that depth, so that it is short and still compares well."""
    if not (depth and data and isinstance(data, dict | list)):
        return json.dumps(data, ensure_ascii=False, separators=(",", ":"))
    inner = indent + " "
    if isinstance(data, list):
        lines, brackets = [_json(item, depth - 1, inner) for item in data], "[]"
    else:
        lines = [f"{_json(key, 0)}: {_json(item, depth - 1, inner)}" for key, item in data.items()]
        brackets = "{}"
    return f"{brackets[0]}\n{inner}" + f",\n{inner}".join(lines) + f"\n{indent}{brackets[1]}"


if __name__ == "__main__":
    record(HERE / rulewright.__version__)
