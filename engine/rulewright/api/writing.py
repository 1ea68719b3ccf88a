"""Writes the files that a user asks a front end for."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from rulewright.api.loading import load
from rulewright.api.rules import Rules
from rulewright.api.starter import starter
from rulewright.base.errors import GivenError
from rulewright.base.filenames import for_system, from_system
from rulewright.base.names import printable
from rulewright.loading.resolver import SUFFIXES, is_yaml
from rulewright.loading.yaml.emitter import as_lines
from rulewright.saving import files

_HEAD_BYTES = 500


def _not_written(name: str, reason: str, hint: str | None = None) -> GivenError:
    return GivenError("cannot-write", f"`{name}` was not written: {reason}.", None, hint)


@contextmanager
def _writing(name: str) -> Iterator[Path]:
    try:
        yield Path(for_system(name))
    except (OSError, ValueError, RuntimeError) as error:
        raise _not_written(name, error.args[-1]) from None


def write_file(name: str, data: bytes, *, folders: bool = False) -> None:
    with _writing(name) as path:
        if folders:
            path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)


def replace_file(name: str, data: bytes, kind: str, is_of_kind: Callable[[bytes], bool]) -> None:
    """Write all or nothing, and only over an empty file or one that starts like its kind."""
    with _writing(name) as path:
        path = path.resolve()
        is_free = not path.exists()
        if path.is_file():
            with path.open("rb") as file:
                is_free = not (head := file.read(_HEAD_BYTES)) or is_of_kind(head)
    if not is_free:
        hint = "Choose another name, or delete it."
        raise _not_written(name, f"it exists, and is not {kind}", hint)
    files.write_file(path, name, data)


def house_rule_path(name: str) -> Path | None:
    """None where the name is nothing but an ending."""
    path = Path(name if is_yaml(name) else f"{name}.yaml")
    return None if path.name.strip().lower() in SUFFIXES else path


def write_house_rule(path: Path, bases: list[str]) -> None:
    """A new file that extends these rules, with suggestions for what to alter."""
    rules = load(*bases)
    text = starter(str(path), [_as_base(base, path.parent) for base in bases], rules)
    write_new_file(str(path), text)


def require_new(path: Path) -> None:
    """Before long work whose result is to go there."""
    with _writing(str(path)) as target:
        if os.path.lexists(target):
            raise _not_written(str(path), "it exists already", "Choose another name, or delete it.")
        if not target.parent.is_dir():
            raise _not_written(str(path), "its folder does not exist")


def write_changes(
    path: Path, rules: Rules, changes: dict[str, Any], comment: Sequence[str], title: str = ""
) -> None:
    """A new house rule that extends these rules."""
    bases = [
        address.bundled or _as_base(from_system(str(address.path)), path.parent)
        for address in rules._addresses
    ]
    names = {"name": printable(path.stem)} | ({"title": printable(title)} if title else {})
    head = as_lines({**names, "extends": bases if bases[1:] else bases[0]})
    notes = [f"# {printable(line)}" for line in comment]
    write_new_file(
        str(path),
        "\n".join([*notes, *head, "change:", *(f"  {line}" for line in as_lines(changes)), ""]),
    )


def write_new_file(name: str, text: str) -> None:
    with _writing(name) as target:
        try:
            with target.open("x", encoding="utf-8", errors="replace") as file:
                file.write(text)
        except FileExistsError:
            raise _not_written(name, "it exists already") from None


def _as_base(rules: str, folder: Path) -> str:
    """How `extends` names these rules from a file in that folder."""
    if not os.path.isfile(for_system(rules)):
        return rules
    if not is_yaml(rules):
        message = f"A house rule can extend only a `.yaml` file, and `{rules}` is not one."
        raise GivenError("no-file", message, None, "Rename it.")
    # Resolved, since `..` leads out of where a linked folder really is.
    file = Path(rules).parent.resolve() / Path(rules).name
    try:
        relative = Path(os.path.relpath(file, folder.resolve())).as_posix()
    except ValueError:  # on another drive
        return file.as_posix()
    return relative if relative.startswith("../") else f"./{relative}"
