"""Runs in Pyodide during the build, since bytecode suits only the Python that wrote it."""

import json
import py_compile
import shutil
import sys
import zipfile
from importlib import invalidate_caches
from pathlib import Path

_OTHER_STAGES = ("assist", "cli", "edits", "handbook", "lsp", "sheets", "web")
_NOT_NEEDED = ("__pycache__", "tests", "benchmarks", "*.pyi", "py.typed", "*.dist-info")


def pack(checkout: str, wheels: str, site: str, out: str) -> str:
    """Writes the archive and the notices, and gives the routes as JSON."""
    _gather(Path(checkout), Path(wheels), Path(site))
    _compile(Path(site))
    sys.path.insert(0, site)
    invalidate_caches()
    _warm_cache()
    Path(out, "engine.bin").write_bytes(_archive(Path(site)))
    Path(out, "NOTICES.txt").write_text(_notices(Path(checkout), Path(wheels)), "utf-8")

    from rulewright.protocol.handler import ROUTES

    keys = ("name", "summary", "request", "reply")
    return json.dumps([{key: getattr(route, key) for key in keys} for route in ROUTES.values()])


def _gather(checkout: Path, wheels: Path, site: Path) -> None:
    unpacked, engine = Path("/tmp/unpacked"), site / "rulewright"
    for wheel in wheels.glob("*.whl"):
        shutil.unpack_archive(wheel, unpacked, "zip")
    needless = shutil.ignore_patterns(*_NOT_NEEDED)
    shutil.copytree(unpacked, site, ignore=needless)
    others = shutil.ignore_patterns(*_NOT_NEEDED, *_OTHER_STAGES)
    shutil.copytree(checkout / "engine/rulewright", engine, ignore=others)
    for name in ("rulesets", "schemas"):
        shutil.copytree(checkout / name, engine / name, ignore=needless)
    shutil.copy(checkout / "clients/javascript/python/bridge.py", site)


def _compile(site: Path) -> None:
    for source in [*site.rglob("*.py")]:
        mode = py_compile.PycInvalidationMode.UNCHECKED_HASH
        py_compile.compile(str(source), f"{source}c", doraise=True, invalidation_mode=mode)
        source.unlink()


def _warm_cache() -> None:
    """With the grammar's tables and the bundled files in it, a first answer parses neither."""
    from bridge import WARM_CACHE

    import rulewright
    from rulewright.base.cache import CACHE

    for bundled in rulewright.list_bundled():
        rulewright.load_scenario(bundled.name)
    WARM_CACHE.write_text(json.dumps(CACHE.snapshot()), "ascii")


def _archive(site: Path) -> bytes:
    """Gzip of a line of JSON with each file's path and size, and then of all their bytes.

    One stream is much smaller than a zip, and JavaScript unpacks it while Python starts.
    """
    import gzip

    files = {str(path): path.read_bytes() for path in sorted(site.rglob("*")) if path.is_file()}
    index = json.dumps({path: len(data) for path, data in files.items()}).encode()
    return gzip.compress(b"".join([index, b"\n", *files.values()]), mtime=0)


def _notices(checkout: Path, wheels: Path) -> str:
    _, credit = (checkout / "README.md").read_text("utf-8").split("\n## Credits\n")
    parts = {"The bundled rules": credit.partition("\n## ")[0]}
    for wheel in sorted(wheels.glob("*.whl")):
        with zipfile.ZipFile(wheel) as archive:
            names = [name for name in archive.namelist() if _is_licence(name)]
            if not names:
                raise LookupError(f"{wheel.name} has no licence to pass on.")
            texts = (archive.read(name).decode() for name in names)
            parts[" ".join(wheel.name.split("-")[:2])] = "\n".join(texts)
    sections = (f"{title}\n{'=' * len(title)}\n\n{text.strip()}\n" for title, text in parts.items())
    return "\n".join(["engine.bin holds the work of others, under these terms.\n", *sections])


def _is_licence(name: str) -> bool:
    file = name.rpartition("/")[2].upper()
    return ".dist-info/" in name and file.startswith(("LICENSE", "COPYING", "NOTICE"))
