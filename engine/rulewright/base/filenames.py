"""Names in any script, on a system whose locale says that it knows only ASCII."""

import os
import sys


def _is_ascii_only() -> bool:
    return sys.getfilesystemencoding() == "ascii"


def for_system(name: str) -> str:
    return os.fsdecode(name.encode("utf-8", "surrogateescape")) if _is_ascii_only() else name


def from_system(name: str) -> str:
    return (
        os.fsencode(for_system(name)).decode("utf-8", "surrogateescape")
        if _is_ascii_only()
        else name
    )
