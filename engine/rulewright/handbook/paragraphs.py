"""Runs a list of steps together, as far as that leaves clear what depends on what."""

from rulewright.handbook.page import Line, continued
from rulewright.handbook.words import Words, joined, plain, words

_CASES = ("If ", "Otherwise", "On ", "For each ", "Only while ")


def paragraph(lines: list[Line]) -> Words:
    return joined((line.words for line in lines), " ")


def _is_case(line: Line) -> bool:
    """Whether what followed it on the same line would seem to depend on it."""
    return plain(line.words).startswith(_CASES)


def _is_choice(line: Line) -> bool:
    """Whether an `otherwise` further down would seem to belong to it."""
    return plain(line.words).startswith("If ")


def _is_plain(line: Line) -> bool:
    is_sentence = plain(line.words).endswith((".", ".”"))
    return is_sentence and not (line.below or line.is_note or _is_case(line))


def _attached(lead: Line, line: Line) -> Words:
    """The lead ends in a colon."""
    if plain(line.words).startswith("On "):
        return words(lead.words[:-1], ". ", line.words)
    return words(lead.words[:-1], ", " if _is_choice(line) else ": ", continued(line))


def packed(lines: list[Line]) -> list[Line]:
    found: list[Line] = []
    is_open = False
    for line in lines:
        below = packed([*line.below])
        if is_open and _is_plain(line):
            found[-1] = Line(paragraph([found[-1], line]))
        elif len(below) == 1 and not (_is_case(line) and _is_choice(below[0])):
            found.append(Line(_attached(line, below[0]), below[0].below))
        else:
            found.append(line._replace(below=(*below,)))
        is_open = _is_plain(line)
    return found
