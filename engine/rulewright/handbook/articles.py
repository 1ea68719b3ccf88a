"""An article of the handbook for each definition."""

from collections import defaultdict
from dataclasses import replace
from typing import Any, assert_never, get_args

from rulewright.base.names import name_key
from rulewright.checking.checker import Checked
from rulewright.handbook import effects, page, tables, triggers, values
from rulewright.handbook.clauses import figures_grid
from rulewright.handbook.flags import flag_words, is_own, opens_with_a_verb
from rulewright.handbook.formulas import Found, Wording
from rulewright.handbook.page import Article, Contents, Grid, passages
from rulewright.handbook.rulings import add_ruling, tell_players
from rulewright.handbook.words import capital, joined, linked, spaced, term, words
from rulewright.loading.yaml.nodes import Mapping, long_form
from rulewright.model.definitions import Action, Column, Level, Named, Slot, Table, Trigger
from rulewright.model.expressions import Mode
from rulewright.model.model import Model
from rulewright.model.prose import BESIDE_CHANGES
from rulewright.model.steps import Alter, every_step
from rulewright.model.types import FLAG, RowOf, innermost
from rulewright.syntax import tree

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
        found[f"units.{key}"] = _article(wording, f"units.{key}", name, body, "units", contents)
    behind = _behind_the_scenes(checked, wording)
    order: dict[Named, int] = {trigger: number for number, trigger in enumerate(model.triggers, 1)}
    levels = levels_by_track(model)
    order = {trigger: at + len(order) * (not trigger.shared) for trigger, at in order.items()}
    notes = tables.table_notes(model.nodes)
    hosts: dict[Named, dict[Named, None]] = defaultdict(dict)
    for named in sorted(bodies, key=lambda named: order.get(named, 0)):
        key, body = name_key(named.name), bodies[named]
        own = replace(wording, found=Found(has_room=named.kind not in ("track", "check")))
        chapter, contents, grid = parts(own, named, body, levels[named], notes[named])
        for routine in own.found.routines:
            hosts[routine][named] = None
        if figures := own.found.figures:
            grid = figures_grid(wording, figures)
        if named.shared and chapter in _SHARED:
            contents = {"shared": [page.sentence("shared: ", _SHARED[chapter])], **contents}
        if named in behind:
            chapter = "figures" if named in wording.simplifier.fixed else "working"
        found[key] = _article(wording, key, named.name, body, chapter, contents, grid)
        found[key].is_hidden = chapter == "working" or (named.hidden and chapter == "figures")
        for row in named.rows if isinstance(named, Table) else ():
            add_ruling(wording, found[key], f"the row {spaced(row.name)}", row.notes)
    for flag, needing in _dependents(wording, behind).items():
        lost = (flag_words(linked(one), False, yours=is_own(one)) for one in needing)
        found[name_key(flag.name)].see.append(
            page.sentence("without it, ", joined(lost, last=" and "))
        )
    cited = {link for article in found.values() for link in article.links}
    for routine, some in hosts.items():
        within = joined(map(linked, some), last=" and ")
        found[name_key(routine.name)].see.append(page.sentence("its steps are part of ", within))
        if name_key(routine.name) in cited:
            some[routine] = None
    for target, by_column in _causes(checked, wording).items():
        for column, causes in by_column.items():
            shown = dict.fromkeys(one for cause in causes for one in hosts.get(cause, [cause]))
            by = joined((linked(cause)._replace(style="cause") for cause in shown), last=" and ")
            lead = "begun or ended by " if target.kind == "effect" else "altered by "
            whose = words("an item’s ", term(column.name), " is ") if column else []
            found[name_key(target.name)].see.append(page.sentence(whose, lead, by))
    tell_players(wording, found)
    if halts := triggers.halts(wording, checked.book):
        found[".halts"] = Article(".halts", "Stopping and pausing", "triggers", passages(**halts))
    for article in found.values():
        article.terms = _terms(article, found)
        for formula in article.terms:
            named, said = model.names[formula.key], page.fragments(formula.gist)
            wording.count(named, named.span, sum(len(part.text) for part in said))
    return found


def levels_by_track(model: Model) -> dict[Named, list[Level]]:
    levels: dict[Named, list[Level]] = defaultdict(list)
    for level in model.levels:
        levels[level.track].append(level)
    return levels


def read_by_name(checked: Checked) -> set[Named]:
    names = checked.symbols.names.items()
    return {one for name, one in names if isinstance(name, tree.Name) and isinstance(one, Named)}


def _behind_the_scenes(checked: Checked, wording: Wording) -> set[Named]:
    """What is hidden, and the rules that are filled in where others use them and are not shown."""
    simplifier, read = wording.simplifier, read_by_name(checked)
    shown = {name_key(label) for label, _ in checked.model.show}
    found = {one for one in checked.symbols.bodies if one.hidden and one.kind != "action"}
    for rule in checked.symbols.bodies:
        if rule in read and name_key(rule.name) not in shown:
            found.update([rule] * (rule in simplifier.fixed or simplifier.is_filled_in(rule)))
    return found


def _dependents(wording: Wording, behind: set[Named]) -> dict[Named, list[Named]]:
    """For a yes or no, the abilities such as `can heal` that are just other names for it."""
    found: dict[Named, list[Named]] = defaultdict(list)
    for rule, body in wording.simplifier.bodies.items():
        flag, name = wording.trees.referent(body), linked(rule)
        is_clause = opens_with_a_verb(name.text)
        is_alias = isinstance(body, tree.Name) and wording.trees.kind(body) == FLAG
        if is_alias and is_clause and rule not in behind and flag in wording.symbols.bodies:
            found[flag].append(rule)
    return found


def _terms(article: Article, found: dict[str, Article]) -> list[Article]:
    """Whatever names a working value repeats it, since its own entry is among the GM's pages."""
    if article.chapter in ("working", "figures"):
        return []
    is_event = article.chapter in ("triggers", "actions", "routines")
    terms: dict[str, Article] = {}
    readers = [article]
    for reader in readers:  # it grows, by each working value that is named
        for one in (found[key] for key in reader.links if key not in terms):
            is_plain = one.chapter == "formulas" and not one.passages["given"].lines
            if one.chapter == "working" or (is_plain and is_event and reader is article):
                terms[one.key] = one
                readers += [one] * (one.chapter == "working")
    return [*terms.values()]


def parts(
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
            return "formulas", values.rule_contents(wording, own, body), None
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
    wording: Wording,
    key: str,
    name: str,
    body: Mapping,
    chapter: str,
    contents: Contents,
    grid: Grid | None = None,
) -> Article:
    text = wording.note(body, BESIDE_CHANGES if chapter == "effects" else "text")
    said = passages(text=text, **contents)
    article = Article(key, capital(spaced(name)), chapter, said, grid)
    add_ruling(wording, article, "", body)
    nouns = {"given": "", "columns": "the column ", "levels": "level ", "outcomes": ""}
    for section, noun in nouns.items():
        for label, part in body.within(section):
            add_ruling(wording, article, noun + spaced(label.text), long_form(part, ""))
    return article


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
