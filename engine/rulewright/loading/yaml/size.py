"""Tells at a glance that a large text has too many nodes, which parsing would take long to find."""

import re

from rulewright.base.limits import Limits
from rulewright.base.spans import Source, Span

_QUICK_TO_PARSE = 100_000

# `(?>…)` and not `*+` after a group, which early releases of Python 3.11 get wrong.
_QUOTED = r"""(?:"(?>(?:[^"\\]+|\\[\s\S])*)"?|'(?>(?:[^']+|'')*)'?)"""
_KEY = rf"""(?:{_QUOTED}|[^\s#'"\[{{|>&!](?>(?:[^:#\r\n]+|:\S)*)):(?:[ ]+|(?![^\r\n]))"""
# A line, and with a value all the further-indented lines that may be more of it.
_ENTRY = re.compile(
    rf"""(?<![^\r\n])(?P<indent>[ ]*+)(?P<dashes>(?>(?:-[ ]+)*))(?P<key>{_KEY})?
    (?:(?P<value>(?>(?:[&!]\S*\s*){{0,2}})(?:{_QUOTED}|[^\s#])[^\r\n]*+
        (?>(?:[\r\n](?:(?P=indent)[ ][^\r\n]*+|[ ]*+(?![^\r\n])))*)))?""",
    re.VERBOSE,
)
_IN_BRACKETS = re.compile(rf"(?<![^\s\[{{,:]){_QUOTED}|(?<!\S)#[^\r\n]*|(?P<node>,|: |(?<=\"):)")


def require_few_nodes(source: Source, limits: Limits) -> None:
    """Counts only what is surely a node. The composer makes the exact count."""
    count = 0
    for entry in _ENTRY.finditer(source.text) if len(source.text) > _QUICK_TO_PARSE else ():
        count += entry["dashes"].count("-") + 2 * bool(entry["key"])
        if source.text.startswith(("[", "{"), entry.start("value")) and entry["value"]:
            count += sum(map(bool, _IN_BRACKETS.findall(entry["value"])))
        if count > limits.yaml_nodes:
            raise limits._passed("yaml_nodes", Span(source, entry.end("indent"), entry.end()))
