"""The values that a question or a condition can be about, picked out of `Rules.describe`."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from rulewright.api.text import name_key
from rulewright.web.workbench.play.outline import levels
from rulewright.web.workbench.spelling import PLAIN, Spelling

Data = dict[str, Any]

_ORDER = ("track", "state", "effect", "rule", "input")


class Topic(NamedTuple):
    name: str
    kind: str
    """That of its definition."""
    field: Mapping[str, Any]
    """Its type, as a control takes it."""
    shared: bool
    text: str
    levels: Mapping[int, str]
    """A track's titles, by the first level of each."""
    known: tuple[str, ...]
    """What it, or an item of it, may be. For a text, those that the rules' tables give."""
    spelling: Spelling = PLAIN

    @property
    def words(self) -> str:
        return self.spelling.words(self.name)

    @property
    def type(self) -> str:
        return "level" if self.levels else str(self.field["kind"])


class Topics(dict[str, Topic]):
    """By name. Those that a summary shows come first."""

    def __init__(self, described: Data) -> None:
        items: list[Data] = described["definitions"]
        shown = [name_key(item) for item in described["show"] if isinstance(item, str)]
        places = {key: place for place, key in enumerate(dict.fromkeys(shown))}
        texts, spelling = _texts(items), Spelling(described)

        def rank(item: Data) -> tuple[int, int]:
            return places.get(name_key(item["name"]), len(places)), _ORDER.index(item["kind"])

        askable = sorted(filter(_is_askable, items), key=rank)
        super().__init__((item["name"], _topic(item, texts, spelling)) for item in askable)
        self.described, self.spelling = described, spelling
        self.has_party = all(name_key(item["name"]) != "party" for item in items)
        """Old rules may use the word for something of their own."""
        self._by_key = {
            name_key(name): self[item["name"]]
            for item in askable
            for name in (item["name"], *item.get("aliases", ()))
        }
        state = [topic for topic in self.values() if topic.kind in ("track", "state")]
        self.usual = [topic for key in places if (topic := self.called(key))] or state
        """What a GM is likeliest to ask about."""

    def called(self, name: str) -> Topic | None:
        return self._by_key.get(name_key(name))


def _is_askable(item: Data) -> bool:
    """A figure that never changes has no odds, and a roll has no one value to compare."""
    is_value = "field" in item or "gives" in item
    return is_value and not any(map(item.get, ("hidden", "parameters", "random", "fixed")))


def _texts(items: list[Data]) -> tuple[str, ...]:
    """What the rolled tables of one text can come up with."""
    rolled = (item for item in items if item["kind"] == "table" and item["formula"])
    tables = (item for item in rolled if [c["type"] for c in item["columns"]] == ["text"])
    cells = (cell for item in tables for row in item["rows"] for cell in row["cells"].values())
    return tuple(dict.fromkeys(cell for cell in cells if "{" not in cell))


def _topic(item: Data, texts: tuple[str, ...], spelling: Spelling) -> Topic:
    field = item.get("field") or item["gives"]
    titles = {level.first: level.name for level in levels(item)} if item["kind"] == "track" else {}
    inner = field.get("item", field)
    known = texts if inner["kind"] == "text" else tuple(inner.get("options", ()))
    text = item["text"] or ""
    return Topic(item["name"], item["kind"], field, item["shared"], text, titles, known, spelling)
