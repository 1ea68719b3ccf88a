"""Puts the articles into chapters, in the order that a player needs them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from rulewright.checking.checker import Checked
from rulewright.checking.work import Work, reporting_work
from rulewright.handbook.articles import articles
from rulewright.handbook.changes import compare
from rulewright.handbook.examples import Usual, add_examples
from rulewright.handbook.fitting import IN_PLAY
from rulewright.handbook.formulas import Wording
from rulewright.handbook.opening import Section, opening
from rulewright.handbook.page import Article, Change, links
from rulewright.handbook.rulings import in_full
from rulewright.handbook.simplifying.simplifier import Simplifier
from rulewright.handbook.simplifying.trees import Trees, is_short
from rulewright.handbook.words import Words
from rulewright.loading.book import Book
from rulewright.loading.yaml.nodes import long_form
from rulewright.model import operations as ops
from rulewright.model.definitions import Named
from rulewright.model.display import text_in
from rulewright.model.expressions import Const, Expr, Op, Pick, Roll
from rulewright.model.prose import capitals_in, with_capitals
from rulewright.syntax import tree
from rulewright.values.unit_table import UnitSystem

_HEADING = 100
"""The characters that a ruleset's introduction takes up besides its own."""
_BY_PLACES = ops.mod, ops.shift


class Chapter(NamedTuple):
    key: str
    title: str
    lead: str
    is_brief: bool = False
    """Its articles are a line or two each, and stay out of the contents."""
    is_for_the_gm: bool = False


CHAPTERS = (
    Chapter(
        "inputs",
        "What the rules need to know",
        "The GM and the players supply these, for each character unless they are shared.",
        True,
    ),
    Chapter(
        "state",
        "What to keep track of",
        "Play changes these. A change that would pass a limit stops at it. To mark one is to make "
        "it yes, and to clear it is to make it no.",
        True,
    ),
    Chapter(
        "tracks",
        "Tracks",
        "A track runs from 0 to its last level. Each level applies along with all lower ones.",
    ),
    Chapter("effects", "Effects", "An effect alters values for as long as it is active."),
    Chapter(
        "triggers",
        "As time passes",
        "These happen by themselves, and in this order if they fall due together. A break is any "
        "moment when the condition does not hold. What happens “every hour” first happens once a "
        "full hour has run. What happens “as soon as” or “after” something "
        "happens once, and again only after a break.",
    ),
    Chapter("actions", "Actions", "You can choose to do these. The GM settles any that is shared."),
    Chapter(
        "routines",
        "Routines",
        "These happen only when another rule says so. One that is not possible is skipped.",
    ),
    Chapter(
        "checks", "Checks", "The rolls that other rules call for. Each of those says what follows."
    ),
    Chapter("tables", "Tables", ""),
    Chapter("formulas", "Formulas", "Work these out when another rule asks for them.", True),
    Chapter("units", "Units", "", True),
    Chapter(
        "working",
        "Working values",
        "The rules that use these have them filled in, or repeat them.",
        True,
        True,
    ),
    Chapter(
        "figures",
        "Fixed figures",
        "These never vary, so they are filled in wherever they are used.",
        True,
        True,
    ),
)


class Layer(NamedTuple):
    """The rules as they stand once some house rules have been laid."""

    files: list[str]
    """The house rules that it adds. Those that do not load apart come together."""
    checked: Checked
    constants: dict[Named, Const]
    """The value of each rule that never varies."""
    usual: Usual


class About(NamedTuple):
    """What a ruleset says of itself."""

    file: str
    name: str
    title: str
    text: str
    ruling: Words
    credit: str
    extends: set[str]


class HouseRule(NamedTuple):
    title: str
    rulesets: list[About]
    changes: list[Change] | None
    """None if the rules do not load without it, so that there is nothing to compare."""


