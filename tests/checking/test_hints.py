"""Following the hint of a file in mistakes/ leaves nothing to report.

What a hint says to write goes in place of what is underlined. Where it belongs elsewhere, or is a
pattern to fill in, the file ends with a line for each way to follow it:

    # mend: hit points => <1>

`<1>` is the hint's first piece in backticks, `<1:rolls>` is that with `rolls` for its `…`, and
`\\n` starts a new line.
"""

import re
import shutil

import pytest

import rulewright
from tests.support.paths import MISTAKES

OFFER = re.compile(r"\b(?:[Ww]rite|Type|Did you mean) `([^`]*)`")
QUOTE_IT = "Put single quotes around the whole value."
MEND = re.compile(rb"^# mend: (.*) => (.*)\n", re.M)


def has_replacement(file):
    hint = file.with_suffix(".txt").read_text("utf-8").partition("  hint: ")[2]
    return OFFER.search(hint) or QUOTE_IT in hint or MEND.search(file.read_bytes())


def at_the_underline(text, found):
    place, lines = found.to_json(), text.splitlines(keepends=True)
    start = len("".join(lines[: place["line"] - 1])) + place["column"] - 1
    end = len("".join(lines[: place["end_line"] - 1])) + place["end_column"] - 1
    offer = OFFER.search(found.hint)
    new = offer[1] if offer else "'" + text[start:end].replace("'", "''") + "'"
    return text[:start] + new + text[end:]


def as_the_file_says(text, found, old, new):
    pieces = re.findall("`([^`]*)`", found.hint)
    old, new = (part.decode().replace("\\n", "\n") for part in (old, new))
    new = re.sub(
        r"<(\d)(?::(.*?))?>", lambda m: pieces[int(m[1]) - 1].replace("…", m[2] or ""), new
    )
    assert old in text
    return text.replace(old, new)


@pytest.fixture(scope="module")
def scratch(tmp_path_factory):
    folder = tmp_path_factory.mktemp("mended")
    shutil.copytree(MISTAKES / "sound", folder / "sound")
    return folder


@pytest.mark.parametrize(
    "file", list(filter(has_replacement, sorted(MISTAKES.glob("*.yaml")))), ids=lambda f: f.stem
)
def test_following_a_hint_mends_the_file(file, scratch):
    (found,) = rulewright.check(file).diagnostics
    text = MEND.sub(b"", file.read_bytes()).decode()
    ways = [as_the_file_says(text, found, *way) for way in MEND.findall(file.read_bytes())]
    for mended in ways or [at_the_underline(text, found)]:
        (scratch / file.name).write_text(mended, "utf-8")
        left = rulewright.check(scratch / file.name).diagnostics
        assert not left, "\n".join([mended, *map(str, left)])


@pytest.mark.parametrize(
    ("written", "faces", "meant"),
    [
        ("!>4", [5, 1, 2], [8, True, 1]),
        ("!5", [5, 1, 2], [8, False, 1]),
        ("!<=1", [1, 3, 2], [6, False, 1]),
    ],
)
def test_each_offer_for_doubtful_exploding_dice_keeps_the_writers_numbers(written, faces, meant):
    game = rulewright.loads("name: a").start()
    game.join("Ann")
    with pytest.raises(rulewright.RulewrightError) as caught:
        game.roll(f"2d6{written}")
    offers = re.findall("`([^`]*)`", caught.value.diagnostics[0].hint)
    # Only the first explodes on these faces. The others explode on a 6.
    rolls = zip(offers, [faces, faces[:2], faces[:2]], strict=True)
    assert [
        game.roll(f"2d6{offer}", dice=dice)[-1].details["value"] for offer, dice in rolls
    ] == meant
