"""Every table in a Markdown file, each under the heading or caption before it."""

import re
from collections import Counter

from markdown_it import MarkdownIt

from rulewright.base.spans import Source, Span
from rulewright.sheets.grid import Cell, Grid, locate, unreadable
from rulewright.sheets.markup import read_text
from rulewright.sheets.options import Job
from rulewright.sheets.readers.lines import TABLE_RULE, without_front_matter

_BLOCKS = MarkdownIt("commonmark").enable("table").disable("inline")
_BAR = re.compile(r"(?<!\\)\|")
_HOLDS_BARS = re.compile(r"\[\[[^\[\]\n]*\]\]|`dice:[^`\n]*`")
_BLOCK_ID = re.compile(r"[>\s]*\^([\w-]+)\s*")
_CAPTION = re.compile(r"\*\*([^*\n]{1,80})\*\*:?|(Table[:.] [^\n]{1,80})")
_TABLE_WORD = re.compile(r"^Table ?[\d.-]*[-:.–—] *", re.I)


def read_markdown(source: Source, job: Job) -> list[Grid]:
    # Notes often leave the bar of `[[Note|label]]` unescaped, where it would part two cells.
    text = _HOLDS_BARS.sub(
        lambda found: _BAR.sub(r"\\|", found[0]), without_front_matter(source.text)
    )
    lines, tokens = Source(source.name, text), _BLOCKS.parse(text)
    grids: list[Grid] = []
    heading = caption = ""
    texts: list[str] = []
    broken: list[Span] = []
    numbered: list[int] = []
    number = under = 0
    for before, token in zip([None, *tokens], tokens, strict=False):
        opened = before.type if before else ""
        if token.type == "table_open" and token.map:
            start = source.line_start(token.map[0] + 1)
            title = _TABLE_WORD.sub("", caption or heading)
            grids.append(Grid([], Span(source, start, start), title, anchors=[heading]))
            caption = ""
        elif token.type == "tr_open" and token.map:
            texts, number = [], token.map[0] + 1
        elif opened in ("th_open", "td_open"):
            texts.append(token.content)
        elif token.type == "tr_close":
            line = lines.line(number)
            # What follows a table without an empty line is read as more rows.
            if grids[-1].rows and (block := _BLOCK_ID.fullmatch(line)):
                grids[-1].anchors.append(block[1])
            elif _BAR.search(line) or not grids[-1].rows:
                _add_row(grids[-1], number, line, texts, job)
            else:
                place = Span(source, source.line_start(number), source.line_end(number))
                message = "This line has no `|`, so it was not read as a row of the table above."
                grids[-1].findings.warn("left-out", message, place)
        elif token.type == "ordered_list_open" and token.map and not token.level:
            numbered.append(token.map[0] + 1)
        elif opened == "heading_open" and token.map:
            # "Category: Factions", straight under a heading, says more about that one.
            if not (heading and token.map[0] == under and re.match(r"\w+: ", token.content)):
                heading, caption = _plain(token.content, source), ""
            under = token.map[1]
        elif opened == "paragraph_open" and token.map:
            if rule := TABLE_RULE.search(token.content):
                number = token.map[0] + 1 + token.content.count("\n", 0, rule.start())
                broken.append(Span(source, source.line_start(number), source.line_end(number)))
            if grids and (block := _BLOCK_ID.fullmatch(token.content)):
                grids[-1].anchors.append(block[1])
            elif found := _CAPTION.fullmatch(token.content):
                caption = _plain(found[1] or found[2], source)
    for place in broken if grids else ():  # with no other table, it is read as cells between bars
        message = "This line does not match a header above it, so its table was left out."
        job.findings.warn("left-out", message, place, "Give it one `---` for each column.")
    for line_number in numbered if grids else ():
        place = Span(source, source.line_start(line_number), source.line_end(line_number))
        hint = "To roll on it, import it from a file of its own."
        job.findings.warn(
            "left-out", "This numbered list is no table, so it was left out.", place, hint
        )
    headings = Counter(grid.anchors[0] for grid in grids)
    for grid in grids:
        grid.has_header = any(grid.rows[0]) or None
        # A block's id tells apart the tables that share a heading.
        if grid.anchors[1:] and (not grid.title or headings[grid.title] > 1):
            grid.title = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", grid.anchors[1])
    return grids


def _plain(text: str, source: Source) -> str:
    return Cell(read_text(text, "markdown"), source.whole()).text


def _add_row(grid: Grid, number: int, line: str, texts: list[str], job: Job) -> None:
    source = grid.span.source
    place = Span(source, source.line_start(number), source.line_end(number))
    job.count(len(texts), len(line), place)
    if "".join(_BAR.split(line.lstrip(" \t>").removeprefix("|"))[len(texts) :]).strip():
        message = "This row has more cells than the header, and Markdown would hide the rest."
        grid.findings.add(unreadable(message, place, "Write `\\|` for a bar inside a cell."))
    spans = locate(source, texts, place.start, place.end)
    cells = zip(texts, spans, strict=True)
    grid.rows.append([Cell(read_text(text, "markdown"), at) for text, at in cells])
