"""Runs every snippet in README.md and docs/, each page from the top in a folder of its own.

yaml      A whole ruleset (`name` may be left out) or scenario. It must load without warnings, and
          pass its examples. If it opens with a comment such as `# moor.yaml`, it is kept as that
          file. `# moor.yaml (with a mistake)` is only kept; a name with a dot first is skipped.
csv       Kept as the file that its first line names, such as `# road.csv`, without that line.
console   Each `$ rulewright ...` must print the lines under it, where `...` stands for any lines.
python    Executed, in one namespace for the page.
tables    Under `| Formula | Gives |`, each row is evaluated with the page's latest ruleset.
"""

import io
import re
import shlex
import textwrap
from collections.abc import Iterator
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from typing import NamedTuple

import pytest

import rulewright
from rulewright.cli.main import main
from tests.support.paths import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
NOT_RUN = ("sh", "text", "json", "js", "lua", "toml")

SNIPPET = re.compile(
    r"^ *(?P<fence>`{3,})(?P<kind>\w*)[^\n]*\n(?P<code>.*?)^ *(?P=fence) *$"
    r"|^\| *Formula *\| *Gives *\|[^\n]*\n[^\n]*\n(?P<rows>(?:\|[^\n]*\n?)*)",
    re.M | re.S,
)
FILE_COMMENT = re.compile(r"# *(\S+\.\w+)(?:\s|$)")
COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.*)\n?", re.M)


class Snippet(NamedTuple):
    kind: str
    text: str
    line: int


def snippets(markdown: str) -> Iterator[Snippet]:
    for found in SNIPPET.finditer(markdown):
        line = markdown.count("\n", 0, found.start()) + 1
        if found["fence"]:
            yield Snippet(found["kind"], textwrap.dedent(found["code"]), line)
        else:
            yield Snippet("table", found["rows"], line)


def tidied(output: str) -> str:
    return "".join(f"{line.rstrip()}\n" for line in output.strip("\n").splitlines())


def matches(shown: str, printed: str) -> bool:
    lines = shown.splitlines(keepends=True)
    pattern = "".join("(?:.*\n)*?" if one.strip() == "..." else re.escape(one) for one in lines)
    return re.fullmatch(pattern, printed) is not None


class Reader:
    """Follows one page in the current folder, as somebody who tries everything on it would."""

    def __init__(self, page: str) -> None:
        self.page = page
        self.rules = rulewright.loads("name: empty")
        self.namespace: dict[str, object] = {"__name__": "__main__"}

    def follow(self, markdown: str) -> None:
        ways = {"yaml": self.yaml, "console": self.console, "python": self.python}
        ways |= {"table": self.table, "csv": self.csv}
        for snippet in snippets(markdown):
            if snippet.kind in NOT_RUN:
                continue
            try:
                assert snippet.kind in ways, f"Mark this block as one of {[*ways, *NOT_RUN]}."
                ways[snippet.kind](snippet)
            except Exception as error:
                error.add_note(f"in the snippet at {self.page}:{snippet.line}")
                raise

    def yaml(self, snippet: Snippet) -> None:
        text = snippet.text
        first_line = text.partition("\n")[0].rstrip()
        named = FILE_COMMENT.match(first_line)
        if named and re.match(r"\.[^./]", named[1]):
            return
        path = Path(named[1] if named else f"snippet-{snippet.line}.yaml")
        is_faulty = first_line.startswith("#") and first_line.endswith("(with a mistake)")
        is_scenario = re.search(r"^steps:", text, re.M)
        if not (is_faulty or is_scenario or re.search(r"^name:", text, re.M)):
            text += f"name: {path.stem}\n"  # at the end, so that no line number moves
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
        if not is_faulty:
            rules = rulewright.load_scenario(path).rules if is_scenario else rulewright.load(path)
            assert not rules.warnings, "\n".join(map(str, rules.warnings))
            for result in rulewright.run_examples(path).results:
                assert result.passed, "\n".join(map(str, result.diagnostics))
            self.rules = self.rules if is_scenario else rules
        if not named:
            path.unlink()

    def csv(self, snippet: Snippet) -> None:
        comment, _, text = snippet.text.partition("\n")
        Path(comment.removeprefix("# ")).write_text(text, encoding="utf-8")

    def console(self, snippet: Snippet) -> None:
        _, *parts = COMMAND.split(snippet.text)
        for command, shown in zip(parts[::2], parts[1::2], strict=True):
            program, *arguments = shlex.split(command.replace("\\\n", ""), comments=True)
            if program != "rulewright":
                continue
            output = io.StringIO()
            with redirect_stdout(output), redirect_stderr(output), pytest.raises(SystemExit):
                main(arguments)
            printed = tidied(output.getvalue())
            assert matches(tidied(shown), printed), f"$ {command}\n{printed}"

    def python(self, snippet: Snippet) -> None:
        exec(compile("\n" * snippet.line + snippet.text, self.page, "exec"), self.namespace)

    def table(self, snippet: Snippet) -> None:
        for row in snippet.text.splitlines():
            cells = re.split(r"(?<!\\)\|", row)[1:3]
            formula, shown = (cell.strip().strip("`").replace("\\|", "|") for cell in cells)
            assert rulewright.to_text(self.rules.evaluate(formula)) == shown, formula


@pytest.fixture(autouse=True)
def _own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.setattr("sys.stdin", io.StringIO())


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_snippet_of_the_page_holds(page):
    Reader(str(page)).follow(page.read_text(encoding="utf-8"))


SAMPLE = "```yaml\n# a.yaml\nrules: {two: 1 + 1}\n```\n"


@pytest.mark.parametrize(
    ("markdown", "complaint"),
    [
        ("```yaml\nrules: {a: b}\n```", "Nothing is called `b`"),
        ("```yaml\nrules: {a: 5 + 10%}\n```", "percent-added"),
        ("```yaml\nexamples: {wrong: {expect: {1 + 1: 3}}}\n```", "not-as-expected"),
        (SAMPLE + "```yaml\nrules: ./a.yaml\nsteps: [expect: {two: 3}]\n```", "not-as-expected"),
        (SAMPLE + "```console\n$ rulewright eval ./a.yaml two\ntwo = 3\n```", "two = 2"),
        (SAMPLE + "```console\n$ rulewright eval ./a.yaml two\n...\ntwo\n```", "two = 2"),
        (SAMPLE + "| Formula | Gives |\n|---|---|\n| `two` | 2 |\n| `two + 1` | 2 |", r"two \+ 1"),
        ("```python\nx = 1\n```\n```python\nassert x == 2, 'still one'\n```", "still one"),
        ("```\nanything\n```", "Mark this block"),
    ],
)
def test_an_untrue_snippet_is_caught(markdown, complaint):
    with pytest.raises((AssertionError, rulewright.RulesError), match=complaint):
        Reader("sample.md").follow(markdown)


def test_a_mistake_is_only_written_and_a_dot_file_is_skipped():
    faulty = "# b.yaml (with a mistake)\nrules: [\n"
    Reader("sample.md").follow(f"```yaml\n{faulty}```\n```yaml\n# .ci/c.yml\non: push\n```")
    assert {path.name: path.read_text() for path in Path().iterdir()} == {"b.yaml": faulty}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for file, anchor in re.findall(
        r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", page.read_text("utf-8")
    ):
        target = page.parent / (file or page.name)
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8").lower(), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", one).replace(" ", "-") for one in headings]
