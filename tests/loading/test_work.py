"""A short file cannot make loading long. Most cases here would take minutes without a bound."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from ruamel.yaml import YAML, events

import rulewright
from rulewright import LimitError, Limits, RulesError
from rulewright.base.spans import Source
from rulewright.loading import resolver
from rulewright.loading.yaml import composer, size
from rulewright.loading.yaml.emitter import as_lines

FLAT = {
    "keys": "rules:\n" + "".join(f"  r{n}: {n}\n" for n in range(10_001)),
    "items": "show:\n" + "- speed\n" * 20_001,
    "brackets": f"show: [{'speed, ' * 20_001}]",
    "JSON": json.dumps({"rules": {f"r{n}": n for n in range(10_001)}}, indent=2),
}


@pytest.mark.parametrize("form", FLAT)
def test_too_many_nodes_are_refused_without_parsing(form, monkeypatch):
    monkeypatch.delattr(composer, "_read")
    with pytest.raises(LimitError, match=r"<text>:\d+:\d+.*limit-yaml-nodes"):
        rulewright.loads(FLAT[form], limits=Limits(yaml_nodes=20_000))


TEXTS = st.lists(st.sampled_from(["a", ", ", ": ", "- ", "\n", " #", "'", '"', "[", "{", " "])).map(
    "".join
)
DATA = st.recursive(
    TEXTS, lambda inner: st.lists(inner) | st.dictionaries(TEXTS, inner), max_leaves=6
)


@settings(max_examples=30)
@given(st.dictionaries(TEXTS, DATA, min_size=1, max_size=3), TEXTS)
def test_the_quick_count_is_never_too_high(data, prose):
    block = "z: |2\n" + "".join(f"  {line}\n" for line in prose.split("\n"))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(size, "_QUICK_TO_PARSE", 0)
        for text in (json.dumps(data, indent=1), block + "\n".join(as_lines(data))):
            parsed = YAML(typ="base", pure=True).parse(text)
            nodes = sum(isinstance(event, events.NodeEvent) for event in parsed)
            size.require_few_nodes(Source("a", text), Limits(yaml_nodes=nodes))


def test_the_quick_count_passes_once_over_a_run_of_anchors():
    with pytest.raises(RulesError, match="yaml-"):
        rulewright.loads("&a\n" * 100_000)


def test_reading_stops_after_a_thousand_errors():
    found = rulewright.check(rulewright.RulesText("name: a\n" * 1_100)).diagnostics
    assert len(found) < 1_010
    assert found[-1].message == "Reading stops here, after so many errors."


def test_a_file_that_cannot_be_read_is_tried_once(tmp_path, monkeypatch):
    (tmp_path / "bad.yaml").write_text("[")
    (tmp_path / "a.yaml").write_text("name: a\nextends: [bad.yaml, ./bad.yaml, ././bad.yaml]")
    names, read = [], resolver.read_file
    monkeypatch.setattr(resolver, "read_file", lambda *a: names.append(a[1]) or read(*a))
    assert len(rulewright.check(tmp_path / "a.yaml").diagnostics) == 1
    assert len(names) == 2


def test_bases_that_are_not_found_count_as_files():
    with pytest.raises(LimitError, match="limit-files"):
        rulewright.loads(f"name: a\nextends: {[f'b{n}' for n in range(201)]}")


TRACK = "name: a\nstate: {x: integer}\ntracks: {cold: {levels: {1-5000: {}}}}"


@pytest.mark.parametrize(
    "change",
    [
        ", ".join(f"cold.levels.{n}-5000.text: a" for n in range(1, 200)),
        f"cold.levels.1-5000.do: [{'x += 1, ' * 1_000}]",
    ],
    ids=["many ranges", "a long value"],
)
def test_altering_a_range_of_levels_is_work(change):
    with pytest.raises(LimitError, match=r"<text 2>:3:\d+.*limit-work"):
        rulewright.loads(
            TRACK, f"name: b\nextends: a\nchange: {{{change}}}", limits=Limits(work=500_000)
        )


def test_altering_each_row_once_is_free():
    rows = ", ".join(f"r{n}: {{v: 1}}" for n in range(200))
    changes = ", ".join(f"t.rows.r{n}.v: 2" for n in range(200))
    rules = rulewright.loads(
        f"name: a\ntables: {{t: {{columns: {{v: integer}}, rows: {{{rows}}}}}}}",
        f"name: b\nextends: a\nchange: {{{changes}}}",
        limits=Limits(work=20_000),
    )
    assert rules.evaluate("t.r199.v") == 2


def test_previous_is_written_out_once_for_each_layer():
    change = "change: {a: [sum(previous), max(previous)]}"
    layers = (f"name: r{n}\nextends: r{n - 1}\n{change}" for n in range(1, 30))
    rules = rulewright.loads("name: r0\ninputs: {n: integer}\nrules: {a: [n]}", *layers)
    assert len(rules.describe()["definitions"][-1]["formula"]) == 2


def test_misspelt_keys_inside_each_other_are_followed_only_so_far():
    step = "x += 1"
    for _ in range(20):
        step = f"{{if: yes, thn: {step}}}"
    text = f"name: a\nstate: {{x: integer}}\nactions: {{go: {{do: {step}}}}}"
    found = rulewright.check(rulewright.RulesText(text)).diagnostics
    assert [one.hint for one in found] == ["Did you mean `then`?"] * 4


@pytest.mark.parametrize(
    "formula",
    ["d6" + "r" * 90 + "x", "1 " + "·".join(["vast^9"] * 60), "e" + "\u0301\u0316" * 45_000],
    ids=["suffixes", "units", "accents"],
)
def test_a_long_word_is_refused(formula):
    with pytest.raises(RulesError):
        rulewright.loads(
            f"name: a\nunits: {{vast: {7**1100}/{3**2000} ft}}\nrules: {{a: {formula}}}"
        )
