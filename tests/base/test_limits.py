"""Past each limit comes a located refusal, and below it everything works."""

import re
import subprocess
import sys
from dataclasses import fields

import pytest

import rulewright
from rulewright import LimitError, Limits
from tests.support.oversized_rulesets import CASES, doubling, each_second, rule, ruleset, write
from tests.support.paths import ROOT

# The cap on the processor only stops a hang. It is no measure of speed.
CAPPED = """
import resource
resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))
resource.setrlimit(resource.RLIMIT_CPU, (120, 120))
from rulewright.cli.main import main
main()
"""


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces a cap on memory")
@pytest.mark.parametrize("name", CASES)
def test_a_located_refusal_within_a_gigabyte(name, tmp_path):
    case = CASES[name]
    write(case, tmp_path)
    command = [sys.executable, "-c", CAPPED, *case.command.split()]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8")
    said = done.stdout + done.stderr
    assert done.returncode == 1, said[-2000:]
    errors = re.findall(r"^(.*?): error: .* \[([\w-]+)\]$", said, re.M)
    assert {code for _, code in errors} == {f"limit-{case.code}"}
    assert all(re.fullmatch(r"(\w+\.yaml|<formula>):\d+:\d+", place) for place, _ in errors)


def played(text, limits, time="0 s"):
    game = rulewright.loads(f"name: a\n{text}", limits=limits).start(seed=1)
    game.join("Ann")
    game.advance(time)
    return game


def rolled(text, limits):
    return rulewright.loads(f"name: a\n{text}", limits=limits).roll("a", seed=1)


def files(count, limits):
    return rulewright.loads(*(f"name: r{n}\n" for n in range(count)), limits=limits)


# Each takes something of size n, which is allowed while the limit is n or more.
SIZED = {
    "file_bytes": lambda n, limits: played("#" * (n - len("name: a\n")), limits),
    "files": files,
    "yaml_nodes": lambda n, limits: played(f"stop_when: [{'no, ' * (n - 5)}]", limits),
    "nesting": lambda n, limits: rolled(rule("abs(" * n + "n" + ")" * n), limits),
    "chain": lambda n, limits: rolled(doubling("d6", "@ + 1", n - 1), limits),
    "digits": lambda n, limits: rolled(rule(f"(n * 5) ^ {n - 1}"), limits),
    "dice": lambda n, limits: rolled(rule(f"(n + {n - 2})d6"), limits),
    "faces": lambda n, limits: rolled(rule(f"d(n + {n - 2})"), limits),
    "list_items": lambda n, limits: rolled(rule(f"[n] + [{'n, ' * (n - 2)}n]"), limits),
    "text_length": lambda n, limits: played(f"text: {'a' * n}\n", limits),
}


@pytest.mark.parametrize("name", SIZED)
def test_a_lowered_limit_holds_to_the_unit(name):
    limits = Limits(**{name: 30})
    SIZED[name](30, limits)
    with pytest.raises(LimitError) as refused:
        SIZED[name](31, limits)
    assert refused.value.code == f"limit-{name.replace('_', '-')}"
    assert "limit of 30 " in refused.value.message


def test_a_lowered_limit_on_what_happens_in_one_second():
    def relay(count):
        lines = [f"t{n}: {{when: x == {n}, do: x += 1}}" for n in range(count)]
        return "state: {x: integer}\n" + ruleset("triggers", lines)

    assert played(relay(30), Limits(settle_events=30))["Ann"]["x"] == 30
    with pytest.raises(LimitError, match="limit-settle-events"):
        played(relay(31), Limits(settle_events=30))


def test_work_is_counted_for_each_command_and_a_refused_one_changes_nothing():
    game = played(each_second("integer", "x += 1"), Limits(work=20_000))
    for _ in range(100):
        game.advance("1 min")
    with pytest.raises(LimitError, match=r"Ann.*limit-work"):
        game.advance("100 min")
    assert (game["Ann"]["x"], game.elapsed) == (6_000, 6_000)


@pytest.mark.parametrize("field", fields(Limits), ids=lambda field: field.name)
def test_no_limit_can_be_raised_and_each_is_in_the_manual(field):
    with pytest.raises(rulewright.GivenError, match="bad-limit"):
        Limits(**{field.name: field.default + 1})
    page = (ROOT / "docs" / "limits.md").read_text("utf-8")
    assert f"| `{field.name}` | {field.default:,} |" in page


def test_two_thousand_definitions_load():
    lines = [f"r{n}: r{n // 2} + {n}" for n in range(1, 1_999)]
    rules = rulewright.loads(
        "name: a\ninputs: {n: integer}\n" + ruleset("rules", ["r0: n", *lines])
    )
    assert rules.evaluate("r1998", {"n": 7}) == 7 + sum(1998 >> shift for shift in range(11))


@pytest.mark.parametrize(("key", "row"), [("", "k{0}"), ("key: integer", "{0}")])
def test_a_table_of_ten_thousand_rows_loads(key, row):
    rows = "".join(f"      {row.format(n)}: {{square: {n * n}}}\n" for n in range(10_000))
    rules = rulewright.loads(
        f"name: a\ntables:\n  big:\n    {key}\n    columns: {{square: integer}}\n    rows:\n{rows}"
    )
    assert rules.evaluate("big(9876).square" if key else "big.k9876.square") == 9876**2
