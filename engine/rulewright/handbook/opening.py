"""The opening pages, for the table: the rules in play, in as few words as will fit two pages."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple, get_args

from rulewright.base.names import name_key
from rulewright.checking.checker import Checked
from rulewright.handbook.amounts import is_figure
from rulewright.handbook.articles import levels_by_track, parts, read_by_name
from rulewright.handbook.fitting import Entry, Pages
from rulewright.handbook.formulas import Found, Wording
from rulewright.handbook.page import (
    Article,
    Contents,
    Grid,
    Line,
    continued,
    fragments,
    has_figures,
    links,
    sentence,
)
from rulewright.handbook.paragraphs import packed, paragraph
from rulewright.handbook.words import joined, plain, words
from rulewright.model.definitions import Named, Rule, Slot, Table, Trigger
from rulewright.model.dependencies import slots_read
from rulewright.model.expressions import Mode
from rulewright.model.steps import every_step

TITLES = {
    "rolls": "What to roll, and when",
    "tracks": "The tracks",
    "cures": "How to recover",
    "events": "As time passes",
    "effects": "What affects you",
    "actions": "What you can do",
    "values": "Working it out",
    "tables": "Tables",
}
_LEADS = {
    "tracks": "Each level applies along with all lower ones. A jump takes every level on the way."
}
_ROOM = 12100
"""The characters that two printed pages hold."""


class Section(NamedTuple):
    title: str
    lead: str
    entries: list[Entry]
    others: list[Article]
    """Those for which there is only room to name them."""


def opening(
    checked: Checked, wording: Wording, articles: dict[str, Article], own: set[str], taken: int
) -> list[Section]:
    """`own` are the files of the game itself. `taken` is the length of what stands above."""
    entries = _entries(checked, replace(wording, is_brief=True), articles)
    for key, entry in entries.items():
        entry.is_own = checked.model.names[key].span.file in own
    read = {name_key(named.name) for named in read_by_name(checked)}
    shown = {name_key(label) for label, _ in checked.model.show}
    told = {link for article in articles.values() for link in links(article.see)}
    values = {key for key in entries if articles[key].chapter == "formulas"}
    for key in values & told:
        del entries[key]
    # What no rule uses is what the rules are for.
    results = [
        entries[key] for key in entries if key in values and (key in shown or key not in read)
    ]
    for entry in results:
        text = entry.article.passages["text"].lines
        entry.short = [line for line in entry.lines if not line.is_note]
        entry.lines = [*text, *entry.short]
    names = checked.model.names.items()
    tables = {
        one: articles[key] for key, one in names if isinstance(one, Table) and key in articles
    }
    chosen = Pages(entries, tables, _ROOM - taken).filled(results)
    found = []
    for key, title in TITLES.items():
        some = [chosen[one] for one in articles if one in chosen and chosen[one].section == key]
        if key == "values":
            some.sort(key=lambda entry: entry.article.title.casefold())
        some.sort(key=lambda one: (one.article.chapter in ("checks", "routines"), not one.is_own))
        others = [entry.article for entry in some if not entry.is_told]
        if some:
            told_of = [entry for entry in some if entry.is_told]
            found.append(Section(title, _LEADS.get(key, ""), told_of, others))
    return found


def _entries(checked: Checked, wording: Wording, articles: dict[str, Article]) -> dict[str, Entry]:
    entries, done, levels = {}, {}, levels_by_track(checked.model)
    # What calls for a roll comes first on the page, and so gets each list of figures.
    for key, article in sorted(articles.items(), key=lambda one: one[1].chapter != "triggers"):
        named = checked.model.names.get(key)
        if named is None or article.chapter in ("inputs", "tables", "figures"):
            continue
        body, text = checked.symbols.bodies[named], article.passages["text"].lines
        own = replace(wording, found=Found(named), announces=not text or named.kind == "track")
        chapter, contents, grid = parts(own, named, body, levels[named], {})
        done[key] = own.found
        entry = _entry(article, chapter, contents, grid)
        if entry and not _is_bookkeeping(wording, named):
            entry.can_wait &= not own.found.figures
            entry.columns = own.found.columns if not article.example else set()
            if _names_a_working_value(entry.lines[:1], articles) and chapter == "triggers" and text:
                entry.lines, entry.short, entry.can_wait = text, text, True
            entries[key] = entry
    for key, entry in entries.items():
        if entry.article.chapter in ("triggers", "actions"):
            found = [done[one] for one in _with_routines(key, articles)]
            if any(one.lowers for one in found) and not any(one.raises for one in found):
                entry.section = "cures"
            elif any(one.rolls for one in found) and entry.section == "events":
                entry.section = "rolls"
                entry.can_wait = any(levels.values()) and not any(one.raises for one in found)
    return entries


def _is_bookkeeping(wording: Wording, named: Named) -> bool:
    """A mark that alters nothing, what only wipes such a mark, or a figure that only effects move.

    The rules that set and read these say all that there is to say.
    """
    body = wording.symbols.bodies.get(named)
    if isinstance(named, Trigger) and body and "when" in body:
        written = [slot for step in every_step(named.steps) for slot in step.parts().writes]
        marks = [slot for slot in written if isinstance(slot, Slot) and not slot.is_hidden]
        ended = all(one.kind == "effect" and _is_bookkeeping(wording, one) for one in marks)
        read = slots_read(named.formulas())
        return bool(marks) and ended and all(one.slots & read for one in marks)
    if isinstance(named, Slot) and named.kind == "effect" and body:
        return not any(mode in body for mode in get_args(Mode))
    if isinstance(named, Rule) and named.kind == "rule" and named.final and body:
        return is_figure(value := wording.place(body["is"]).words) and plain(value).split()[0] in (
            "0",
            "no",
            "yes",
        )
    return False


def _names_a_working_value(lines: list[Line], articles: dict[str, Article]) -> bool:
    leads = fragments(Line(line.words) for line in lines)
    return any(part.link and articles[part.link].chapter == "working" for part in leads)


def _with_routines(key: str, articles: dict[str, Article]) -> Iterator[str]:
    yield key
    yield from (
        one for one in articles[key].links if articles[one].chapter in ("routines", "actions")
    )


def _levels(grid: Grid) -> Iterator[tuple[str, list[Line]]]:
    """Levels that are alike share a row."""

    def cells(number: str) -> list[list[Line]]:
        return [cell.lines for key, cell in grid.rows[number].cells.items() if key != "total"]

    for (*name, does), (first, *rest) in groupby(grid.rows, cells):
        numbers = f"{first}–{rest[-1]}" if rest else first
        label = " ".join([numbers, *(plain(line.words) for lines in name for line in lines)])
        if rest and does and not does[0].is_note:
            does = [sentence("each level", below=does)]
        yield label, packed(does)


def _goes_through_a_list(lines: list[Line]) -> bool:
    """Such a rule is better described than spelt out."""
    return any(part.text.endswith(("For each ", "taken for each ")) for part in fragments(lines))


def _formula(article: Article, contents: Contents) -> Entry:
    rule = packed([*contents["is"], *contents["bounds"], *contents["halves"]])
    text = article.passages["text"].lines
    if given := contents["given"]:
        names = (continued(line)[0] for line in given[0].below)
        rule = packed([sentence("for the ", joined(names, last=" and "), below=rule)])
        if text and _goes_through_a_list(rule):
            rule = text
    # The name of a yes or no says much, unless a figure decides it.
    is_named = plain(rule[0].words).startswith("Holds ") and not has_figures(rule)
    # Whatever alters it says so in its own entry.
    see = [line for line in article.see if all(part.style != "cause" for part in line.words)]
    return Entry(article, "values", [*rule, *see, *article.example], can_wait=is_named)


def _entry(article: Article, chapter: str, contents: Contents, grid: Grid | None) -> Entry | None:
    text = article.passages["text"].lines
    lines = [line for some in contents.values() for line in some]
    match chapter:
        case "triggers" if "steps" in contents:
            (timing,) = contents["timing"]
            rule = packed([timing._replace(below=(*contents["steps"],))])
            short = [timing, *text] if text else []
            return Entry(article, "events", [*rule, *contents["clock"]], short)
        case "actions":
            rule = packed([*contents["requires"], *contents["does"]] if text else lines)
            is_described = text and _goes_through_a_list(rule)
            return Entry(article, "actions", text if is_described else [*text, *rule], text)
        case "routines":
            return Entry(article, "events", packed(lines))
        case "effects":
            if any(line.below for line in lines):
                return Entry(article, "effects", [*packed(lines), *article.see])
            return Entry(article, "effects", [*packed(lines), *text], text)
        case "tracks" if grid:
            return Entry(article, "tracks", contents["when"], [], [*_levels(grid)])
        case "checks" if grid:
            outcomes = [
                Line(
                    words(
                        row.label,
                        ": ",
                        paragraph([one for one in row.cells["when"].lines if not one.is_note]),
                    )
                )
                for row in grid.rows.values()
            ]
            is_plain = len(outcomes) == 2
            lead = Line(words("Take the first that fits:"), (*outcomes,))
            return Entry(article, "rolls", text if is_plain and text else [lead], text)
        case "formulas":
            return _formula(article, contents)
        case "state" if contents["rate"] or article.chapter == "working":
            return Entry(article, "values", [*contents["rate"], *article.example] or text)
    return None
