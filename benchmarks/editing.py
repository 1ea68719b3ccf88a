"""The language server, while a house rule over `foe/exposure` is typed."""

import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from itertools import count
from pathlib import Path
from typing import Any

from benchmarks.timing import race, report, seconds_of

HOUSE = """name: mine
extends: foe/exposure
change:
  cold_interval: previous / 2
  felt_in_cold: previous - 1 Δ°C
show: [wind_chill_gap]
rules:
  wind_chill_gap: temperature - {}"""
# The libraries are imported, and the grammar is built, before the clock starts.
FIRST_LOAD = """
import sys, time, rulewright
rulewright.loads("name: a\\nrules: {b: 1 + 1}")
start = time.perf_counter()
rulewright.load(sys.argv[1])
print(time.perf_counter() - start)
"""
SERVER = [sys.executable, "-c", "from rulewright.cli.main import main; main()", "lsp"]
PAUSE = 0.4
"""Seconds between two keystrokes, in which the server catches up."""


class Editor:
    """A bare client, so that the time is the server's."""

    def __init__(self, path: Path) -> None:
        self.server = subprocess.Popen(SERVER, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.uri, self.numbers = path.as_uri(), count(1)
        self.ask("initialize", capabilities={})
        self.send("initialized", {})
        self.text = path.read_text("utf-8")
        opened = {"uri": self.uri, "languageId": "yaml", "version": 0, "text": self.text}
        self.send("textDocument/didOpen", {"textDocument": opened})
        assert self.errors(0) == []

    def send(self, method: str, params: Any, **more: int) -> None:
        body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **more}).encode()
        self.server.stdin.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
        self.server.stdin.flush()

    def receive(self, is_it: Callable[[Any], bool]) -> Any:
        while True:
            headers = dict(line.split(b": ") for line in iter(self.server.stdout.readline, b"\r\n"))
            message = json.loads(self.server.stdout.read(int(headers[b"Content-Length"])))
            if is_it(message):
                return message

    def ask(self, method: str, **params: Any) -> Any:
        self.send(method, params or None, id=(number := next(self.numbers)))
        return self.receive(lambda message: message.get("id") == number)["result"]

    def type(self, name: str) -> int:
        """No text comes twice, so nothing is answered from a cache."""
        version = next(self.numbers)
        self.text = HOUSE.format(f"{name}{' ' * version}")
        document = {"uri": self.uri, "version": version}
        change = {"textDocument": document, "contentChanges": [{"text": self.text}]}
        self.send("textDocument/didChange", change)
        return version

    def errors(self, version: int) -> list[Any]:
        found = self.receive(lambda message: message.get("params", {}).get("version") == version)
        return found["params"]["diagnostics"]

    def edit(self, name: str, errors: int) -> None:
        assert len(self.errors(self.type(name))) == errors

    def complete(self, typed: str, wanted: str) -> None:
        self.type(typed)
        lines = self.text.split("\n")
        at = {"line": len(lines) - 1, "character": len(lines[-1].rstrip()) + (not typed)}
        found = self.ask("textDocument/completion", textDocument={"uri": self.uri}, position=at)
        assert wanted in [item["label"] for item in found]

    def timed(self, job: Callable[..., None], *arguments: Any) -> Callable[[], float]:
        def measure() -> float:
            time.sleep(PAUSE)
            seconds = seconds_of(lambda: job(*arguments))
            time.sleep(PAUSE)
            return seconds

        return measure

    def stop(self) -> None:
        self.ask("shutdown")
        self.send("exit", None)
        self.server.wait()


def run() -> None:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "mine.yaml")
        path.write_text(HOUSE.format("felt_in_cold"), "utf-8")
        editor = Editor(path)
        took = race(
            7,
            first=lambda: float(subprocess.check_output([sys.executable, "-c", FIRST_LOAD, path])),
            sound=editor.timed(editor.edit, "felt_in_cold", 0),
            faulty=editor.timed(editor.edit, "felt_in_col", 1),
            word=editor.timed(editor.complete, "fe", "felt_in_cold"),
            blank=editor.timed(editor.complete, "", "felt_in_cold"),
        )
        editor.stop()
    for name, what, most in (
        ("sound", "no errors after an edit", 1 / 3),
        ("faulty", "an error with its hint after an edit", 1 / 3),
        ("word", "an edit and the completion of a word", 1 / 10),
        ("blank", "an edit and a completion with nothing typed", 1 / 10),
    ):
        ratio = took.ratio(name, "first")
        figure = f"× {ratio:.2f} ({took[name] * 1000:.0f} ms to {took['first'] * 1000:.0f} ms)"
        report(f"{what}, over a first load", figure, ratio <= most)
