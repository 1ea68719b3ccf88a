"""`check` and `test` as a repository's CI uses them."""

import json
import re
import shlex
from importlib.resources import files
from pathlib import Path
from xml.etree import ElementTree

import jsonschema
import pytest
from ruamel.yaml import YAML

import rulewright
from tests.support.paths import ROOT

pytestmark = pytest.mark.usefixtures("folder")

FAULTY = """\
name: faulty
inputs: {load: lb}
rules:
  heavy: load > 50
  light: laod < 5 lb
  both: heavy and light
  more: 3 + 10%
examples:
  one: {given: {lode: 3 lb}}
"""


def write(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text, "utf-8")
    return name


def found(report):
    return [(one["code"], one["line"], one["column"]) for one in report["diagnostics"]]


def test_every_independent_fault_is_reported_and_no_other(cli):
    done = cli("check", write("faulty.yaml", FAULTY), "--format", "json")
    assert (done.status, done.err) == (1, "")
    assert found(done.json("check")) == [
        ("missing-unit", 4, 17),
        ("unknown-name", 5, 10),
        ("percent-added", 7, 13),
        ("unknown-name", 9, 17),
    ]


def test_a_folder_is_checked_whole_and_a_base_only_once(cli):
    write("rules/base.yml", "name: base\nrules: {a: b}")
    write("rules/deep/ONE.YAML", "name: one\nextends: ../base.yml")
    write("rules/story.yaml", "rules: ./base.yml\nsteps: {pass: 1 lb}")
    write("rules/.github/flow.yml", "on: push")
    report = cli("check", "rules", "foe/core", "nowhere.yaml", "--json").json("check")
    assert [(one["code"], one["file"]) for one in report["diagnostics"]] == [
        ("unknown-name", "rules/base.yml"),
        ("bad-value", "rules/story.yaml"),
        ("no-file", None),
    ]


def test_only_strict_fails_on_a_warning(cli):
    write("odd.yaml", "name: odd\nrules: {more: 3 + 10%}")
    assert cli("check", "odd.yaml").status == 0
    assert cli("check", "odd.yaml", "--strict").status == 1
    assert cli("check", "moor.yaml", "--strict") == (
        0,
        "Checked 1 file: 0 errors, 0 warnings.\n",
        "",
    )


def test_annotations_for_github(cli):
    lines = cli("check", write("a,b.yaml", FAULTY), "--format", "github").out.splitlines()
    assert lines[1] == (
        "::error file=a%2Cb.yaml,line=5,col=10,title=unknown-name,endColumn=14::"
        "Nothing is called `laod`. Did you mean `load`?"
    )
    assert lines[2].startswith("::warning ")
    assert "10%25" in lines[2]


def test_junit_has_a_case_for_each_example(cli):
    write(
        "sums.yaml",
        "name: s\nexamples:\n  right: {expect: {1 + 1: 2}}\n  <wrong>: {expect: {2 * 3: 5}}",
    )
    assert cli("test", "sums.yaml", "crossing.yaml", "--junit", "out.xml").status == 1
    root = ElementTree.parse("out.xml").getroot()
    assert (root.get("tests"), root.get("failures"), len(root)) == ("3", "1", 2)
    wrong = root.find(".//testcase[@name='<wrong>']")
    assert wrong.get("line") == "4"
    assert wrong.find("failure").get("message") == "Expected `2 * 3` to be 5, and it is 6."


COVERED = """\
name: covered
inputs: {kin: {type: kins, default: elf}, wet: {type: flag, default: no}}
tables:
  kins: {columns: {pace: integer}, rows: {elf: {pace: 2}, dwarf: {pace: 1}}}
rules:
  pace: if wet then 0 else kin.pace
  short: kin is dwarf
tracks:
  ache: {levels: {1-2: {}, 3: {}}}
checks:
  luck: {roll: d2, outcomes: {good: roll == 2, bad: otherwise}}
triggers:
  hourly: {every: 1 h, check: luck, then: {bad: ache += 1, good: ache = 0}}
  daily: {every: 1 day, do: rest()}
actions:
  rest: {do: if ache > 0 then ache -= 1}
examples:
  one:
    given: {ache: 1}
    steps: [{pass: 1 h, dice: [1]}]
    expect: {pace: 2, short: no}
"""


