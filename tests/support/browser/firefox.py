"""Drives an ordinary Firefox over WebDriver BiDi. Playwright needs a build of its own."""

import json
import os
import subprocess
import time
from contextlib import contextmanager
from itertools import count

from websockets.sync.client import connect

ENTER, ESCAPE, CONTROL, END = "\ue007", "\ue00c", "\ue009", "\ue010"


@contextmanager
def firefox(program, profile, patience):
    arguments = ["--headless", "--no-remote", "--remote-debugging-port=0", "--profile", profile]
    process = subprocess.Popen(
        [program, *arguments],
        env=os.environ | {"HOME": str(profile)},
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )
    try:
        notice = profile / "WebDriverBiDiServer.json"
        _wait(lambda: notice.exists() and notice.read_text().endswith("}"), 4 * patience, "Firefox")
        port = json.loads(notice.read_text())["ws_port"]
        with connect(f"ws://127.0.0.1:{port}/session", max_size=None, proxy=None) as socket:
            yield Tab(socket, patience)
    finally:
        process.terminate()
        process.wait()


def _wait(find, seconds, wanted):
    deadline = time.monotonic() + seconds
    while not (found := find()):
        assert time.monotonic() < deadline, f"waited in vain for {wanted}"
        time.sleep(0.2)
    return found


class Tab:
    def __init__(self, socket, patience):
        self._socket, self._patience, self._ids = socket, patience, count(1)
        self.faults = []
        """Errors in the page's console."""
        self._send("session.new", capabilities={})
        self._send("session.subscribe", events=["log.entryAdded"])
        self._context = self._send("browsingContext.create", type="tab")["context"]
        self._in_tab("browsingContext.setViewport", viewport={"width": 1360, "height": 900})

    def _send(self, method, **params):
        number = next(self._ids)
        self._socket.send(json.dumps({"id": number, "method": method, "params": params}))
        while (reply := json.loads(self._socket.recv(self._patience))).get("id") != number:
            if reply["params"]["level"] == "error":
                self.faults.append(reply["params"]["text"])
        if reply["type"] == "error":
            raise RuntimeError(f"{method}: {reply['message']}")
        return reply["result"]

    def _in_tab(self, method, **params):
        return self._send(method, context=self._context, **params)

    def _call(self, function, *arguments):
        try:
            reply = self._send(
                "script.callFunction",
                functionDeclaration=function,
                arguments=arguments,
                target={"context": self._context},
                awaitPromise=True,
            )
        except RuntimeError:  # the page is being replaced
            return {}
        return reply.get("result", {})

    def until(self, expression):
        _wait(
            lambda: self._call(f"() => !!({expression})").get("value"), self._patience, expression
        )

    def sees(self, words, within="body"):
        self.until(
            f"document.querySelector({json.dumps(within)}).textContent.includes({json.dumps(words)})"
        )

    def visit(self, address):
        self._in_tab("browsingContext.navigate", url=address, wait="complete")

    def reload(self):
        self._in_tab("browsingContext.reload", wait="complete")

    def click(self, selector, words=""):
        """With the mouse, on the first that holds these words, once it stands still in view."""
        find = f"""async () => {{
          const one = [...document.querySelectorAll({json.dumps(selector)})]
            .find((one) => one.checkVisibility() && one.textContent.includes({json.dumps(words)}));
          one.scrollIntoView({{ block: "center" }});
          const place = () => JSON.stringify(one.getBoundingClientRect()), before = place();
          await new Promise((done) => setTimeout(done, 200));
          return place() === before && one.isConnected ? one : null;
        }}"""
        node = _wait(lambda: self._call(find).get("sharedId"), self._patience, (selector, words))
        origin = {"type": "element", "element": {"sharedId": node}}
        moves = [{"type": "pointerMove", "x": 0, "y": 0, "origin": origin}]
        moves += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self._in_tab(
            "input.performActions", actions=[{"type": "pointer", "id": "mouse", "actions": moves}]
        )

    def type(self, keys, holding=""):
        strokes = [("keyDown", key) for key in holding]
        strokes += [(kind, key) for key in keys for kind in ("keyDown", "keyUp")]
        strokes += [("keyUp", key) for key in holding]
        actions = [{"type": kind, "value": key} for kind, key in strokes]
        self._in_tab(
            "input.performActions", actions=[{"type": "key", "id": "keys", "actions": actions}]
        )
