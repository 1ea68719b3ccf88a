"""Many edits at once, with a few readings of the text where single edits would need one each."""

from collections import defaultdict
from typing import Any

from rulewright.edits.operations import _Line, _own, _under, take_back
from rulewright.edits.outline import Member, Node, cannot_edit
from rulewright.edits.paths import Path, words
from rulewright.edits.rereading import one_edit
from rulewright.edits.splicing import Splicer


def _lines(root: Node) -> dict[Path, _Line]:
    """What sets each place. `change` has the last word."""
    return {line.words: line for line in (*_own(root), *_under(root, "change"))}


def settings(text: str) -> set[Path]:
    """The words of each place that the file itself sets."""
    return {*_lines(Splicer(text).root)}


@one_edit()
def empty_cell(text: str, path: Path) -> str:
    """Deletes what the file says about a cell. A row of its own stays, even if it is left empty."""
    file = Splicer(take_back(text, path))
    lines = _lines(file.root)
    if (line := lines.get(words(path))) is None:
        return file.text
    if len(line.member.holder.members) == 1 and (row := lines.get(words(path[:-1]))):
        return file.replace(row.member, {})
    return file.delete(line.member)


@one_edit()
def set_all(text: str, added: dict[Path, Any], changed: dict[Path, Any]) -> str:
    """Each goes where the file has that place or the one around it, or else into its section."""
    file = Splicer(text)
    lines, own = _lines(file.root), {line.words: line for line in _own(file.root)}
    replaced: dict[Member, Any] = {}
    appended: dict[Node, dict[str, Any]] = defaultdict(dict)
    rest: dict[str, dict[str, Any]] = {"add": {}, "change": {}}
    for verb, known, values in (("add", own, added), ("change", lines, changed)):
        for path, value in values.items():
            around = known.get(words(path[:-1]))
            # A band is left to `add`, which finds its place among the others.
            is_band = verb == "add" and words((path[0], "key")) in own
            if verb == "change" and (line := lines.get(words(path))):
                replaced[line.member] = value
            elif around and around.member.value.has_keys and not is_band:
                appended[around.member.value][path[-1]] = value
            else:
                rest[verb][".".join(path)] = value
    for verb, paths in rest.items():
        section = file.root.get(verb)
        if paths and section and not section.value.is_empty:
            if not section.value.has_keys:
                raise cannot_edit(
                    f"`{verb}` must hold paths, each with a value.", "Mend that first."
                )
            appended[section.value] |= paths
            rest[verb] = {}
    text = file.alter_all(replaced, appended)
    for verb, paths in rest.items():
        text = Splicer(text).start_section(verb, paths) if paths else text
    return text
