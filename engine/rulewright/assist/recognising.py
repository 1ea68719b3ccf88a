"""Tells rulesets and scenarios from other programs' YAML, even while YAML cannot read them."""

import difflib
import re

from rulewright.base.names import name_key
from rulewright.loading.resolver import bundled
from rulewright.loading.shapes import RULESET, read_schema

SCENARIO_KEYS = read_schema("scenario")["properties"]

_KEY = re.compile(r"""(?<![^\r\n])["']?([^\s#:"'{\[-][^\r\n:"']{0,99})["']?:(?!\S)([^\r\n]*)""")
_SCHEMA_LINE = re.compile(r"^#.*\$schema=\S*\b(?:ruleset|scenario)\.schema\.json", re.M)
_KNOWN = [*dict.fromkeys([*RULESET.fields, *SCENARIO_KEYS])]
_HOLDERS = RULESET.keys_holding("collection", "open", "path")


def top_keys(text: str) -> dict[str, str]:
    """Each key that starts a line, and the rest of that line."""
    return {name_key(key): rest.strip() for key, rest in _KEY.findall(text)}


def bases_of(text: str) -> str:
    """The rest of the line that names them."""
    keys = top_keys(text)
    return f"{keys.get('extends', '')} {keys.get('rules', '')}"


def is_scenario(text: str) -> bool:
    keys = top_keys(text)
    return not {"steps", "party"}.isdisjoint(keys) or keys.get("rules", "")[:1] not in "#{&"


def is_rules(text: str, was: bool = False) -> bool:
    """Stricter than `check`, which is only given files that are meant for it.

    One that `was` stays so, whatever is deleted from it, until half of its keys are not ours.
    """
    keys = top_keys(text := text.removeprefix("\ufeff"))
    # The folder is enough, so that a misspelt or half-typed base gets help.
    folders = re.findall(r"(?<![\w/.@-])(\w+)/", bases_of(text))
    is_over_bundled = any(name.partition("/")[0] in folders for name in bundled())
    if is_over_bundled or _SCHEMA_LINE.search(text[:1000]):
        return True
    foreign = [
        key
        for key in keys
        if key not in _KNOWN and not difflib.get_close_matches(key, _KNOWN, 1, 0.8)
    ]
    if was:
        return not foreign or 2 * len(foreign) < len(keys)
    if len(keys) <= 3 * len(foreign):
        return False
    is_played = "rules" in keys and not {"steps", "party", "title"}.isdisjoint(keys)
    is_played |= keys.get("rules", "").startswith(("./", "../"))
    # `name` and `steps` with no `rules` is a pipeline, and `extends` with `rules` a linter's.
    is_named = "name" in keys and "steps" not in keys
    return is_played or is_named or "change" in keys or sum(key in keys for key in _HOLDERS) > 1
