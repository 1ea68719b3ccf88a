"""The rolls and links that Foundry, Obsidian and `export` put into a text."""

import json
import re
from contextlib import suppress

from rulewright.sheets.grid import Formula, Link, Part
from rulewright.sheets.keys import DICE_IN_WORDS, as_dice

MARK = re.compile(
    r"""\[\[as\ typed:\ (?P<typed>"(?:[^"\\\[]|\\.)*+")\]\]
      | \[\[=\ (?P<formula>(?:[^\[\]]|\[[^\[\]]*+\])++)\]\]
      | `dice[-+]?(?:mod)?:(?P<roller>[^`]{1,300})`
      | (?P<image>!)?\[\[(?P<inner>(?:[^\[\]]|\[[^\[\]]{0,60}\]){1,300}+)\]\]
        (?:\{(?P<caption>[^{}]{0,300})\})?
      | (?:@|&amp;|&)(?P<kind>[A-Z][A-Za-z]{1,20})\[(?P<target>[^\[\]]{1,300})\]
        (?:\{(?P<label>[^{}]{0,300})\})?
      | (?<!!)\[(?P<shown>[^\[\]*_`<]{1,300})\]
        \((?P<file>[^()<>\s]{1,99}\ [^()<>"]{0,300}\.md[^()]{0,99})\)
    """,
    re.VERBOSE,
)
_ROLL_COMMAND = re.compile(r"/(?:r|roll|gmr|gmroll|br|broll|blindroll|sr|selfroll|pr|publicroll) ")
_ROLLER_LINK = re.compile(r"(?:\[\[([^\[\]]+)\]\]|\[[^\[\]]*\]\(([^()]+)\))(?:\|(.*))?")
_FLAVOUR = re.compile(r"\[([^\[\]]*)\]")
_SETTING = re.compile(r" \w+=\S+")


def read_mark(found: re.Match[str]) -> list[Part]:
    if found["typed"]:
        with suppress(ValueError):
            return [json.loads(found["typed"])]
    elif found["formula"]:
        return [Formula(found["formula"].strip())]
    elif found["roller"]:
        return _roller(found["roller"].strip().replace("\\|", "|"))
    elif found["inner"]:
        return [] if found["image"] else _in_brackets(found["inner"].strip(), found["caption"])
    elif found["kind"]:
        target = _SETTING.sub("", found["target"])
        return [Link(found["label"] or target.rpartition(".")[2], target)]
    else:
        return [Link(found["shown"], found["file"])]
    return [found[0]]


def _roller(text: str) -> list[Part]:
    """Obsidian's Dice Roller: `dice: 1d4|noform` or `dice: [[Note#^block]]|Column`."""
    if link := _ROLLER_LINK.fullmatch(text):
        target = link[1] or link[2]
        return [Link(_label(target), target, link[3] or "")]
    formula = text.partition("|")[0].strip()
    return [Formula(dice) if (dice := as_dice(formula)) else formula]


def _in_brackets(text: str, caption: str | None) -> list[Part]:
    command = _ROLL_COMMAND.match(text)
    formula = text[command.end() if command else 0 :].partition("#")[0].strip()
    if dice := as_dice(_FLAVOUR.sub("", formula)):
        return _captioned(Formula(dice), caption or " ".join(_FLAVOUR.findall(formula)))
    if command:
        return [caption or formula]
    if text.startswith("/"):  # a game system's own, such as `/damage 2d6 fire`
        words = _SETTING.sub("", text).partition(" ")[2]
        return [caption] if caption else with_dice(words)
    target, _, label = text.replace("\\|", "|").partition("|")
    return [Link(label or _label(target), target), *([f"{{{caption}}}"] if caption else [])]


def _captioned(dice: Formula, caption: str) -> list[Part]:
    """A caption repeats the dice or their average, or else says what they count."""
    if found := DICE_IN_WORDS.search(caption) or re.match(r"\d+", caption):
        return [caption[: found.start()], dice, caption[found.end() :]]
    return [dice, f" {caption}"] if caption else [dice]


def _label(target: str) -> str:
    return re.split(r"[#^/]", target.removesuffix(".md"))[-1] or target


def with_dice(text: str) -> list[Part]:
    """A plain "2d6 wolves" as a roll and its words."""
    parts: list[Part] = []
    done = 0
    for found in DICE_IN_WORDS.finditer(text):
        if dice := as_dice(found[0]):
            parts += [text[done : found.start()], Formula(dice)]
            done = found.end()
    return [part for part in (*parts, text[done:]) if part]
