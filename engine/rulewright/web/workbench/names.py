"""Any name that a GM types, as a file that every system can hold, and back."""

import re
import unicodedata
from urllib.parse import unquote

from rulewright import GivenError

_MOST_BYTES = 240
# What Windows forbids is avoided everywhere, since a folder gets passed around: some signs, the
# names of its devices, and a dot at the end. A dot at the start would hide the file.
_UNSAFE = re.compile(
    r"""[\x00-\x1f\x7f<>:"/\\|?*] | %(?=[0-9a-f]{2}) | ^\. | \.$
    | ^(?=(?:con|prn|aux|nul|(?:com|lpt)[0-9¹²³])\ *(?:\.|$)).""",
    re.IGNORECASE | re.VERBOSE,
)


def file_for(name: str, ending: str) -> str:
    """`Tom & Ann` is `Tom & Ann.json`, and `Day 1/2` is `Day 1%2F2.json`."""
    name = unicodedata.normalize("NFC", name).strip().removesuffix(ending)
    if not name:
        raise GivenError("empty-value", "Type a name.")
    file = _UNSAFE.sub(lambda found: f"%{ord(found[0]):02X}", name) + ending
    if len(file.encode("utf-8", "surrogatepass")) > _MOST_BYTES:
        raise GivenError("bad-value", "That name is too long.", None, "Type a shorter one.")
    return file


def name_of(file: str) -> str:
    return unquote(re.sub(r"\.(json|ya?ml)$", "", file, flags=re.IGNORECASE))
