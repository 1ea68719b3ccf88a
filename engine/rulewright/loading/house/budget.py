"""Counts the work of applying house rules, where a short line can touch very many places."""

from rulewright.base.errors import AlreadyReportedError
from rulewright.base.limits import Limits
from rulewright.base.spans import Span
from rulewright.loading.book import Ruleset
from rulewright.loading.yaml.nodes import Items, Mapping, Node, Scalar

PLACE = 50
"""The work of altering one place. Looking at one key costs 1."""
_FREE_PER_CHARACTER = 20


class Budget:
    """Work in proportion to the files' length is free, since `file_bytes` bounds that."""

    def __init__(self, rulesets: list[Ruleset], limits: Limits) -> None:
        self._limits = limits
        length = sum(len(ruleset.document.source.text) for ruleset in rulesets)
        self._left = limits.work + _FREE_PER_CHARACTER * length

    def spend(self, work: int, span: Span) -> None:
        if self._left < 0:
            raise AlreadyReportedError
        self._left -= work
        if self._left < 0:
            raise self._limits._passed("work", span, "Alter fewer places, or each only once.")

    def spend_on(self, node: Node, span: Span) -> None:
        """For copying or validating a value. It pays as it goes, since parts may be shared."""
        self.spend(20 + (len(node.text) // 10 if isinstance(node, Scalar) else 0), span)
        if isinstance(node, Mapping):
            for _, value in node:
                self.spend_on(value, span)
        elif isinstance(node, Items):
            for item in node.items:
                self.spend_on(item, span)
