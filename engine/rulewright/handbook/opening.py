"""The opening pages, for the table: the rules in play, in as few words as will fit two pages."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from rulewright.base.names import name_key
from rulewright.checking.checker import Checked
from rulewright.handbook.articles import levels_by_track, parts, read_by_name
from rulewright.handbook.formulas import Found, Wording
from rulewright.handbook.page import Article, Contents, Grid, Line, fragments, links
from rulewright.handbook.paragraphs import packed, paragraph
from rulewright.handbook.words import plain, words

TITLES = {
    "rolls": "What to roll, and when",
    "tracks": "The tracks",
    "cures": "How to recover",
    "events": "As time passes",
    "effects": "What affects you",
    "actions": "What you can do",
    "values": "Working it out",
}
_MAIN = ("rolls", "tracks", "cures")
_REST = ("events", "effects", "actions")
_IN_PLAY = ("triggers", "actions", "tracks", "effects")
_ROOM = 11450
"""The characters that two printed pages hold."""
_NUMBER = 21
"""The characters that a name's number and bold type take up."""
_LINE = 25
"""The characters that a line's ragged end wastes."""
_SHORT = 150
"""An entry of a line or two says much for its room, and so is taken early."""
_LONG, _VERY_LONG = 300, 720
"""An entry that is longer gives way to its description, until there proves to be room."""


@dataclass
class Entry:
    article: Article
    section: str
    lines: list[Line]
    short: list[Line]
    """With the author's description in place of the rule, if there is one."""
    rows: list[tuple[str, list[Line]]] = field(default_factory=list)
    """A track's levels."""
    is_minor: bool = False
    """A value that only effects move, so that its name says nearly all."""

    @property
    def all_lines(self) -> list[Line]:
        return [*self.lines, *(line for _, lines in self.rows for line in lines)]

    @property
    def size(self) -> int:
        return len(self.article.title) + _NUMBER + _size(self.all_lines) + _LINE * len(self.rows)


class Section(NamedTuple):
    title: str
    entries: list[Entry]
    others: list[Article]
    """Those for which there is only room to name them."""


def _size(lines: list[Line]) -> int:
    return sum(len(plain(line.words)) + _LINE + _size([*line.below]) for line in lines)


def opening(
    checked: Checked, wording: Wording, articles: dict[str, Article], taken: int
) -> list[Section]:
    """`taken` is the length of what stands above it on the first page."""
    entries = _entries(checked, replace(wording, is_brief=True), articles)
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
        entry.lines = [*text, *(line for line in entry.lines if not line.is_note)]
    chosen = _Pages(entries, _ROOM - taken).filled(results)
    found = []
    for key, title in TITLES.items():
        own = [entry for entry in chosen if entry.section == key]
        if key == "values":
            own.sort(key=lambda entry: entry.article.title.casefold())
        own.sort(key=lambda entry: entry.article.chapter in ("checks", "routines"))
        others = [entry.article for entry in own if not entry.all_lines]
        if own:
            found.append(Section(title, [entry for entry in own if entry.all_lines], others))
    return found


