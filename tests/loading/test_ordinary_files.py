"""Files and values as people save and type them give the clean result, or name the cause."""

import codecs
import os
import re
import subprocess
import sys
from itertools import cycle

import pytest

import rulewright

FILES = {
    "base.yaml": """\
name: base
text: >
  Cold, and what
  it does.
show: [chill, felt, load]
inputs:
  air: {type: °C, default: -5 °C}
  race: {type: [pony, Yao Guai], default: pony}
  load: {type: lb, default: 7 lb}
  wet: {type: flag, default: yes}
  watch: {type: min, default: 1 h}
state:
  chill: integer
tables:
  luck:
    roll: d100
    type: integer
    rows:
      1-95: 1
      96-00: 10
rules:
  furry: race is "Yao Guai"
  felt: |
    if wet and not furry
    then air + -5 °C else air
triggers:
  shiver:
    every: watch
    while: felt < 0 °C
    do:
      - chill += luck()
      - say "Cold to the bone"
""",
    "house.yaml": """\
name: house
extends: ./base.yaml
change:
  shiver.every: 90 min
  load.default: previous + 7 lb
""",
    "night.yaml": """\
rules: ./house.yaml
party:
  Ada: {race: pony, wet: yes}
  Bran: {race: Yao Guai, load: 7 lb}
steps:
  - set: {air: -5 °C}
  - pass: 90 min
    dice: {Ada: [97], Bran: [3]}
  - expect: {chill: 10, felt: -10 °C, load: 14 lb}
    who: Ada
  - expect: {chill: 1, felt: -5 °C, load: 7 lb}
    who: Bran
""",
}


def mixed_ends(text):
    ends = cycle(["\r\n", "\n", "\n"])
    return "".join(line + next(ends) for line in text.splitlines())


def typed(clean, other):
    return lambda text: text.replace(clean, other)


SAVED = {
    "Windows line ends": typed("\n", "\r\n"),
    "old Mac line ends": typed("\n", "\r"),
    "mixed line ends": mixed_ends,
    "no last line end": str.rstrip,
    "a byte-order mark": lambda text: "\ufeff" + text,
    "UTF-16": lambda text: codecs.BOM_UTF16_LE + text.encode("utf-16-le"),
    "dashes at the top": lambda text: "---\n" + text,
    "dashes at both ends": lambda text: f"---\n{text}---\n",
    "a YAML 1.1 line": lambda text: "%YAML 1.1\n---\n" + text,
    "trailing spaces": typed("\n", "  \n"),
    "blank lines": typed("\n", "\n\n"),
    "wide indentation": lambda text: re.sub(r"(?m)^ +", r"\g<0>\g<0>", text).replace(
        "  - ", "  -   "
    ),
    "a book's minus": typed("-5", "\u22125"),
    "a book's dash": typed("96-00", "96\u201300"),
    "curly quotes": lambda text: "".join(
        part + quote for part, quote in zip(text.split('"'), cycle("\u201c\u201d"), strict=False)
    )[:-1],
    "one sign for Celsius": typed("°C", "\u2103"),
    "an ordinal for a degree": typed("°", "\u00ba"),
    "a no-break space before a unit": typed("5 °C", "5\u00a0°C"),
    "a no-break space in a formula": typed("wet and not", "wet\u00a0and\u00a0not"),
    **{
        other: typed(clean, other)
        for clean, others in {
            "-5 °C}": ["-5C}", "23 f}", "23°F}"],
            "90 min": ["90min", "1h30m", "1 1/2 h", "1.5 hours"],
            "7 lb": ["7 lbs"],
            "yes": ["YES"],
            "race: Yao Guai": ["race: Yao-Guai"],
        }.items()
        for other in others
    },
    "an anchor and an alias": lambda text: text.replace(
        "pony, wet: yes", "pony, wet: &w yes"
    ).replace("Guai, load", "Guai, wet: *w, load"),
    "a merge": lambda text: text.replace("Ada: {race", "Ada: &ada {race").replace(
        "Bran: {race", "Bran: {<<: *ada, race"
    ),
}

REFUSED = {
    "Windows-1252": (lambda text: f"# é\n{text}".encode("cp1252"), "encoding", "UTF-8"),
    "UTF-16 without its mark": (lambda text: text.encode("utf-16-le"), "encoding", "UTF-8"),
    "tabs": (typed("\n  ", "\n\t"), "yaml-tab", "tab"),
    "no-break indentation": (typed("\n  ", "\n\u00a0\u00a0"), "yaml-space", "no-break space"),
    "a no-break space after a key": (typed(": ", ":\u00a0"), "yaml-space", "no-break space"),
    "a code fence": (lambda text: f"```yaml\n{text}```\n", "yaml-fence", "code fence"),
    "an empty file": (lambda text: "", "empty-value", "nothing here"),
}


def save(folder, alter=str, only=FILES):
    for name, text in FILES.items():
        content = alter(text) if name in only else text
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)


