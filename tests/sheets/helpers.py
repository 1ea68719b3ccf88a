"""Imports a text as if it were a file, and reads back what the rules then say."""

import io

import pytest
from ruamel.yaml import YAML

import rulewright


def file(text, name="t.csv"):
    opened = io.BytesIO(text.encode() if isinstance(text, str) else text)
    opened.name = name
    return opened


def imported(text, called="t.csv", **options):
    return rulewright.import_tables(file(text, called), options=rulewright.ImportOptions(**options))


def written(result):
    return YAML(typ="base", pure=True).load(result.text)


def table(text, called="t.csv", *, warns=(), **options):
    result = imported(text, called, **options)
    assert [warning.code for warning in result.warnings] == [*warns]
    (only,) = written(result)["tables"].values()
    return only


def faults(text, called="t.csv", **options):
    with pytest.raises(rulewright.RulewrightError) as raised:
        imported(text, called, **options)
    return raised.value.diagnostics


def fault(text, called="t.csv", **options):
    (only,) = faults(text, called, **options)
    return only


def rolled(roll, rows):
    return {"roll": roll, "type": "text", "rows": rows}
