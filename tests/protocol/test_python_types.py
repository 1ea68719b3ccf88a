"""The types that a Python app sees."""

import ast
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.protocol import python_types
from tests.support.paths import ROOT

APP = Path(__file__).with_name("typed_app.py")


def test_the_types_are_those_of_the_schemas():
    kept, wanted = python_types.FILE.read_text("utf-8"), python_types.source()
    is_same = ast.dump(ast.parse(kept)) == ast.dump(ast.parse(wanted))
    assert is_same, "A schema has changed. Run `python -m tests.protocol.python_types`."


def test_a_typed_app_runs():
    subprocess.run([sys.executable, APP], check=True)


def test_a_typed_app_passes_strict_mypy(tmp_path):
    pytest.importorskip("mypy", reason="It comes with the `dev` extra.")
    command = [sys.executable, "-m", "mypy", "--strict", "--follow-imports=silent", APP.name]
    (tmp_path / APP.name).write_bytes(APP.read_bytes())
    environment = os.environ | {"MYPYPATH": str(ROOT / "engine")}
    done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout


def test_an_app_that_names_no_type_never_imports_them():
    program = """
import sys, rulewright
rules = rulewright.loads("name: a\\nrules: {b: 1}")
rules.describe(), rules.start().to_json(), rules.start().ahead(0)
assert "rulewright.base.json_types" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", program], check=True)