def test_coverage_names_what_no_example_reaches(cli):
    coverage = cli("test", write("c.yaml", COVERED), "--coverage", "--json").json("test")[
        "coverage"
    ]
    assert sorted((one["line"], one["kind"], one["name"]) for one in coverage["unreached"]) == [
        (4, "row", "kins: dwarf"),
        (6, "branch", "`wet` is yes"),
        (9, "level", "ache 3"),
        (11, "outcome", "luck: good"),
        (13, "branch", "`luck` gives good"),
        (14, "trigger", "daily"),
        (16, "action", "rest"),
        (16, "branch", "`ache > 0` is no"),
        (16, "branch", "`ache > 0` is yes"),
    ]
    # Two rows, three levels, two outcomes, two triggers, an action and six branches.
    assert (coverage["reached"], coverage["total"]) == (7, 16)


def test_coverage_can_fail_the_run_and_adds_up_over_files(cli):
    write("c.yaml", COVERED)
    assert cli("test", "c.yaml", "--fail-under", 43.75).status == 0
    assert cli("test", "c.yaml", "--fail-under", 44).status == 1
    write(
        "d.yaml",
        "name: d\nextends: c.yaml\nexamples: {wet: {given: {wet: yes}, expect: {pace: 0}}}",
    )
    assert cli("test", "c.yaml", "d.yaml", "--fail-under", 50).status == 0


def test_the_bundled_rulesets_have_no_warning_and_reach_everything():
    assert rulewright.check(ROOT / "rulesets").diagnostics == []
    assert rulewright.run_examples(ROOT / "rulesets", coverage=True).coverage.unreached == []


def schema(name):
    return json.loads(files("rulewright.schemas").joinpath(name).read_text("utf-8"))


@pytest.mark.parametrize("file", sorted((ROOT / "rulesets").rglob("*.yaml")), ids=lambda p: p.stem)
def test_a_bundled_file_fits_its_schema_as_an_ordinary_loader_reads_it(file):
    text = file.read_text("utf-8")
    named = re.match(r"# yaml-language-server: \$schema=\.\./\.\./schemas/(.*)", text)[1]
    # An editor sees every key as a string.
    data = json.loads(json.dumps(YAML(typ="safe", pure=True).load(text)))
    jsonschema.validate(data, schema(named))


@pytest.mark.parametrize("name", ["ruleset.schema.json", "scenario.schema.json"])
def test_every_key_has_help_for_an_editor(name):
    whole = schema(name)
    jsonschema.Draft7Validator.check_schema(whole)
    for part in (whole, *whole["definitions"].values()):
        for key, field in part.get("properties", {}).items():
            referred = whole["definitions"].get(field.get("$ref", "").rpartition("/")[2], {})
            assert field.get("description") or referred.get("description"), key


def test_the_hooks_and_the_workflow_run(cli):
    hooks = YAML(typ="safe").load(ROOT / ".pre-commit-hooks.yaml")
    page = (ROOT / "docs/ci.md").read_text("utf-8")
    assert {hook["id"] for hook in hooks} == set(re.findall(r"- id: (.*)", page))
    commands = [f"{hook['entry']} rules/c.yaml" for hook in hooks]
    commands += re.findall(r"- run: (rulewright .*)", page)
    assert len(commands) == 4
    for text, status in ((COVERED, 0), (FAULTY, 1)):
        write("rules/c.yaml", text)
        assert [cli(*shlex.split(one)[1:]).status for one in commands] == [status] * 4


def test_the_hooks_take_the_files_that_a_folder_would_give():
    ours = ["a.yaml", "rules/B.YML", "v1.2/c.d.yaml"]
    others = [".pre-commit-config.yaml", ".github/workflows/ci.yml", "rules/.old/a.yaml", "a.cff"]
    for hook in YAML(typ="safe").load(ROOT / ".pre-commit-hooks.yaml"):
        assert [name for name in ours + others if re.search(hook["files"], name)] == ours


