"""A second load of a file gives what the first gave, with less work."""

import dataclasses
from concurrent.futures import ThreadPoolExecutor

import pytest

import rulewright
from rulewright import Folder, LimitError, Limits, RulesText
from rulewright.base.cache import Cache
from rulewright.base.errors import Findings
from rulewright.base.spans import Span
from rulewright.loading import resolver
from rulewright.loading.yaml import composer, reader
from tests.support.paths import LANGUAGE, MISTAKES

BASE = "name: base\ninputs: {might: {type: integer, default: 3}}\nrules: {carry: might * 10}\n"


@pytest.fixture(autouse=True)
def empty_cache(monkeypatch):
    cache = Cache()
    monkeypatch.setattr(reader, "CACHE", cache)
    monkeypatch.setattr(resolver, "CACHE", cache)


@pytest.fixture
def work(monkeypatch):
    """The files that are read as YAML, and those that are held against a schema."""
    done, compose, validate = [], composer.compose, resolver.validate

    def composing(source, *rest):
        done.append(f"read {source.name}")
        return compose(source, *rest)

    def validating(root, *rest):
        done.append(f"validate {root.span.file}")
        return validate(root, *rest)

    monkeypatch.setattr(composer, "compose", composing)
    monkeypatch.setattr(resolver, "validate", validating)
    return done


def house(base, bonus):
    return f"name: ours\nextends: {base}\nchange: {{carry: previous + {bonus}}}\n"


def test_an_edited_text_is_all_that_is_read_again(work):
    for bonus in (1, 2):
        work.clear()
        texts = RulesText(BASE, "base.yaml"), RulesText(house("base", bonus), "ours.yaml")
        assert rulewright.load(*texts).evaluate("carry") == 30 + bonus
    assert work == ["read ours.yaml", "validate ours.yaml"]


def test_an_edited_draft_is_all_that_is_read_again(work, tmp_path):
    (tmp_path / "base.yaml").write_text(BASE)
    for bonus in (1, 2):
        work.clear()
        folder = Folder(tmp_path, {"ours.yaml": house("base.yaml", bonus)})
        assert rulewright.load(folder.file("ours.yaml")).evaluate("carry") == 30 + bonus
    assert work == ["read ours.yaml", "validate ours.yaml"]
    assert rulewright.load(tmp_path / "base.yaml").evaluate("carry") == 30


def test_an_edit_of_the_same_length_is_seen(tmp_path):
    for factor in (10, 20, 10):
        (tmp_path / "base.yaml").write_text(BASE.replace("10", str(factor)))
        assert rulewright.load(tmp_path / "base.yaml").evaluate("carry") == 3 * factor


def test_the_same_text_under_another_name_is_another_file():
    with pytest.raises(rulewright.RulesError) as raised:
        rulewright.load(RulesText(BASE, "a.yaml"), RulesText(BASE, "b.yaml"))
    twice = raised.value.diagnostics[0].to_json()
    # The input is defined alike, and so is one. The rule is the clash.
    assert (twice["code"], twice["file"], twice["line"]) == ("defined-twice", "b.yaml", 3)
    assert twice["related"][0]["file"] == "a.yaml"


@pytest.mark.parametrize("limit", ["file_bytes", "yaml_nodes", "nesting", "text_length"])
def test_lower_limits_hold_for_a_cached_file(limit):
    rulewright.loads(BASE)
    with pytest.raises(LimitError) as raised:
        rulewright.loads(BASE, limits=Limits(**{limit: 2}))
    assert raised.value.code == "limit-" + limit.replace("_", "-")


def test_every_error_and_warning_comes_again():
    first = [*map(str, rulewright.check(MISTAKES).diagnostics)]
    assert len(first) > 200
    assert [*map(str, rulewright.check(MISTAKES).diagnostics)] == first


def test_threads_load_over_one_base():
    def carry(bonus):
        return rulewright.loads(BASE, house("base", bonus)).evaluate("carry")

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(carry, range(40))) == list(range(30, 70))


def outline(value, seen):
    """Every field of every node, and which nodes are one and the same."""
    if isinstance(value, Span):
        return value.file, value.start, value.end, seen.setdefault(id(value.source), len(seen))
    if dataclasses.is_dataclass(value):
        fields = [getattr(value, field.name) for field in dataclasses.fields(value)]
        return type(value), seen.setdefault(id(value), len(seen)), outline(fields, seen)
    if isinstance(value, dict):
        return outline(list(value.items()), seen)
    return [outline(part, seen) for part in value] if isinstance(value, list | tuple) else value


def test_cached_nodes_are_those_that_were_read(work):
    aliases = 'a: &x {b: "q\\u00e9\\n 🥶"}\r\nc: *x\r\nd: {<<: *x, e: [f]}\r\ng: >\r\n h\r\n i\r\n'
    files = [aliases.encode("utf-16"), *(path.read_bytes() for path in LANGUAGE.glob("*.yaml"))]
    for data in files:
        first, second = (reader.read_file(data, "a.yaml", Limits(), Findings())[0] for _ in "12")
        assert first is not second
        assert outline(first, {}) == outline(second, {})
        assert first.span.source.text == second.span.source.text
    assert len(work) == len(files)
