"""Every form for something new, as data: what it asks, and where the answers go in the file."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from rulewright.api.text import name_key
from rulewright.edits import operations
from rulewright.edits.paths import Path, each_level, words
from rulewright.edits.places import Definition
from rulewright.web.workbench.house import labels
from rulewright.web.workbench.house import questions as q
from rulewright.web.workbench.house.draft import Draft
from rulewright.web.workbench.house.questions import Answers, Options, Question, fixed
from rulewright.web.workbench.house.values import Fields, unfilled
from rulewright.web.workbench.spelling import spoken

Write = Callable[[Draft, Answers], tuple[str, str]]
"""Gives the new text, and what has been done in words."""


@dataclass(frozen=True)
class Blueprint:
    noun: str
    about: str
    questions: Sequence[Question]
    write: Write
    owners: tuple[str, Callable[[Fields], Options]] | None = None
    """For a part of something: what that is called, and each that there is, with its questions."""


# Where the answers go.


def _body(answers: Answers) -> Answers:
    """As the file has it."""
    body = {key: answers[key] for key in answers if key not in ("changes", "were", "path")}
    for (mode, target), amount in answers.get("changes", {}).items():
        body.setdefault(mode, {})[target] = amount
    return body


def _define(section: str, draft: Draft, answers: Answers) -> tuple[str, str]:
    body = _body(answers)
    name, starter = body.pop("name"), body.pop("starter", None)
    text = operations.define(draft.text, section, {name: body})
    done = f"Added the {section.removesuffix('s')} {spoken(name)}"
    if starter:
        shared = {"shared": "yes"} if "shared" in body else {}
        action = {**shared, "do": f"{name_key(name)} = yes"}
        text = operations.define(text, "actions", {starter: action})
        done += f", and the action {spoken(starter)}"
    return text, done


def _add(draft: Draft, answers: Answers) -> tuple[str, str]:
    body = _body(answers)
    path = answers["path"] if len(answers["path"]) > 2 else (*answers["path"], body.pop("name"))
    return operations.add(draft.text, path, body), f"Added {labels.title(path)}"


def _define_table(draft: Draft, answers: Answers) -> tuple[str, str]:
    if "column" in answers:
        column = {key: answers.pop(key) for key in ("type", "default") if key in answers}
        rows = answers.pop("rows")
        answers |= {"columns": {answers.pop("column"): column}, "rows": rows}
    return _define("tables", draft, answers)


def _alter_changes(draft: Draft, answers: Answers) -> tuple[str, str]:
    text, path, were, now = draft.text, answers["path"], answers["were"], answers["changes"]
    for key, amount in now.items():
        if key not in were:
            text = operations.withdraw(text, (*path, *key))  # which the file may have removed
        if were.get(key) != amount:
            text = operations.change(text, (*path, *key), amount)
    if "round" in answers:
        text = operations.change(text, (*path, "round"), answers["round"])
    for key in (key for key in were if key not in now):
        # What only this file has given is gone once that is taken back.
        text = operations.take_back(text, (*path, *key))
        owner = replace(draft, text=text).survey().contents.named(path[0])
        if owner and any(words(place.path[-2:]) == words(key) for place in owner.changes(path)):
            text = operations.remove(text, (*path, *key))
    return text, f"Changed the penalties and bonuses of {labels.title(path)}"


# What they ask.


def _tables(fields: Fields) -> Options:
    tables = fields.among(lambda one: one.kind == "table" and "columns" in one.data["written"])
    return {
        fields.survey.spelling.label(table.name): [fixed(path=(table.name, "columns"))]
        for table in tables
    }


def _numbers(track: Definition) -> list[list[str]]:
    """Those of each level as it is written, which may stand for several."""
    paths = (words((track.name, "levels", key)) for key in track.data["written"]["levels"])
    return [[level[2] for level in each_level(path)] for path in paths]


def _tracks(fields: Fields) -> Options:
    def next_level(track: Definition) -> list[Question]:
        top = sum(map(len, _numbers(track)))
        said = f"This will be level {top + 1}. Rules that name level {top} still mean that one."
        return [fixed(path=(track.name, "levels", str(top + 1))), q.note(said)]

    tracks = fields.among(lambda one: one.kind == "track")
    return {fields.survey.spelling.label(track.name): next_level(track) for track in tracks}


def _levels_and_effects(fields: Fields) -> Options:
    found = {}
    for owner in fields.among(lambda one: one.kind in ("track", "effect")):
        bodies: dict[Path, Any] = {owner.path: owner.data["written"]}
        if owner.kind == "track":
            written, bodies = owner.data["written"]["levels"], {}
            for key, numbers in zip(written, _numbers(owner), strict=True):
                bodies |= {(owner.name, "levels", one): written[key] for one in (key, *numbers)}
        for path, body in bodies.items():
            name = labels.title(path, fields.survey.spelling)
            changes = q.changes(f"{name}: change", owner.changes(path), body.get("round", ""))
            found[name] = [fixed(path=path), changes]
    return found


def _types(key: str, label: str, fields: Fields) -> Options:
    """`key` takes the value that it has at first."""

    def typed(name: str, first: str = "", **kind: Any) -> list[Question]:
        return [fixed(type=name), q.literal(key, label, {"kind": name, **kind}, first)]

    def row_of(table: Definition) -> list[Question]:
        rows = [row["name"] for row in table.data["rows"]]
        return typed(table.name, kind="row", table=table.name, options=rows)

    named = fields.among(lambda one: one.kind == "table" and not one.data["keys"])
    return {
        "Yes or no": typed("flag", "no"),
        "A whole number": typed("integer", "0"),
        "Any number": typed("number", "0"),
        "An amount with a unit": [
            q.words("type", "Unit", "lb", needed=True),
            q.literal(key, label, {"kind": "amount"}, "0"),
        ],
        "One of a few words": [
            q.lines("The words, the usual one first", lambda some: {"type": some, key: some[0]})
        ],
        "Any words": typed("text"),
        **{
            f"One of the {fields.survey.spelling.words(table.name)}": row_of(table)
            for table in named
        },
    }


def _type(key: str, label: str) -> Question:
    return q.one_of("What it holds", partial(_types, key, label), "Yes or no")


_TEXT = q.words("text", "Description (optional)")
_SHARED = q.tick("shared", "One for the whole party, and not one for each character")
_STARTER = q.new_name(
    "starter", "An action that starts it (optional)", "Drink a potion", needed=False
)
_HOLDS: Options = {
    "While it is switched on": [
        fixed(lasts="until removed"),
        q.note("Each card in Play gets a switch for it."),
    ],
    "For a time, once it is started": [q.time("lasts", "How long", "1 h"), _STARTER],
    "While a condition holds": [q.condition("when", "Condition", needed=True)],
    "Always": [],
}
_HAPPENS: Options = {
    "Again and again": [q.time("every", "How often", "30 min")],
    "Once, after a time": [q.time("after", "After how long", "1 h")],
    "As soon as a condition holds": [q.condition("when", "Condition", needed=True)],
    "Each day": [q.time("at", "Time of day", "6:00")],
}
_LISTS: Options = {
    "Results to roll": [
        q.lines("Results", lambda some: {"type": "text", "rows": [*map(unfilled, some)]})
    ],
    "Things, each with a value": [
        q.lines("Things", lambda some: {"rows": {name: {} for name in some}}),
        q.words("column", "Name of the first column", "Price", needed=True),
        _type("default", "Usual value"),
    ],
}

BLUEPRINTS = {
    blueprint.noun: blueprint
    for blueprint in (
        Blueprint(
            "effect",
            "Alters other values for a while, as being wet or a potion does.",
            [
                q.new_name("name", "Name", "Wet"),
                q.one_of("When it holds", _HOLDS),
                q.changes(),
                _TEXT,
                _SHARED,
            ],
            partial(_define, "effects"),
        ),
        Blueprint(
            "input",
            "Something that you tell the rules, such as whether there is a fire.",
            [
                q.new_name("name", "Name", "By a fire"),
                _type("default", "Usual value"),
                _TEXT,
                _SHARED,
            ],
            partial(_define, "inputs"),
        ),
        Blueprint(
            "state",
            "Something that the rules keep count of, such as the potions left.",
            [q.new_name("name", "Name", "Potions"), _type("start", "Starts at"), _TEXT, _SHARED],
            partial(_define, "state"),
        ),
        Blueprint(
            "trigger",
            "Something that happens by itself as time passes.",
            [
                q.new_name("name", "Name", "Dry off"),
                q.one_of("When it happens", _HAPPENS),
                q.condition("while", "Only while"),
                q.steps("Steps"),
                _TEXT,
                _SHARED,
            ],
            partial(_define, "triggers"),
        ),
        Blueprint(
            "action",
            "Something that a character chooses to do, with a button on their card.",
            [
                q.new_name("name", "Name", "Light a fire"),
                q.condition("requires", "Allowed only if"),
                q.steps("Steps"),
                _TEXT,
                _SHARED,
            ],
            partial(_define, "actions"),
        ),
        Blueprint(
            "level",
            "One more at the top of a track.",
            [
                q.words("name", "Name", needed=True),
                q.changes(),
                q.steps("On reaching it", needed=False),
                _TEXT,
            ],
            _add,
            ("Track", _tracks),
        ),
        Blueprint(
            "level's effect",
            "Another penalty or bonus for a level, or for an effect.",
            [],
            _alter_changes,
            ("Level or effect", _levels_and_effects),
        ),
        Blueprint(
            "column",
            "One more value for each row of a table.",
            [q.words("name", "Name", "Price", needed=True), _type("default", "Usual value"), _TEXT],
            _add,
            ("Table", _tables),
        ),
        Blueprint(
            "table",
            "Results to roll, or a list of things.",
            [q.new_name("name", "Name", "Encounters"), q.one_of("What it lists", _LISTS), _TEXT],
            _define_table,
        ),
    )
}