@dataclass
class Handbook:
    title: str
    rulesets: list[About]
    articles: dict[str, Article]
    house: list[HouseRule] = field(default_factory=list)
    capitals: set[str] = field(default_factory=set)
    topics: list[str] = field(default_factory=list)
    """Which topics of `reading.txt` the reader needs to be told about."""
    opening: list[Section] = field(default_factory=list)
    is_only_house: bool = False
    game: About | None = None
    """A house rule that is a game of its own, and so is introduced in place of its bases."""
    numbers: dict[str, str] = field(default_factory=dict)
    """Of each chapter that is there. Those for the GM have letters."""

    def number(self) -> None:
        """So that a reference can be followed on paper."""
        chapters = self.chapters
        own = [chapter.key for chapter, _ in chapters if not chapter.is_for_the_gm]
        house = ["house-rules"] * bool(self.house)
        keys = [*["opening"] * bool(self.opening), *own, *house, "reading"]
        keys = [*house, *own] if self.is_only_house else keys
        self.numbers = {key: str(number) for number, key in enumerate(keys, 1)}
        has_rulings = self.ruled or any(ruleset.ruling for ruleset in self.rulesets)
        keys = [chapter.key for chapter, _ in chapters if chapter.is_for_the_gm]
        keys += ["rulings"] * bool(has_rulings and not self.is_only_house)
        self.numbers |= zip(keys, "ABC", strict=False)
        for chapter, some in chapters:
            for number, article in enumerate(some, 1):
                article.number = f"{self.numbers[chapter.key]}.{number}"

    def spelt(self, name: str) -> str:
        return with_capitals(name, self.capitals)

    @property
    def bases(self) -> list[About]:
        """Those that no other base builds on come first."""
        house = [ruleset for rule in self.house for ruleset in rule.rulesets]
        bases = [ruleset for ruleset in self.rulesets if ruleset not in house]
        return sorted(bases, key=lambda ruleset: ruleset not in _tops(bases))

    @property
    def chapters(self) -> list[tuple[Chapter, list[Article]]]:
        found = []
        for chapter in CHAPTERS:
            some = [article for article in self.articles.values() if article.chapter == chapter.key]
            if chapter.key in ("formulas", "working", "figures"):
                some.sort(key=lambda article: article.title.casefold())
            found += [(chapter, some)] if some else []
        return found

    @property
    def ruled(self) -> list[Article]:
        return [article for _, some in self.chapters for article in some if article.readings]

    @property
    def credits(self) -> dict[str, list[str]]:
        """Each notice once, with the titles that it is for."""
        found: dict[str, list[str]] = {}
        for ruleset in self.rulesets:
            if ruleset.credit:
                found.setdefault(ruleset.credit, []).append(ruleset.title)
        return found


def _tops(rulesets: list[About]) -> list[About]:
    built_on = {name for ruleset in rulesets for name in ruleset.extends}
    return [ruleset for ruleset in rulesets if ruleset.name not in built_on]


def _rulesets(checked: Checked, units: UnitSystem | None) -> list[About]:
    found = []
    for ruleset in checked.book.rulesets:
        name, file = ruleset.name, ruleset.document.source.name
        ruling = in_full(checked.texts.ruling(ruleset.document.root), units)
        title, text, credit = (
            text_in(checked.texts.of_ruleset(ruleset, key) or "", units)
            for key in ("title", "text", "credit")
        )
        extends = {base.name for base in ruleset.bases}
        found.append(About(file, name, title or name, text, ruling, credit, extends))
    return found


def _capitals(book: Book) -> set[str]:
    definitions = (*book.units.values(), *book.definitions.values())
    bodies = [long_form(definition.body, "") for definition in definitions]
    bodies += (ruleset.document.root for ruleset in book.rulesets)
    texts = [body.text("text") or "" for body in bodies]
    return capitals_in([*texts, *(unit.name.text for unit in book.units.values())])


def _topics(checked: Checked) -> list[str]:
    model = checked.model
    dice = [node for node in checked.symbols.types if isinstance(node, tree.Dice)]
    uses = {"shared": model.shares, "party": model.is_joint, "clock": model.uses_time_of_day}
    uses |= {
        "items": bool(model.holders),
        "item_clocks": any(trigger.each for trigger in model.triggers),
        "pools": any(isinstance(expr, Roll) and expr.faces for expr in model.nodes),
        "dice": any(isinstance(expr, Roll) for expr in model.nodes),
        "fudge": any(die.sides is None for die in dice),
        "explosions": any(
            "!" in one.kind or one.kind == "e" for die in dice for one in die.suffixes
        ),
        "places": any(
            isinstance(expr, Op) and expr.operation in _BY_PLACES for expr in model.nodes
        ),
        "lists": any(map(_needs_lists_explained, model.nodes)),
    }
    return [topic for topic, is_used in uses.items() if is_used]


