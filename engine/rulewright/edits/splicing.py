"""Replaces, inserts and deletes one member of a YAML text, and leaves every other byte alone."""

import re
from typing import Any

from rulewright.base.spans import LINE_END
from rulewright.edits.outline import Member, Node, cannot_edit
from rulewright.edits.rereading import read
from rulewright.loading.yaml.emitter import as_lines, as_yaml, fits_one_line

_COMMENT = re.compile(r"#[^\r\n]*")
_COMMA_AFTER = re.compile(r"\s*,[ \t]*")
_Patch = tuple[int, int, str]
"""Where a piece of the text starts and ends, and what takes its place."""


def line_end_of(text: str) -> str:
    ends = LINE_END.findall(text)
    return max(dict.fromkeys(ends), key=ends.count, default="\n")


class Splicer:
    """Each method gives a new text, which has been read back to see that it says what was meant."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.root = read(text)
        self.line_end = line_end_of(text)
        if not self.root.has_keys:
            raise cannot_edit("The text is not a ruleset, which has keys such as `name:`.")

    def replace(self, member: Member, data: Any) -> str:
        return self.alter_all({member: data}, {})

    def append(self, holder: Node, key: str | None, data: Any) -> str:
        """A new last key or, with no key, a new last item."""
        return self.alter_all({}, {holder: [data] if key is None else {key: data}})

    def alter_all(self, replaced: dict[Member, Any], appended: dict[Node, Any]) -> str:
        """Replaces values, and appends keys or items. Nothing may be inside what is replaced."""
        patches = [patch for pair in replaced.items() for patch in self._replacing(*pair)]
        # Where two holders end together, the inner one's keys come first.
        holders = sorted(appended, key=lambda holder: -holder.start)
        patches += (self._appending(holder, appended[holder]) for holder in holders)
        meant: dict[Node, Any] = {member.value: data for member, data in replaced.items()}
        return self._verified(self._patched(patches), meant, appended)

    def _replacing(self, member: Member, data: Any) -> list[_Patch]:
        old, in_brackets = member.value, member.holder.in_brackets
        start, end = old.start, old.end
        if in_brackets or fits_one_line(data) or not member.key:
            new = as_yaml(data, in_brackets=in_brackets)
            if member.key and (old.is_empty or old.style == "block"):
                start, new = member.key.end, f": {new}"
        else:
            start, indent = member.key.end, self._indent(member.start) + "  "
            end = self._end_of_line(end)
            new = ":" + self._below(as_lines(data), indent)
        return self._keeping_comments(member, start, end, new)

    def _appending(self, holder: Node, new: Any) -> _Patch:
        if holder.in_brackets:
            at = holder.members[-1].value.end if holder.members else holder.end - 1
            return at, at, ", " * bool(holder.members) + as_yaml(new)[1:-1]
        at = self._end_of_line(holder.end)
        return at, at, self._below(as_lines(new), self._indent(self._start(holder.members[0])))

    def _patched(self, patches: list[_Patch]) -> str:
        pieces, done = [], 0
        for start, end, new in sorted(patches, key=lambda patch: patch[0]):
            pieces += [self.text[done:start], new]
            done = max(done, end)
        return "".join([*pieces, self.text[done:]])

    def start_section(self, name: str, data: Any) -> str:
        """Gives the file a `change`, say, with this under it."""
        empty, lines = self.root.get(name), as_lines(data)
        if self.root.in_brackets:
            return self.replace(empty, data) if empty else self.append(self.root, name, data)
        indent = self._indent(self.root.members[0].start)
        body = self._below(lines, indent + "  ")
        heading = f"{indent}{name}:{body}"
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
        key = empty.name if empty else name
        return self._verified(text, {}, {self.root: {key: data}})

    def delete(self, member: Member) -> str:
        """Whatever is left empty by it goes too, since an empty value is an error."""
        while len(member.holder.members) == 1 and member.holder is not self.root:
            member = self._owner(member.holder)
        holder, number = member.holder, member.holder.members.index(member)

        def without(old: Any) -> Any:
            if isinstance(old, list):
                return old[:number] + old[number + 1 :]
            return {key: value for key, value in old.items() if key != member.name}

        cut = self._cut_from_brackets if holder.in_brackets else self._cut_lines
        return self._verified(cut(member), {holder: without(holder.data)}, {})

    def _cut_from_brackets(self, member: Member) -> str:
        start, end = member.start, member.value.end
        before = self.text[:start].rstrip(" \t")
        if before.endswith(","):
            start = len(before) - 1
        elif comma := _COMMA_AFTER.match(self.text, end):
            end = comma.end()
        line = self._start_of_line(start)
        if not self.text[line:start].strip() and (blank := LINE_END.match(self.text, end)):
            start, end = line, blank.end()
        return self._patched(self._keeping_comments(member, start, end, ""))

    def _cut_lines(self, member: Member) -> str:
        start, end = self._start_of_line(self._start(member)), self._end_of_line(member.value.end)
        indent = self._indent(self._start(member))
        kept = self._comments(start, end)
        is_section = member.holder is self.root
        if is_section and re.compile(r"(?:\r\n|\r|\n)#  \S").match(self.text, end):
            kept.insert(0, f"#{member.name}:")
        if kept:
            comments = self.line_end.join(indent + comment for comment in kept)
            return self.text[:start] + comments + self.text[end:]
        if not start:
            return LINE_END.sub("", self.text[end:], count=1)
        # The line end before it goes, and so does the empty line that set a section apart.
        gap = re.search(rf"(?:\r\n|\r|\n){{1,{1 + is_section}}}\Z", self.text[:start])
        return self.text[: gap.start() if gap else start] + self.text[end:]

    # Comments.

    def _comments(self, start: int, end: int) -> list[str]:
        """A `#` outside every text starts a comment, and so does one on the line of a `>`."""
        if "#" not in self.text[start:end]:
            return []
        found, at = list[str](), start
        for node in (part for each in self.root.all_members() for part in (each.key, each.value)):
            if node and isinstance(node.data, str) and start <= node.start < end:
                found += _COMMENT.findall(self.text, at, node.start)
                if node.style in (">", "|"):
                    found += _COMMENT.findall(self.text, node.start, self._end_of_line(node.start))
                at = node.end
        return found + _COMMENT.findall(self.text, at, end)

    def _keeping_comments(self, member: Member, start: int, end: int, new: str) -> list[_Patch]:
        """Comments inside what is replaced move to lines of their own above it."""
        while member.holder.in_brackets and member.holder is not self.root:
            member = self._owner(member.holder)
        at = self.root.start if member.holder.in_brackets else self._start(member)
        line, indent = self._start_of_line(at), self._indent(at)
        moved = "".join(indent + comment + self.line_end for comment in self._comments(start, end))
        return [(line, line, moved), (start, end, new)]

    # Places in the text.

    def _start(self, member: Member) -> int:
        return member.start if member.key else self.text.rindex("-", 0, member.start)

    def _start_of_line(self, at: int) -> int:
        return max(self.text.rfind("\n", 0, at), self.text.rfind("\r", 0, at)) + 1

    def _end_of_line(self, at: int) -> int:
        found = LINE_END.search(self.text, at)
        return found.start() if found else len(self.text)

    def _end_of_section(self, section: Member) -> int:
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
        inside = any(member.start < at < member.value.end for member in self.root.members)
        return at > self.root.start and not inside

    def _before_examples(self) -> Member:
        members, examples = self.root.members, self.root.get("examples")
        return members[members.index(examples) - 1 if examples else -1]

    def _owner(self, node: Node) -> Member:
        return next(member for member in self.root.all_members() if member.value is node)

    def _verified(self, text: str, replaced: dict[Node, Any], appended: dict[Node, Any]) -> str:
        if not _agrees(_as_meant(self.root, replaced, appended), read(text).data):
            message = "A form cannot alter this place without altering something else."
            raise cannot_edit(message, "Alter it in the text.")
        return text


def _as_meant(node: Node, replaced: dict[Node, Any], appended: dict[Node, Any]) -> Any:
    if node in replaced:
        return replaced[node]
    if not node.members and node not in appended:
        return node.data
    pairs = [(one.name, _as_meant(one.value, replaced, appended)) for one in node.members]
    if node.has_keys:
        return dict(pairs) | appended.get(node, {})
    return [value for _, value in pairs] + appended.get(node, [])


def _agrees(meant: Any, read: Any) -> bool:
    if type(meant) is not type(read):
        return False
    if isinstance(meant, str):
        # A `|` text that was last in the file gains a line end when something comes after it.
        return read in (meant, meant + "\n")
    if isinstance(meant, dict):
        return meant.keys() == read.keys() and all(_agrees(meant[key], read[key]) for key in meant)
    return len(meant) == len(read) and all(map(_agrees, meant, read))
