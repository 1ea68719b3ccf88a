"""Replaces, inserts and deletes one entry of a YAML text, and leaves every other byte alone."""

import re
from collections.abc import Callable, Iterator
from typing import Any

from rulewright.web.workbench.house.outline import (
    Entry,
    Node,
    as_key,
    as_lines,
    cannot_edit,
    is_short,
    on_one_line,
    outline,
)

LINE_END = re.compile(r"\r\n|\r|\n")
_COMMENT = re.compile(r"#[^\r\n]*")
_HEADER = re.compile(r"[^\r\n#]*")
_COMMA_AFTER = re.compile(r"\s*,[ \t]*")


def line_end_of(text: str) -> str:
    ends = LINE_END.findall(text)
    return max(dict.fromkeys(ends), key=ends.count, default="\n")


class Splicer:
    """Each method gives a new text, which has been read back to see that it says what was meant."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.root = outline(text)
        self.line_end = line_end_of(text)
        if not self.root.has_keys:
            raise cannot_edit("The text is not a ruleset, which has keys such as `name:`.")

    def replace(self, entry: Entry, data: Any) -> str:
        old, in_brackets = entry.value, entry.holder.in_brackets
        start, end = old.start, old.end
        if in_brackets or is_short(data) or not entry.key:
            new = on_one_line(data, in_brackets=in_brackets)
            if entry.key and (old.is_empty or old.style == "block"):
                start, new = entry.key.end, f": {new}"
        else:
            start, indent = entry.key.end, self._indent(entry.start) + "  "
            end = self._end_of_line(end)
            new = ":" + self._below(as_lines(data), indent)
        text = self._keeping_comments(entry, start, end, new)
        return self._verified(text, old, lambda _: data)

    def append(self, holder: Node, key: str | None, data: Any) -> str:
        """A new last key or, with no key, a new last item."""
        new = [data] if key is None else {key: data}
        if holder.in_brackets:
            at = holder.entries[-1].value.end if holder.entries else holder.end - 1
            added = ", " * bool(holder.entries) + on_one_line(new)[1:-1]
        else:
            at = self._end_of_line(holder.end)
            added = self._below(as_lines(new), self._indent(self._start(holder.entries[0])))
        text = self.text[:at] + added + self.text[at:]
        return self._verified(text, holder, lambda old: old + new if key is None else old | new)

    def start_section(self, name: str, data: Any) -> str:
        """Gives the file a `change`, say, with this under it."""
        empty, lines = self.root.get(name), as_lines(data)
        if self.root.in_brackets:
            return self.replace(empty, data) if empty else self.append(self.root, name, data)
        indent = self._indent(self.root.entries[0].start)
        body = self._below(lines, indent + "  ")
        heading = f"{indent}{as_key(name, False)}:{body}"
        # `rulewright new` suggests each section in comments, which must stay fit to be switched on.
        suggested = re.compile(rf"(?<![^\r\n])#{name}:(?![^\r\n])").search(self.text)
        if empty:
            start = end = self._end_of_line(empty.value.end)
            new = body
        elif suggested and not indent and self._is_between_sections(suggested.start()):
            start, end, new = suggested.start(), suggested.end(), heading
        else:
            start = end = self._end_of_section(self._before_examples())
            new = self.line_end * 2 + heading
        text = self.text[:start] + new + self.text[end:]
        return self._verified(
            text, self.root, lambda old: old | {empty.name if empty else name: data}
        )

    def delete(self, entry: Entry) -> str:
        """Whatever is left empty by it goes too, since an empty value is an error."""
        while len(entry.holder.entries) == 1 and entry.holder is not self.root:
            entry = self._owner(entry.holder)
        holder, number = entry.holder, entry.holder.entries.index(entry)

        def without(old: Any) -> Any:
            if isinstance(old, list):
                return old[:number] + old[number + 1 :]
            return {key: one for key, one in old.items() if key != entry.name}

        cut = self._cut_from_brackets if holder.in_brackets else self._cut_lines
        return self._verified(cut(entry), holder, without)

    def _cut_from_brackets(self, entry: Entry) -> str:
        start, end = entry.start, entry.value.end
        before = self.text[:start].rstrip(" \t")
        if before.endswith(","):
            start = len(before) - 1
        elif comma := _COMMA_AFTER.match(self.text, end):
            end = comma.end()
        line = self._start_of_line(start)
        if not self.text[line:start].strip() and (blank := LINE_END.match(self.text, end)):
            start, end = line, blank.end()
        return self._keeping_comments(entry, start, end, "")

    def _cut_lines(self, entry: Entry) -> str:
        start, end = self._start_of_line(self._start(entry)), self._end_of_line(entry.value.end)
        indent = self._indent(self._start(entry))
        kept = self._comments(start, end)
        is_section = entry.holder is self.root
        if is_section and re.compile(r"(?:\r\n|\r|\n)#  \S").match(self.text, end):
            kept.insert(0, f"#{entry.name}:")
        if kept:
            return (
                self.text[:start]
                + self.line_end.join(indent + one for one in kept)
                + self.text[end:]
            )
        if not start:
            return LINE_END.sub("", self.text[end:], count=1)
        # The line end before it goes, and so does the empty line that set a section apart.
        gap = re.search(rf"(?:\r\n|\r|\n){{1,{1 + is_section}}}\Z", self.text[:start])
        return self.text[: gap.start() if gap else start] + self.text[end:]

    # Comments.

    def _comments(self, start: int, end: int) -> list[str]:
        """A `#` outside every text starts a comment, and so does one on the line of a `>`."""
        found, at = [], start
        for node in self.root.texts():
            if start <= node.start < end:
                header = _HEADER.match(self.text, node.start) if node.style in (">", "|") else None
                found += _COMMENT.findall(self.text, at, node.start)
                if header:
                    found += _COMMENT.findall(
                        self.text, header.end(), self._end_of_line(node.start)
                    )
                at = node.end
        return found + _COMMENT.findall(self.text, at, end)

    def _keeping_comments(self, entry: Entry, start: int, end: int, new: str) -> str:
        """Comments inside what is replaced move to lines of their own above it."""
        while entry.holder.in_brackets and entry.holder is not self.root:
            entry = self._owner(entry.holder)
        at = self.root.start if entry.holder.in_brackets else self._start(entry)
        line, indent = self._start_of_line(at), self._indent(at)
        moved = "".join(indent + one + self.line_end for one in self._comments(start, end))
        return self.text[:line] + moved + self.text[line:start] + new + self.text[end:]

    # Places in the text.

    def _start(self, entry: Entry) -> int:
        return entry.start if entry.key else self.text.rindex("-", 0, entry.start)

    def _start_of_line(self, at: int) -> int:
        return max(self.text.rfind("\n", 0, at), self.text.rfind("\r", 0, at)) + 1

    def _end_of_line(self, at: int) -> int:
        found = LINE_END.search(self.text, at)
        return found.start() if found else len(self.text)

    def _end_of_section(self, section: Entry) -> int:
        """Past the lines that are switched off in it, which must not fall to another section."""
        at, indent = self._end_of_line(section.value.end), self._indent(section.start)
        switched_off = re.compile(rf"\s*[\r\n]{indent}(?: +#|#  )[^\r\n]*")
        while found := switched_off.match(self.text, at):
            at = found.end()
        return at

    def _indent(self, at: int) -> str:
        return " " * (at - self._start_of_line(at))

    def _below(self, lines: list[str], indent: str) -> str:
        return "".join(self.line_end + indent + line for line in lines)

    def _is_between_sections(self, at: int) -> bool:
        inside = any(one.start < at < one.value.end for one in self.root.entries)
        return at > self.root.start and not inside

    def _before_examples(self) -> Entry:
        entries, examples = self.root.entries, self.root.get("examples")
        return entries[entries.index(examples) - 1 if examples else -1]

    def _owner(self, node: Node) -> Entry:
        return next(one for one in _entries(self.root) if one.value is node)

    def _verified(self, text: str, altered: Node, alter: Callable[[Any], Any]) -> str:
        if not _agrees(_as_meant(self.root, altered, alter), outline(text).data, set()):
            message = "A form cannot alter this place without altering something else."
            raise cannot_edit(message, "Alter it in the text.")
        return text


def _entries(node: Node) -> Iterator[Entry]:
    for entry in node.entries:
        yield entry
        yield from _entries(entry.value)


def _as_meant(node: Node, altered: Node, alter: Callable[[Any], Any]) -> Any:
    if node is altered:
        return alter(node.data)
    if not node.entries:
        return node.data
    pairs = [(one.name, _as_meant(one.value, altered, alter)) for one in node.entries]
    return dict(pairs) if node.has_keys else [value for _, value in pairs]


def _agrees(meant: Any, read: Any, seen: set[tuple[int, int]]) -> bool:
    """Each pair is compared once, since aliases can make a small text stand for a huge one."""
    if type(meant) is not type(read):
        return False
    if isinstance(meant, str):
        # A `|` text that was last in the file gains a line end when something comes after it.
        return read in (meant, meant + "\n")
    if (id(meant), id(read)) in seen:
        return True
    seen.add((id(meant), id(read)))
    if isinstance(meant, dict):
        return meant.keys() == read.keys() and all(_agrees(meant[k], read[k], seen) for k in meant)
    pairs = zip(meant, read, strict=False)
    return len(meant) == len(read) and all(_agrees(one, other, seen) for one, other in pairs)