def write_all(**texts):
    for name, text in texts.items():
        Path("rules").mkdir(exist_ok=True)
        Path("rules", f"{name}.yaml").write_text(text, "utf-8")


def test_a_broken_base_fails_each_file_under_its_own_name_and_is_shown_once(cli):
    write_all(
        base="name: base\nrules: {a: nothing}",
        house="name: house\nextends: base.yaml",
        noon="rules: house.yaml\nsteps: [{expect: {a: 1}}]",
    )
    status, out, _ = cli("test", "rules", "--junit", "out/r.xml", "--format", "github")
    suites = [suite.get("name") for suite in ElementTree.parse("out/r.xml").getroot()]
    assert (status, suites) == (1, ["rules/base.yaml", "rules/house.yaml", "rules/noon.yaml"])
    assert out.count("2 | rules: {a: nothing}") == 1
    assert out.count("::error file=rules/base.yaml,line=2,col=12") == 1


def test_what_expects_nothing_is_listed_and_passes_no_threshold(cli):
    write_all(house="name: house\nextends: foe/exposure\nchange: {cold_interval: 1 h}")
    assert cli("test", "rules", "--json").json("test")["skipped"] == ["rules/house.yaml"]
    status, out, _ = cli("test", "rules", "--fail-under", "80%")
    assert status == 1 and "rules/house.yaml: skipped" in out
    assert cli("test", "rules", "--fail-under", "nan").status == 2


@pytest.mark.parametrize("text", ["site_name: Ours\nnav: [index.md]", "- name: Ada\n- name: Bran"])
@pytest.mark.parametrize("pattern", ["other.yaml", "rules/other.yaml", "./rules/oth*"])
def test_another_programs_file_is_one_error_and_can_be_left_out(cli, text, pattern):
    write_all(base="name: base", other=text)
    found = cli("check", "rules", "--json").json("check")["diagnostics"]
    assert [one["code"] for one in found] == ["not-rules"]
    for command in ("check", "test"):
        assert cli(command, "rules", "--exclude", pattern).status == 0
        assert cli(command, "rules", "--exclude", "base.yaml").status == 1


def test_a_new_file_names_the_repositorys_own_schema(cli):
    write_all(base="name: base")
    Path("schemas").mkdir()
    Path("schemas/ruleset.schema.json").write_text("{}")
    assert cli("new", "rules/mine", "--extends", "foe/exposure").status == 0
    first = Path("rules/mine.yaml").read_text("utf-8").partition("\n")[0]
    assert first == "# yaml-language-server: $schema=../schemas/ruleset.schema.json"


def test_a_pattern_that_the_shell_has_left_alone_is_expanded(cli):
    for name in ("one.yaml", "two.yaml", "three.yml", "deep/four.yaml"):
        write(f"rules [new]/{name}", "name: x")

    def checked(*arguments):
        return cli("check", *arguments, "--json").json("check")["files"]

    assert checked("rules [new]/*.yaml") == 2
    assert checked("rules [new]/**/*.yaml") == 3
    assert checked("rules [new]/*", "--exclude", "t*") == 2
    assert cli("test", "rules [new]/on?.yaml", "--json").json("test")["skipped"] == [
        str(Path("rules [new]/one.yaml"))
    ]
    assert "no file called `*.no.yaml`" in cli("check", "*.no.yaml").out


@pytest.mark.parametrize("base", ["foe/exposur", "deep/bse.yaml", "../bse.yaml", "deep"])
def test_a_missing_base_is_worded_alike_inside_a_folder(base):
    for name in ("rules/deep/base.yaml", "base.yaml"):
        write(name, "name: base")
    file = write("rules/mine.yaml", f"name: mine\nextends: {base}")
    (plain,), (inside,) = (
        rulewright.check(one).diagnostics for one in (file, rulewright.Folder(".").file(file))
    )
    assert (inside.message, inside.hint) == (plain.message, plain.hint)
    assert inside.hint.startswith(("Did you mean", "Name a file in it"))
