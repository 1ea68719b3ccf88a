"""What the worker calls. JSON crosses as text, so that Pyodide converts no number."""

import json
from collections.abc import Callable, Iterable
from pathlib import Path

from rulewright import Folder, RulesError, RulewrightError
from rulewright.base.cache import CACHE
from rulewright.protocol.handler import TOO_DEEP, Handler, Reply, refusal_for

WARM_CACHE = Path(__file__).with_name("cache.json")


class _AbortedError(Exception):
    pass


class Bridge:
    """Each method gives an HTTP status, a space and the JSON of the reply."""

    def start(self, files: Iterable[tuple[str, Iterable[int]]]) -> str:
        CACHE.restore(json.loads(WARM_CACHE.read_bytes()))
        folder = Folder("/rules")
        folder.path.mkdir()
        try:
            for name, data in files:
                _write(folder, name, bytes(data))
        except RulewrightError as error:
            return _text(refusal_for(error))
        self._handler = Handler(folder)
        return _text(Reply(200, {}))

    def too_deep(self) -> str:
        return _text(TOO_DEEP)

    def call(self, route: str, body: str, is_wanted: Callable[[float], bool]) -> str:
        def progress(done: float) -> None:
            if not is_wanted(done):
                raise _AbortedError

        try:
            return _text(self._handler.handle(route, json.loads(body), progress))
        except RecursionError:
            return self.too_deep()
        except _AbortedError:
            return _text(Reply(499, {"diagnostics": []}))


def _write(folder: Folder, name: str, data: bytes) -> None:
    parts = name.removeprefix("./").split("/")
    is_plain = all(part and not part.startswith(".") and "\\" not in part for part in parts)
    if not (is_plain and name.lower().endswith((".yaml", ".yml"))):
        message = f"`{name[:200]}` cannot be the name of one of `files`."
        raise RulesError("no-file", message, None, "Write it as `a.yaml` or `house/a.yaml`.")
    path = folder.file(name).path
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)


def _text(reply: Reply) -> str:
    return f"{reply.status} {json.dumps(reply.body, allow_nan=False)}"