@pytest.fixture
def clean(cli, tmp_path, monkeypatch):
    """What the night prints from clean files, which are left in the working folder."""
    monkeypatch.chdir(tmp_path)
    save(tmp_path)
    finished = cli("run", "night.yaml", "--seed", 1)
    assert finished.status == 0, finished
    assert "Cold to the bone" in finished.out
    return finished


@pytest.mark.parametrize("form", SAVED)
def test_a_ruleset_a_house_rule_and_a_scenario_read_the_same(form, clean, cli, tmp_path):
    assert any(SAVED[form](text) != text for text in FILES.values())
    save(tmp_path, SAVED[form])
    assert cli("run", "night.yaml", "--seed", 1) == clean


@pytest.mark.parametrize("file", FILES)
@pytest.mark.parametrize("form", REFUSED)
def test_what_cannot_be_read_is_named(form, file, tmp_path):
    alter, code, words = REFUSED[form]
    save(tmp_path, alter, [file])
    (found,) = rulewright.check(tmp_path / "night.yaml").diagnostics
    assert (found.code, os.path.basename(found.file)) == (code, file)
    assert words in found.message


@pytest.mark.parametrize("form", [*list(SAVED)[:6], "trailing spaces"])
def test_a_mistake_keeps_its_place(form, tmp_path):
    save(tmp_path, lambda text: SAVED[form](text.replace("else air", "else aire")))
    (found,) = rulewright.check(tmp_path / "base.yaml").diagnostics
    assert (found.line, found.column) == (25, 27)


@pytest.mark.parametrize("name", ["house.yml", "HOUSE.YAML", "мои правила/冬.yaml"])
def test_a_file_may_be_called_anything(name, clean, cli, tmp_path):
    (tmp_path / "house.yaml").unlink()
    (tmp_path / name).parent.mkdir(exist_ok=True)
    house = FILES["house.yaml"].replace("./", "../" if "/" in name else "./")
    (tmp_path / name).write_text(house, "utf-8")
    (tmp_path / "night.yaml").write_text(FILES["night.yaml"].replace("house.yaml", name), "utf-8")
    assert cli("run", "night.yaml", "--seed", 1) == clean
    assert cli("check", ".").out == "Checked 3 files: 0 errors, 0 warnings.\n"


@pytest.mark.parametrize("name", ["холод", "寒さ", "κρύο", "برد", "ठंड", "kälte", "หนาว"])
def test_a_name_may_be_in_any_script(name):
    rules = rulewright.loads(f"name: {name}\nrules:\n  {name}: 2\n  twice: {name} * 2")
    assert rules.evaluate("twice") == 4


def test_an_ascii_locale_changes_nothing(tmp_path):
    (tmp_path / "зима.yaml").write_text("name: зима\ninputs: {холод: °C}", "utf-8")
    (tmp_path / "冬.yaml").write_text("name: 冬\nextends: ./зима.yaml", "utf-8")
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    command = [
        sys.executable,
        "-m",
        "rulewright",
        "eval",
        "冬.yaml",
        "холод",
        "--set",
        "холод=23°F",
    ]
    done = subprocess.run(
        command, cwd=tmp_path, env=os.environ | ascii_only, capture_output=True, check=False
    )
    assert (done.stdout.decode().strip(), done.stderr) == ("холод = -5 °C", b"")


@pytest.mark.parametrize(
    ("name", "shown", "values"),
    [
        ("air", "-5 °C", ["-5C", "23 f", "23°F", "\u22125 \u2103", "23\u00baF", "-5\u00a0°C"]),
        ("watch", "90 min", ["90min", "1h30m", "1 1/2 h", "1½ h", "1:30", " 1 hour 30 minutes "]),
        ("watch", "120 min", ["2 hours"]),
        ("load", "7 lb", ["7 lbs", "7LBS", "7 lbs."]),
        ("wet", "no", ["NO", "False"]),
        ("race", "Yao Guai", ["Yao-Guai", "yao_guai", "\u201cYao Guai\u201d", "yao\u00a0guai"]),
    ],
)
def test_a_value_on_the_command_line(name, shown, values, clean, cli):
    for value in values:
        assert (
            cli("eval", "base.yaml", name, "--set", f"{name}={value}").out == f"{name} = {shown}\n"
        )


@pytest.mark.parametrize(
    ("setting", "words"),
    [
        ("air=20", "Write `20 °C`"),
        ("air=20°", "`°C` or `°F`"),
        ("air=- 5 °C", "A minus has no space after it"),
        ("load=1,000 lb", "Write `1000`"),
        ("load=0,5 lb", "Write `0.5`"),
        ("load=7\u200b lb", "invisible character"),
        ("watch=90m", "`m` is metres"),
        ("wet=y", "`yes` or `no`"),
        ("race=Yao Gai", "Did you mean `Yao Guai`?"),
    ],
)
def test_a_doubtful_value_on_the_command_line(setting, words, clean, cli):
    finished = cli("eval", "base.yaml", "felt", "--set", setting)
    assert finished.status == 1
    assert words in finished.err
