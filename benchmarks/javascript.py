"""The JavaScript package: what a browser downloads, and the wait for a first answer in Node."""

import gzip
import os
import shutil
import subprocess
import sys
from pathlib import Path

from benchmarks.timing import race, report

PACKAGE = Path(__file__).parents[1] / "clients" / "javascript"
PYODIDE_FILES = (
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "python_stdlib.zip",
    "pyodide-lock.json",
)

_PYODIDE = """
const { loadPyodide } = await import("pyodide");
const answer = (await loadPyodide()).runPython("-10");
"""
_FIRST_ANSWER = """
const { open } = await import("rulewright");
const files = { "ours.yaml": "name: ours\\nextends: foe/exposure\\nchange: {cold_interval: 1 h}" };
const engine = await open({ files });
const body = { rules: ["%s"], given: { temperature: "-5 °C" }, formulas: ["cold_modifier"] };
const answer = (await engine.evaluate(body)).values.cold_modifier;
"""


def run() -> None:
    if not (npm := shutil.which("npm")):
        return report("not measured", "it needs Node.js")
    for command in (["install"], ["run", "build"]):
        env = os.environ | {"PYTHON": sys.executable}
        subprocess.run([npm, "--silent", *command], cwd=PACKAGE, env=env, check=True)
    _download()
    _first_answer()


def _download() -> None:
    dist = PACKAGE / "dist"
    own = _megabytes([*dist.glob("*.js"), dist / "engine.bin"])
    pyodide = _megabytes([PACKAGE / "node_modules" / "pyodide" / name for name in PYODIDE_FILES])
    figure = f"{own + pyodide:.1f} MB, of which Pyodide is {pyodide:.1f}"
    report("the download, with gzip", figure, own + pyodide <= 9)


def _megabytes(files: list[Path]) -> float:
    return sum(len(gzip.compress(file.read_bytes(), 6)) for file in files) / 1e6


def _seconds(code: str) -> float:
    """In a new process, from its first import to the answer."""
    timed = f"const t = performance.now(); {code} console.log(answer, performance.now() - t);"
    command = ["node", "--input-type=module", "--eval", timed]
    answer, milliseconds = map(float, subprocess.check_output(command, cwd=PACKAGE).split())
    assert answer == -10
    return milliseconds / 1000


def _first_answer() -> None:
    took = race(
        7,
        bundled=lambda: _seconds(_FIRST_ANSWER % "foe/exposure"),
        pyodide=lambda: _seconds(_PYODIDE),
        house=lambda: _seconds(_FIRST_ANSWER % "ours"),
    )
    for name, rules in (("bundled", "bundled rules"), ("house", "a house rule")):
        ratio = took.ratio(name, "pyodide")
        figure = f"× {ratio:.2f} ({took[name]:.1f} s to {took['pyodide']:.1f} s)"
        report(f"a first answer under {rules}, over Pyodide's own start", figure, ratio <= 2)
