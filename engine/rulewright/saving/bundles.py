"""Older commands, compressed. A bundle is checked and copied without being opened."""

import base64
import json
import string
import zlib
from typing import Any, NamedTuple

from rulewright.saving.errors import damaged

_BASE64 = (string.ascii_letters + string.digits + "+/=").encode()


class Bundle(NamedTuple):
    crc32: int
    zlib: str


def packed(commands: list[dict[str, Any]]) -> Bundle:
    text = base64.b64encode(zlib.compress(json.dumps(commands, separators=(",", ":")).encode()))
    return Bundle(zlib.crc32(text), text.decode())


def verified(saved: Any, name: str) -> Bundle:
    text = saved.get("zlib") if isinstance(saved, dict) else None
    if isinstance(text, str) and text.isascii():
        data = text.encode()
        checksum = zlib.crc32(data)
        if checksum == saved.get("crc32") and not data.translate(None, _BASE64):
            return Bundle(checksum, text)
    raise damaged(name, "a part of its history fails its checksum")


def unpacked(bundle: Bundle, most_bytes: int, name: str) -> bytes:
    try:
        return zlib.decompressobj().decompress(base64.b64decode(bundle.zlib), most_bytes)
    except (ValueError, zlib.error):
        raise damaged(name, "a part of its history cannot be unpacked") from None
