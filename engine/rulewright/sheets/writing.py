"""Writes tables as a ruleset, with a row on each line as a GM would type it."""

from collections.abc import Collection, Sequence

from rulewright.loading.yaml.emitter import as_lines, as_yaml
from rulewright.sheets.drafts import Draft

_A_LINE_EACH = ("columns", "rows", "weights")


def ruleset_text(name: str, units: Collection[str], drafts: Sequence[Draft]) -> str:
    lines = as_lines({"name": name})
    if units:
        lines += ["", "units:", *_indented(as_lines(dict.fromkeys(units, "base")))]
    lines += ["", "tables:"]
    for draft in drafts:
        body = []
        for key, value in draft.body.items():
            if key not in _A_LINE_EACH:
                body += as_lines({key: value})
            elif isinstance(value, list):
                body += [f"{key}:", *(f"  - {as_yaml(item)}" for item in value)]
            else:
                body += [f"{key}:", *_indented(as_lines(value))]
        lines += [*_indented([f"{as_yaml(draft.plan.name)}:", *_indented(body)]), ""]
    return "\n".join(lines)


def _indented(lines: list[str]) -> list[str]:
    return [f"  {line}" for line in lines]
