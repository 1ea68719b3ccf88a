"""Times rivals in turn, so that a busy machine slows them all alike."""

import gc
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from operator import truediv

# A child's peak memory starts at its parent's size, so a small process stands between.
_WATCH = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def seconds_of(job: Callable[[], object]) -> float:
    gc.collect()
    start = time.perf_counter()
    job()
    return time.perf_counter() - start


class Result(dict[str, float]):
    """The median of what each rival measured."""

    def __init__(self, rounds: dict[str, list[float]]) -> None:
        super().__init__({name: statistics.median(figures) for name, figures in rounds.items()})
        self._rounds = rounds

    def ratio(self, top: str, bottom: str) -> float:
        """Taken round by round, since a shared machine changes speed from second to second."""
        return statistics.median(map(truediv, self._rounds[top], self._rounds[bottom]))


def race(rounds: int, **rivals: Callable[[], float]) -> Result:
    measured: dict[str, list[float]] = {name: [] for name in rivals}
    for _ in range(rounds):
        for name, rival in rivals.items():
            measured[name].append(rival())
    return Result(measured)


def process(command: Sequence[str], env: Mapping[str, str] | None = None) -> tuple[float, float]:
    """The seconds and the peak megabytes of a whole process."""
    watched = [sys.executable, "-S", "-c", _WATCH, *command]
    seconds, peak = subprocess.check_output(watched, env=env).split()
    return float(seconds), int(peak) / (2**20 if sys.platform == "darwin" else 2**10)


def report(what: str, figure: str, met: bool | None = None) -> None:
    verdict = "" if met is None else "  ok" if met else "  MISSED"
    print(f"  {what:<66} {figure}{verdict}", flush=True)