def _needs_lists_explained(expr: Expr) -> bool:
    is_op = isinstance(expr, Op) and expr.operation in (ops.item_at, ops.repeat, ops.whole_numbers)
    return is_op or isinstance(expr, Pick)


def wording_of(layer: Layer, units: UnitSystem | None) -> Wording:
    constants, model = layer.constants.items(), layer.checked.model
    fixed = {rule: value for rule, value in constants if is_short(value.value, value.type)}
    trees = Trees(layer.checked.symbols, Work(model.limits))
    at_start = Simplifier(trees, model, fixed, before_effects=True)
    return Wording(Simplifier(trees, model, fixed).prepared(), at_start.prepared(), units)


@reporting_work()
def assemble(layers: Sequence[Layer], units: UnitSystem | None, only_house: bool) -> Handbook:
    """The last layer's rules, with what each house rule has changed."""
    last = layers[-1].checked.book
    book = Handbook("", _rulesets(layers[-1].checked, units), {}, capitals=_capitals(last))
    book.topics = _topics(layers[-1].checked)
    for number, layer in enumerate(layers):
        before, book.articles = book.articles, articles(layer.checked, wording_of(layer, units))
        if laid := [ruleset for ruleset in book.rulesets if ruleset.file in layer.files]:
            title = " and ".join(ruleset.title for ruleset in laid)
            changes = compare(before, book.articles, title) if number else None
            book.house.append(HouseRule(title, laid, changes))
    wording = wording_of(layers[-1], units)
    book.game = _own_game(book)
    book.title = (book.game or (_tops(book.bases) or book.rulesets)[0]).title
    add_examples(wording, book.articles, layers[-1].usual)
    if only_house:
        book.is_only_house = True
        brought = _brought_in(book, layers[-1].checked)
        book.articles = {
            key: article
            for key, article in book.articles.items()
            if (article.is_added or key in brought)
            and article.chapter not in ("working", "figures")
        }
    else:
        first = [one for one in book.rulesets if not (book.game and one in book.bases)]
        taken = sum(len(one.title) + len(one.text) + _HEADING for one in first)
        own = {one.file for one in (first if book.game else _tops(book.bases))}
        own |= {one.file for rule in book.house for one in rule.rulesets}
        book.opening = opening(layers[-1].checked, wording, book.articles, own, taken)
    book.number()
    return book


def _brought_in(book: Handbook, checked: Checked) -> set[str]:
    """What the house changes use from files that are no part of the game's own handbook.

    Of several bases, the game is the one with the most rules in play.
    """
    names = checked.model.names
    files = {key: names[key].span.file for key in book.articles if key in names}

    def keys_of(top: About) -> set[str]:
        own = {one.file for one in book.bases if one is top or one.name in top.extends}
        return {key for key, file in files.items() if file in own}

    def size(keys: set[str]) -> tuple[int, int]:
        return sum(book.articles[key].chapter in IN_PLAY for key in keys), len(keys)

    bases = [*map(keys_of, _tops(book.bases))]
    others = set[str]().union(*bases) - max(bases, key=size, default=set[str]())
    changes = (change for rule in book.house for change in rule.changes or ())
    named = links(line for change in changes for line in change.now)
    named += (key for one in book.articles.values() if one.is_added for key in one.links)
    found = set[str]()
    for key in named:  # it grows, by whatever each of those names
        if key in others and key not in found:
            found.add(key)
            named += book.articles[key].links
    return found


def _own_game(book: Handbook) -> About | None:
    """One that joins several games, or that adds many rules, since then no base names the whole."""
    tops = {top.name for top in _tops(book.bases)}
    for rule in book.house:
        is_large = any(change.is_one_of_many for change in rule.changes or ())
        for ruleset in rule.rulesets:
            if tops and tops <= ruleset.extends and (is_large or len(tops) > 1):
                return ruleset
    return None
