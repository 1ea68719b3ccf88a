"""ruamel.yaml's parser, with one fault mended and its busiest look-ups made once."""

import sys
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.parser import Parser
from ruamel.yaml.scanner import Scanner


class _Scanner(Scanner):
    reader: Any = None

    def __init__(self, loader: YAML) -> None:
        self.reader = loader.reader
        super().__init__(loader)

    def scan_block_scalar_indentation(self) -> Any:
        """Go by the first line of text. ruamel.yaml trips over spaces on a blank line above it."""
        breaks, end_mark = self.scan_block_scalar_breaks(sys.maxsize)
        return breaks, self.reader.column, end_mark


class _Parser(Parser):
    scanner: Any = None

    def __init__(self, loader: YAML) -> None:
        super().__init__(loader)
        self.scanner = loader.scanner


def parse(text: str) -> Any:
    """The text's events, as they are asked for."""
    # A new loader each time: a used one remembers the last file's `%YAML` line.
    loader = YAML(typ="base", pure=True)
    loader.Scanner, loader.Parser = _Scanner, _Parser
    return loader.parse(text)
