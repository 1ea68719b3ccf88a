"""Runs every benchmark, or those that are named: `python -m benchmarks questions`."""

import compileall
import importlib
import os
import platform
import sys
import tempfile
from pathlib import Path

import rulewright

BENCHMARKS = (
    "decisions",
    "tracks",
    "sampling",
    "starting",
    "growth",
    "questions",
    "tuning",
    "party",
    "things",
    "campaign",
    "editing",
    "javascript",
)

if unknown := set(sys.argv[1:]) - set(BENCHMARKS):
    sys.exit(f"There is no benchmark called {unknown.pop()}. Choose from {', '.join(BENCHMARKS)}.")
# As pip leaves an installed package.
compileall.compile_dir(Path(rulewright.__file__).parent, quiet=1)
print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
with tempfile.TemporaryDirectory() as cache:
    os.environ |= {"RULEWRIGHT_CACHE_DIR": cache, "RULEWRIGHT_NO_CACHE": ""}
    for name in sys.argv[1:] or BENCHMARKS:
        module = importlib.import_module(f"benchmarks.{name}")
        print(f"{name}: {str(module.__doc__).splitlines()[0]}")
        module.run()
