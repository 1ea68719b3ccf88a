"""Notes as they are shown: with their figures filled in, and true to the house rules.

Every mapping in `symbols.bodies`, and so every `text` and `ruling` of the model, is worded here.
That happens when a note is first read, so loading and play pay nothing for it.
"""

from __future__ import annotations

import copy
from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Any

from rulewright.loading.book import Book, Path, Ruleset
from rulewright.loading.yaml.nodes import Items, Mapping, Node, Scalar
from rulewright.model.model import Model
from rulewright.model.prose import BESIDE_CHANGES

if TYPE_CHECKING:
    from rulewright.checking.rulings import Ruling
    from rulewright.checking.symbols import Symbols
    from rulewright.checking.wording import Wording


class Texts:
    """`checked.texts`. Each result is a `str`, which `text_in` puts into the reader's units.

    A text with typed figures that a house rule may have made false ends in `prose.ORIGINAL`.
    """

    def __init__(self, model: Model, book: Book, symbols: Symbols) -> None:
        self.symbols = symbols
        self.are_worded = True
        """An editor turns this off for rules with errors, whose figures cannot be worked out."""
        self.follow(model, book)

    def follow(self, model: Model, book: Book) -> None:
        """Take the figures from these from now on."""
        self.model, self.book = model, book
        self._shown: dict[tuple[Mapping, str], str] = {}
        vars(self).pop("wording", None)

    @cached_property
    def wording(self) -> Wording:
        from rulewright.checking.wording import Wording

        return Wording(self.model, self.book, self.symbols)

    @cached_property
    def paths(self) -> dict[Mapping, Path]:
        """Where each mapping of a definition stands."""
        bodies: dict[Path, Node] = {
            ("units", key): unit.body for key, unit in self.book.units.items()
        }
        named = self.symbols.bodies
        bodies |= {(key,): named[one] for key, one in self.model.names.items() if one in named}
        return dict(pair for path, body in bodies.items() for pair in _mappings(body, path))

    def note(self, fields: Mapping, key: str) -> str | None:
        """A note of a definition, or of a level, row or other part of one."""
        node = fields.get("text" if key == BESIDE_CHANGES else key)
        if not isinstance(node, Scalar):
            return None
        is_plain = "{" not in node.text and not self.book.alterations and key != "ruling"
        if is_plain or not self.are_worded:
            return node.text.strip()
        if (fields, key) not in self._shown:
            self._shown[fields, key] = self.wording.shown(fields, key, self.paths.get(fields, ()))
        return self._shown[fields, key]

    __call__ = note

    def __reduce__(self) -> tuple[Any, ...]:
        """A pickled result, which can hold a table's rows, leaves the whole of the rules behind."""
        return type(None), ()

    def __deepcopy__(self, memo: dict[int, Any]) -> Texts:
        memo[id(self)] = twin = object.__new__(Texts)
        vars(twin).update(copy.deepcopy(vars(self), memo))
        return twin

    def of_ruleset(self, ruleset: Ruleset, key: str) -> str | None:
        """Its `title`, `text`, `ruling` or `credit`."""
        root = ruleset.document.root
        return root.text(key) if key == "credit" else self.note(root, key)

    def ruling(self, fields: Mapping) -> Ruling | None:
        """The parts of the `ruling` in one of `paths`, or in a ruleset's `document.root`."""
        if not isinstance(fields.get("ruling"), Scalar):
            return None
        return self.wording.ruling(fields, self.paths.get(fields, ()))

    def filled(self, words: str) -> str:
        """A text from outside the rules, such as a scenario's."""
        return self.wording.filled(words) if "{" in words else words


def _mappings(node: Node, path: Path) -> Iterator[tuple[Mapping, Path]]:
    if isinstance(node, Mapping):
        yield node, path
        for name, value in node:
            yield from _mappings(value, (*path, name.key))
    elif isinstance(node, Items):
        for item in node.items:
            yield from _mappings(item, path)
