"""What the GM has said about a source, and what one import has found and used up."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, TypeAlias, get_args

from rulewright.base.errors import Findings, GivenError, LimitError
from rulewright.base.limits import Limits
from rulewright.base.names import listing
from rulewright.base.spans import Span

Kind: TypeAlias = Literal["rolled", "named", "list"]
Decimal: TypeAlias = Literal["point", "comma"]


@dataclass(frozen=True, kw_only=True)
class ImportOptions:
    """How to read a source. Each is the flag of `rulewright import` that has its name."""

    name: str | None = None
    roll: str | None = None
    weights: bool = False
    roll_dice: bool = False
    decimal: Decimal | None = None
    header: bool | None = None
    kind: Kind | None = None
    separator: str | None = None
    only: Sequence[str] = ()
    skip: Sequence[str] = ()

    def __post_init__(self) -> None:
        for name, words in (("decimal", get_args(Decimal)), ("kind", get_args(Kind))):
            if getattr(self, name) not in (None, *words):
                raise GivenError("bad-value", f"`{name}` is {listing(words, 'or')}.")
        if isinstance(self.only, str) or isinstance(self.skip, str):
            raise GivenError("bad-value", "`only` and `skip` take a list of names.")
        is_word = self.separator in (None, "tab", "none")
        if not is_word and (len(self.separator or "") != 1 or self.separator in ('"', "\r", "\n")):
            raise GivenError("bad-value", "`separator` is one character, `tab` or `none`.")
        if self.weights and (self.roll or self.kind not in (None, "rolled")):
            message = "Weights make a rolled table with a die of its own."
            raise GivenError("bad-value", message, None, "Leave out `--roll` and `--kind`.")
        if self.roll and self.kind == "named":
            raise GivenError("bad-value", "A table of named rows has no `roll`.")


@dataclass
class Job:
    options: ImportOptions
    limits: Limits
    findings: Findings = field(default_factory=Findings)
    _cells: int = 0
    _characters: int = 0

    def count(self, cells: int, characters: int, span: Span) -> None:
        """A small workbook can repeat a long text, and a short row is padded to the widest."""
        self._cells += cells
        self._characters += characters
        if self._cells > self.limits.yaml_nodes:
            message = f"These tables have more than the limit of {self.limits.yaml_nodes:,} cells."
            raise LimitError("limit-yaml-nodes", message, span)
        if self._characters > self.limits.file_bytes:
            message = (
                f"These tables hold more than the limit of {self.limits.file_bytes:,} letters."
            )
            raise LimitError("limit-file-bytes", message, span)
