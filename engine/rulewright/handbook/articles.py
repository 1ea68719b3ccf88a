"""An article of the handbook for each definition."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any, assert_never, get_args

from rulewright.base.names import name_key
from rulewright.checking.checker import Checked
from rulewright.handbook import effects, page, tables, triggers, values
from rulewright.handbook.formulas import Wording
from rulewright.handbook.page import Article, Contents, Grid, Passage, note, passages
from rulewright.handbook.words import (
    Fragment,
    capital,
    joined,
    linked,
    one_line,
    spaced,
    term,
    words,
)
from rulewright.loading.yaml.nodes import Mapping, long_form
from rulewright.model.definitions import Action, Column, Level, Named, Slot, Table, Trigger
from rulewright.model.expressions import Mode
from rulewright.model.steps import Alter, every_step
from rulewright.model.types import RowOf, innermost

_Causes = dict[Column | None, dict[Named, None]]
"""By the column of an item's state, and under None for the value itself."""

_SHARED = {
    **dict.fromkeys(("inputs", "state", "tracks"), "there is one for the whole party"),
    "effects": "it is active for everybody or for nobody",
    **dict.fromkeys(("triggers", "actions", "routines"), "this is for the party as a whole"),
}


def articles(checked: Checked, wording: Wording) -> dict[str, Article]:
    """In the order of the files, but with the triggers last, in the order in which they happen."""
    model, bodies, found = checked.model, checked.symbols.bodies, {}
    for key, unit in checked.book.units.items():
        name, body = unit.name.text, long_form(unit.body, "is")
        contents = values.unit_contents(wording, name, body)
        found[f"units.{key}"] = _article(f"units.{key}", name, body, "units", contents)
    order: dict[Named, int] = {trigger: number for number, trigger in enumerate(model.triggers, 1)}
    levels: dict[Named, list[Level]] = defaultdict(list)
    for level in model.levels:
        levels[level.track].append(level)
    order = {trigger: at + len(order) * (not trigger.shared) for trigger, at in order.items()}
    notes = tables.table_notes(model.nodes)
    for named in sorted(bodies, key=lambda named: order.get(named, 0)):
        key, body = name_key(named.name), bodies[named]
        chapter, contents, grid = _parts(wording, named, body, levels[named], notes[named])
        if named.shared and chapter in _SHARED:
            contents = {"shared": [page.sentence("shared: ", _SHARED[chapter])], **contents}
        found[key] = _article(key, named.name, body, chapter, contents, grid)
        for row in named.rows if isinstance(named, Table) else ():
            if row.ruling:
                found[key].rulings[f"the row {spaced(row.name)}"] = Passage(note(row.ruling))
    for target, by_column in _causes(checked, wording).items():
        for column, causes in by_column.items():
            by = joined((linked(cause)._replace(style="cause") for cause in causes), last=" and ")
            lead = "begun or ended by " if target.kind == "effect" else "altered by "
            whose = words("an item’s ", term(column.name), " is ") if column else []
            found[name_key(target.name)].see.append(page.sentence(whose, lead, by))
    if halts := triggers.halts(wording, checked.book):
        found[".halts"] = Article(".halts", "Stopping and pausing", "triggers", passages(**halts))
    for article in found.values():
        if article.chapter in ("triggers", "actions", "routines"):
            links = dict.fromkeys(fragment.link for fragment in _fragments(article))
            used = (found[key] for key in links if key)
            article.terms = [*filter(_is_term, used)]
            for formula in article.terms:
                named = model.names[formula.key]
                said = (*_fragments(formula), *page.fragments(formula.see))
                wording.count(named, named.span, sum(len(part.text) for part in said))
    return found


def _parts(
    wording: Wording, named: Named, body: Mapping, levels: list[Level], notes: Contents
) -> tuple[str, Contents, Grid | None]:
    """A definition's chapter, its passages and its grid."""
    own: Any = named  # its kind settles its class
    match kind := named.kind:
        case "input":
            return "inputs", values.slot_contents(wording, own, body), None
        case "state":
            return "state", values.slot_contents(wording, own, body), None
        case "rule":
            chapter = "figures" if named in wording.fixed else "formulas"
            return chapter, values.rule_contents(wording, own, body), None
        case "table":
            grid = tables.table_grid(wording, own, body)
            return "tables", tables.table_contents(wording, own, body, notes), grid
        case "effect":
            return "effects", effects.effect_contents(wording, own, body), None
        case "track":
            grid = effects.track_grid(wording, levels, body)
            return "tracks", effects.track_contents(wording, own, body), grid
        case "check":
            grid = triggers.outcome_grid(wording, own, body)
            return "checks", triggers.check_contents(wording, own, body), grid
        case "trigger":
            return "triggers", triggers.trigger_contents(wording, own, body), None
        case "action":
            chapter = "routines" if own.hidden else "actions"
            return chapter, triggers.action_contents(wording, own, body), None
        case "clock" | "count" | "mark" | "final" | "previous" | "cell" | "roll" | "condition":
            pass
        case "switch" | "level" | "timer" | "climb" | "column" | "outcome" | "broken":
            pass
        case "alarm" | "built-in":
            pass
        case _:
            assert_never(kind)
    raise AssertionError(f"A {kind} is no definition of its own.")


def _article(
    key: str, name: str, body: Mapping, chapter: str, contents: Contents, grid: Grid | None = None
) -> Article:
    rulings = {"": body.text("ruling")}
    nouns = {"given": "", "columns": "the column ", "levels": "level ", "outcomes": ""}
    for section, noun in nouns.items():
        for label, part in body.within(section):
            rulings[noun + spaced(label.text)] = one_line(long_form(part, "").text("ruling"))
    ruled = {part: Passage(note(text)) for part, text in rulings.items() if text}
    said = passages(text=note(body.text("text")), **contents)
    return Article(key, capital(spaced(name)), chapter, said, grid, ruled)


def _fragments(article: Article) -> Iterator[Fragment]:
    return page.fragments(line for passage in article.passages.values() for line in passage.lines)


def _is_term(article: Article) -> bool:
    """A formula that takes no arguments, so that it says something by itself."""
    return article.chapter == "formulas" and not article.passages["given"].lines


def _causes(checked: Checked, wording: Wording) -> dict[Named, _Causes]:
    """For each value and table, the effects, tracks, triggers and actions that can change it."""
    found: dict[Named, _Causes] = defaultdict(lambda: defaultdict(dict))
    climbs = {climb.name: climb for climb in checked.model.triggers if climb.kind == "climb"}
    for named, body in checked.symbols.bodies.items():
        for part in (body, *(long_form(level, "") for _, level in body.within("levels"))):
            for name, _ in (pair for mode in get_args(Mode) for pair in part.within(mode)):
                found[effects.target_of(wording, name)][None][named] = None
        actor = climbs.get(named.name, named)
        for step in every_step(actor.steps if isinstance(actor, Trigger | Action) else ()):
            for slot in step.parts().writes:
                if isinstance(slot, Slot) and not slot.is_hidden:
                    found[slot][None][named] = None
            if isinstance(step, Alter):
                holders = (slot for slot in checked.model.holders if slot.slots & step.holders)
                held = (slot for slot in holders if innermost(slot.type) == RowOf(step.table))
                for target in (step.table, *held):
                    found[target][step.column][named] = None
    return found
