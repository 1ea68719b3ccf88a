"""`rulewright eval foe/exposure cold_modifier` as a whole process."""

import sys

from benchmarks.timing import process, race, report

OURS = [sys.executable, "-m", "rulewright", "eval", "foe/exposure", "cold_modifier"]
LIBRARIES = [sys.executable, "-c", "import lark, jsonschema, ruamel.yaml"]


def run() -> None:
    took = race(21, ours=lambda: process(OURS)[0], libraries=lambda: process(LIBRARIES)[0])
    ratio, peak = took.ratio("ours", "libraries"), process(OURS)[1]
    times = " to ".join(f"{one * 1000:.0f} ms" for one in took.values())
    figure = f"× {ratio:.1f} ({times})"
    report("time over importing lark, jsonschema and ruamel.yaml", figure, ratio <= 4)
    report("peak memory", f"{peak:.0f} MB", peak < 100)
