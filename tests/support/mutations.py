"""Damages the bundled files at random.

For a long search: `python -m tests.support.mutations 0 5000`.
"""

import random
import re
import sys
import traceback
from contextlib import suppress
from importlib.resources import files
from pathlib import Path

import rulewright
from rulewright import Limits, RulesText, RulewrightError
from tests.support.paths import LANGUAGE

LIMITS = Limits(work=100_000, odds_states=300)
FILES = [
    *sorted(Path(str(files("rulewright.rulesets") / "foe")).parent.glob("*/*.yaml")),
    *sorted(LANGUAGE.glob("*.yaml")),
]
TOKEN = re.compile(r"\w+|[^\w\s]")
VALUE = re.compile(r"(?<=: )[^\n#]+")
ODD = [
    *"""0 -1 1/0 0.5 1e9 99999999999999999999 d0 0d6 d6! d1! 2d6kh9 d6rr<7 °C Δ°C % h lb mph
    yes no previous otherwise roll like if then else for in not base count [] {} '' ~ null
    party me others nobody character shared at now today time_of_day until GM 6:00 24:00 0:61
    me.name nobody.name others.name me.me
    to first pick faces faces(d6) pick([]) [1] [0] × x 9999× d66 d666 d6e>=1 ^0.5 ^(1/1001)
    00 ≤ ≥ 1,6 is from state weights reset left {is:}
    : , - + * / ^ ( ) [ ] { } " ' # & ! | > ? . = += << *a &a --- 1-3 96-00""".split(),  # noqa: SIM905
    *("\t", "\n", "\r", "\x00", "\x1b", "\u00a0", "\u2028", "\ufeff", "٣", "²", "ß", "İ"),
]


def _swap(pattern):
    def swap(text, rng):
        found = list(pattern.finditer(text))
        old = rng.choice(found)
        new = rng.choice(ODD) if rng.random() < 0.4 else rng.choice(found)[0]
        new = rng.choice([new, new, new, "", f"{old[0]} {new}", f"[{old[0]}]"])
        return text[: old.start()] + new + text[old.end() :]

    return swap


def _move_lines(text, rng):
    lines = text.split("\n")
    at = rng.randrange(len(lines))
    cut = slice(at, at + rng.choice([1, 1, 1, 2, 5]))
    some = lines[cut]
    lines[cut] = rng.choice(
        [
            [],
            some * 2,
            [f"  {line}" for line in some],
            [line[2:] for line in some],
            [*some, rng.choice(lines)],
        ]
    )
    return "\n".join(lines)


def mutant(seed):
    rng = random.Random(seed)
    text = re.sub(r"(?m)^ *#.*\n", "", rng.choice(FILES).read_text("utf-8"))
    # Most examples are dropped, so that the damage falls on the rules as often as on them.
    rules, heading, examples = text.partition("\nexamples:\n")
    examples = re.split(r"(?m)^(?=  [^ \n])", examples)[1:]
    text = rules + heading + "".join(rng.sample(examples, min(3, len(examples))))
    for _ in range(rng.choice([1, 1, 1, 2, 4])):
        text = rng.choice([_swap(TOKEN), _swap(TOKEN), _swap(VALUE), _move_lines])(text, rng)
    return text


def use(text):
    """Everything that is done with a stranger's file. Gives the error that refused it, if any."""
    upload = RulesText(text, "upload.yaml")
    rulewright.check(upload, limits=LIMITS).to_json()
    try:
        scenario = rulewright.load_scenario(upload, limits=LIMITS)
    except RulewrightError as error:
        return error
    rules = scenario.rules
    described = rules.describe()
    rulewright.run_examples(upload, coverage=True, limits=LIMITS).to_json()
    for shown in described["show"]:
        with suppress(RulewrightError):
            rules.explain(shown).text()
        with suppress(RulewrightError):
            rules.roll(shown, seed=1).to_json()
    with suppress(RulewrightError):
        scenario.odds(*described["show"][:1]).to_json()
    with suppress(RulewrightError):
        game = scenario.run(seed=1)
        game.advance("3 h")
        game.to_json()
        rulewright.resumes(game.dumps(), rules).undo()
    with suppress(RulewrightError):
        _play_as_a_party(rules, described["show"][:1])
    return None


def _play_as_a_party(rules, shown):
    game = rules.start(seed=1, starts="5:30")
    for name in ("Ada", "Bo"):
        game.join(name)
    for formula in shown:
        with suppress(RulewrightError):
            alike = f"count(one for one in others if one.{formula} == {formula})"
            game["Bo"].explain(alike).text()
            game.odds(alike, "Bo", "until 6:00").to_json()
    game.advance("until 6:00")
    game.leave("Ada")
    rulewright.resumes(game.dumps(), rules).to_json()


if __name__ == "__main__":
    for seed in range(int(sys.argv[1]), int(sys.argv[2])):
        try:
            str(use(mutant(seed)))
        except Exception:
            print(f"Seed {seed}:", traceback.format_exc(limit=-3), flush=True)