class _Pages:
    """Takes entries in the order of their use to a player, for as long as there is room."""

    def __init__(self, entries: dict[str, Entry], room: int) -> None:
        self.entries, self.room = entries, room
        self.taken: dict[str, Entry] = {}

    def filled(self, results: list[Entry]) -> list[Entry]:
        in_play = [entry for entry in self.entries.values() if entry.article.chapter in _IN_PLAY]
        for entry in in_play:
            self.put(replace(entry, lines=[], rows=[]), at_any_cost=True)
        main = [entry for entry in in_play if entry.section in _MAIN]
        main.sort(key=lambda entry: entry.section == "tracks")
        rest = [entry for entry in in_play if entry.section not in _MAIN]
        rest.sort(key=lambda entry: _REST.index(entry.section))
        named = self.named_by(self.put_all(main))
        first = [one for one in (*named, *rest) if one.section in _MAIN or one.size <= _SHORT]
        later = self.named_by(self.put_all(first))
        named = later + self.named_by(self.put_all([*filter(self.is_wanted, named)]))
        named += self.named_by(self.put_all([*filter(self.is_wanted, rest)]))
        self.put_with_values([*named, *(entry for entry in results if not entry.is_minor)])
        self.put_with_values(sorted(in_play, key=lambda entry: entry.size))
        named = self.named_by([*self.taken.values()], is_minor=True)
        self.put_all([*named, *(entry for entry in results if self.is_wanted(entry))])
        return [self.taken[key] for key in self.entries if key in self.taken]

    def put(self, entry: Entry, *, at_any_cost: bool = False) -> bool:
        earlier = self.taken.get(entry.article.key)
        cost = entry.size - (earlier.size if earlier else 0)
        if cost > self.room and not at_any_cost:
            return False
        self.room -= cost
        self.taken[entry.article.key] = entry
        return True

    def put_all(self, entries: list[Entry]) -> list[Entry]:
        found = []
        for entry in entries:
            forms = [entry, *[replace(entry, lines=entry.short)] * bool(entry.short)]
            if entry.size > (_VERY_LONG if entry.section in _MAIN else _LONG):
                forms.sort(key=lambda form: form.size)
            if form := next(filter(self.put, forms), None):
                found.append(form)
        return found

    def put_with_values(self, entries: list[Entry]) -> None:
        while entries:
            entries = self.named_by([one for one in entries if self.put(one) and one.all_lines])

    def is_wanted(self, entry: Entry) -> bool:
        earlier = self.taken.get(entry.article.key)
        return not (earlier and earlier.all_lines)

    def named_by(self, entries: list[Entry], *, is_minor: bool = False) -> list[Entry]:
        keys = links(line for entry in entries for line in entry.all_lines)
        found = (self.entries[key] for key in keys if key in self.entries)
        return [entry for entry in found if entry.is_minor == is_minor and self.is_wanted(entry)]


def _entries(checked: Checked, wording: Wording, articles: dict[str, Article]) -> dict[str, Entry]:
    entries, done, levels = {}, {}, levels_by_track(checked.model)
    for key, article in articles.items():
        named = checked.model.names.get(key)
        if named is None or article.chapter in ("inputs", "tables", "figures"):
            continue
        body, text = checked.symbols.bodies[named], article.passages["text"].lines
        own = replace(wording, found=Found(), announces=not text or named.kind == "track")
        chapter, contents, grid = parts(own, named, body, levels[named], {})
        done[key] = own.found
        if entry := _entry(article, chapter, contents, grid):
            if _names_a_working_value(entry.lines[:1], articles) and chapter == "triggers" and text:
                entry.lines = entry.short = text
            entries[key] = entry
    for key, entry in entries.items():
        if entry.article.chapter in ("triggers", "actions"):
            found = [done[one] for one in _with_routines(key, articles)]
            if any(one.lowers for one in found) and not any(one.raises for one in found):
                entry.section = "cures"
            elif any(one.rolls for one in found) and entry.section == "events":
                entry.section = "rolls"
    return entries


def _names_a_working_value(lines: list[Line], articles: dict[str, Article]) -> bool:
    leads = fragments(Line(line.words) for line in lines)
    return any(part.link and articles[part.link].chapter == "working" for part in leads)


def _with_routines(key: str, articles: dict[str, Article]) -> Iterator[str]:
    yield key
    yield from (
        one for one in articles[key].links if articles[one].chapter in ("routines", "actions")
    )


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
            return Entry(article, "actions", [*text, *packed(lines)], text)
        case "routines":
            return Entry(article, "events", packed(lines), text)
        case "effects":
            is_told = any(line.below for line in lines)
            return Entry(
                article, "effects", [*packed(lines), *(article.see if is_told else text)], text
            )
        case "tracks" if grid:
            rows = []
            for number, row in grid.rows.items():
                name = row.cells["name"].lines if "name" in row.cells else []
                label = " ".join([number, *(plain(line.words) for line in name)])
                rows.append((label, packed(row.cells["does"].lines)))
            return Entry(article, "tracks", contents["when"], [], rows)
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
            if plain(lines[0].words).startswith("Normally "):
                return Entry(article, "values", [*text, *packed(lines)], [], is_minor=True)
            if contents["given"] and text:
                return Entry(article, "values", text, [])
            return Entry(article, "values", [*packed([*lines, *article.see]), *article.example], [])
        case "state" if contents["rate"] or article.chapter == "working":
            return Entry(article, "values", [*text, *contents["rate"], *article.example], [])
    return None
