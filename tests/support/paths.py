"""Where the tests' data and the project's other files are."""

from pathlib import Path

ROOT = Path(__file__).parents[2]
LANGUAGE = ROOT / "tests" / "language"
MISTAKES = ROOT / "tests" / "mistakes"
MOOR = ROOT / "tests" / "moor"
FORMAT_1_SAVE = ROOT / "tests" / "release" / "format_1" / "vigil.json"
