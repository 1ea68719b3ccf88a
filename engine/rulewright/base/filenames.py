"""Names in any script, on a system whose locale says that it knows only ASCII."""

import os
import sys


def for_system(name: str) -> str:
    if sys.getfilesystemencoding() != "ascii":
        return name
    return os.fsdecode(name.encode("utf-8", "surrogateescape"))


def from_system(name: str) -> str:
    if sys.getfilesystemencoding() != "ascii":
        return name
    return os.fsencode(for_system(name)).decode("utf-8", "surrogateescape")
