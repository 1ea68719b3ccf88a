"""Runs a test's JavaScript in Node or in Chromium, against the package as npm installed it."""

import json
import subprocess
import threading
from contextlib import contextmanager, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

# Gives `run`. A snippet is the body of an async function, which sees these names and its `data`.
RUNNER = """
async (rulewright) => {
  const failure = (promise) => promise.then(() => "It did not fail.", (error) => ({
    ...error, name: error.name, message: error.message,
  }));
  const names = { ...rulewright, engine: await rulewright.open(), failure };
  const AsyncFunction = (async () => {}).constructor;
  return async (request) => {
    const [code, data] = JSON.parse(request);
    const snippet = new AsyncFunction("data", ...Object.keys(names), code);
    const outcome = await snippet(data, ...Object.values(names)).then(
      (result) => ({ result }), (error) => ({ thrown: error.stack }),
    );
    return JSON.stringify(outcome, (_, is) => (typeof is === "bigint" ? `${is}n` : is));
  };
}
"""
_NODE = f"""
import {{ createInterface }} from "node:readline";
const run = await ({RUNNER})(await import("rulewright"));
for await (const line of createInterface(process.stdin)) console.log(await run(line));
"""


def result_of(send, code, data=None):
    outcome = json.loads(send(json.dumps([code, data])))
    assert "thrown" not in outcome, outcome["thrown"]
    return outcome.get("result")


@contextmanager
def node(app):
    command = ["node", "--input-type=module", "--eval", _NODE]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen(command, cwd=app, **pipes) as process:

        def send(request):
            print(request, file=process.stdin, flush=True)
            return process.stdout.readline()

        try:
            yield partial(result_of, send)
        finally:
            process.kill()


def in_page(page):
    module = 'await import("/node_modules/rulewright/dist/browser.js")'
    page.evaluate(f"async () => {{ globalThis.run = await ({RUNNER})({module}); }}")
    return partial(result_of, partial(page.evaluate, "(request) => run(request)"))


def output_of(app, *command):
    ran = subprocess.run(command, cwd=app, capture_output=True, encoding="utf-8", timeout=600)
    assert ran.returncode == 0, ran.stdout + ran.stderr
    return ran.stdout


class _Files(SimpleHTTPRequestHandler):
    """Under `/without-NAME/` it serves the same, but for the file of that name."""

    def translate_path(self, path):
        _, first, rest = f"{path}/".split("/", 2)
        if first.startswith("without-"):
            path = "/missing" if path.endswith(first.removeprefix("without-")) else rest[:-1]
        return super().translate_path(path)

    def handle(self):
        with suppress(ConnectionError):  # a worker that is ended drops its downloads
            super().handle()

    def log_message(self, *_):
        pass


@contextmanager
def static_files(folder):
    """With no header for cross-origin isolation, as most tabletops serve them."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Files, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()
