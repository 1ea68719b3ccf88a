"""Under Pyodide the engine must answer just as it does under CPython."""

import json
from pathlib import Path

import pytest
from hosts import output_of
from tests.support.paths import LANGUAGE, MISTAKES

import rulewright
from rulewright.protocol.handler import ROUTES, Handler

RULES = ["foe/exposure"]
COLD = {"rules": RULES, "given": {"temperature": "-10 °C"}}
NIGHT = COLD | {"duration": "3 h", "formula": "cold >= 4"}
REQUESTS = [
    ("list", None),
    ("describe", {"rules": RULES}),
    ("check", {"rules": [*RULES, {"text": "name: a\nchange: {cold_intervl: 5 min}"}]}),
    ("evaluate", COLD | {"formulas": ["cold_modifier", "felt_in_cold as °F", "1/3", '"é🐎"']}),
    ("explain", COLD | {"formula": "cold_modifier", "units": "us"}),
    ("roll", COLD | {"formula": "4d6 + d100", "seed": 2**40}),
    ("play", COLD | {"seed": 1, "command": {"verb": "join", "name": "Zoë"}}),
    ("odds", COLD | {"duration": "6 h", "formulas": ["dead", "cold"]}),
    ("odds", {"rules": ["foe/blizzard"], "formulas": ["count(one for one in party if one.dead)"]}),
    ("odds", {"rules": ["foe/expedition"], "formulas": ["dead"], "trials": 5, "seed": 3}),
    ("tune", NIGHT | {"target": "50%", "vary": {"cold_interval": "20 min to 40 min by 10 min"}}),
    ("sensitivity", NIGHT | {"vary": {"endurance": [4, 6]}}),
    ("evaluate", {"rules": ["foe/exposur"], "formulas": ["1"]}),
    ("evaluate", {"rules": RULES, "formula": "1"}),
    ("evaluate", {"rules": RULES, "formulas": ["1 / (cold - cold)"]}),
    ("evaluate", {"rules": RULES, "formulas": ["[n for n in 1 to 2 ^ 40]"]}),
    ("evaluate", {"rules": RULES, "formulas": ["1"], "given": {"wearing": [f"{2**40} x robe"]}}),
    ("play", {"rules": RULES, "game": {"kind": "a shopping list"}, "command": {"verb": "show"}}),
]
ASK = """
const ask = (engine, route, body) => engine[route](body ?? undefined).then(
  (reply) => [200, reply],
  (error) => {
    if (!(error instanceof RulewrightError)) throw error;
    return [error.status, { diagnostics: error.diagnostics, request: error.request }];
  },
);
"""


@pytest.fixture(scope="module")
def cpython(tmp_path_factory):
    handler = Handler(rulewright.Folder(tmp_path_factory.mktemp("empty")))
    return lambda route, body: as_json(handler.handle(route, body))


def as_json(data):
    return json.loads(json.dumps(data))


def texts_in(folder):
    paths = sorted(folder.rglob("*.yaml"))
    return {path.relative_to(folder).as_posix(): [*path.read_bytes()] for path in paths}


def test_there_is_a_method_and_a_request_for_each_route(js):
    assert js("return Object.keys(engine)") == [*ROUTES, "close"]
    assert {route for route, _ in REQUESTS} == {*ROUTES}


@pytest.mark.parametrize("request_", REQUESTS, ids=lambda request: request[0])
def test_a_reply_is_the_same(js, cpython, request_):
    assert js(ASK + "return ask(engine, ...data)", request_) == cpython(*request_)


def test_each_mistake_draws_the_same_message(js):
    names = [file.stem for file in sorted(MISTAKES.glob("*.yaml"))]
    code = """
    const files = Object.entries(data.files).map(([name, bytes]) => [name, Uint8Array.from(bytes)]);
    const own = await open({ files: Object.fromEntries(files) });
    const replies = await Promise.all(data.names.map((name) => ask(own, "check", {rules: [name]})));
    await own.close();
    return replies;
    """
    replies = js(ASK + code, {"files": texts_in(MISTAKES), "names": names})
    handler = Handler(rulewright.Folder(MISTAKES))
    for name, reply in zip(names, replies, strict=True):
        assert reply[1]["diagnostics"], name
        assert reply == as_json(handler.handle("check", {"rules": [name]})), name


def chain(link):
    rules = "".join(f"  r{n}: {link.replace('@', f'r{n - 1}')}\n" for n in range(1, 198))
    return f"name: a\ninputs:\n  r0: {{type: integer, default: 1}}\nrules:\n{rules}  a: r197\n"


def formula(text):
    return f"name: a\ninputs:\n  n: {{type: integer, default: 1}}\nrules:\n  a: '{text}'\n"


DEEP = {
    "a chain": chain("@ + 1"),
    "a chain of loops": chain("sum(@ + x for x in [1])"),
    "a chain of lists": chain("max(max([@ + x for x in [1]]) + y for y in [0])"),
    "brackets": formula("(n + " * 60 + "n" + ")" * 60),
    "calls": formula("max(n, " * 60 + "n" + ")" * 60),
    "choices": formula("if n == 0 then 0 else " * 60 + "n"),
    "a long sum": formula("n + " * 3000 + "n"),
    "too many brackets": formula("(n + " * 5000 + "n" + ")" * 5000),
    "too many signs": formula("not " * 5000 + "yes"),
    "too many columns": formula("n" + ".n" * 5000),
    "too many lists": "name: a\ntext: " + "[" * 5000,
}


@pytest.mark.parametrize("name", DEEP)
def test_the_deepest_rules_fit_on_a_workers_stack(js, cpython, name):
    rules = {"rules": [{"text": DEEP[name]}]}
    for request in (
        ("evaluate", rules | {"formulas": ["a"]}),
        ("odds", rules | {"formulas": ["a"]}),
    ):
        assert js(ASK + "return ask(engine, ...data)", request) == cpython(*request)


def test_what_overflows_the_stack_is_refused_and_the_engine_goes_on(js):
    rules = [{"text": formula("n" + ".n" * 20_000 + " +")}]
    request = ("evaluate", {"rules": rules, "formulas": ["a"]})
    status, fault = js(ASK + "return ask(engine, ...data)", request)
    assert (status, fault["diagnostics"][0]["code"]) == (422, "limit-request")
    request = ("evaluate", {"rules": RULES, "formulas": ["1 + 1"]})
    assert js(ASK + "return ask(engine, ...data)", request) == [200, {"values": {"1 + 1": 2}}]


FIRST = [
    {"verb": "join", "name": "Clover", "given": {"endurance": 6}},
    {"verb": "join", "name": "Zuri", "given": {"race": "zebra", "wearing": ["heavy robes"]}},
    {"verb": "set", "values": {"temperature": "15 °F"}},
    {"verb": "pass", "duration": "2 h"},
]
PLAY = """
const game = new Game(engine, data.options);
await Promise.all(data.commands.map((command) => game.play(command)));
return [JSON.stringify(game.saved), (await game.play({ verb: "log" })).log];
"""


def test_a_seeded_game_is_the_same_and_its_save_passes_both_ways(js):
    game = rulewright.load(*RULES).start(7)
    for join in FIRST[:2]:
        game.join(join["name"], join["given"])
    game.set({"temperature": "15 °F"})
    game.advance("2 h")
    saved, log = js(PLAY, {"options": {"rules": RULES, "seed": 7}, "commands": FIRST})
    assert json.loads(saved) == json.loads(game.dumps())
    assert log == [entry.to_json() for entry in game.log]
    assert sum(entry["kind"] == "check" for entry in log) >= 4

    resumed = rulewright.resumes(saved)
    resumed.advance("1 h")
    hour = [{"verb": "pass", "duration": "1 h"}]
    options = {"rules": RULES, "game": json.loads(resumed.dumps())}
    saved, _ = js(PLAY, {"options": options, "commands": hour})
    game.advance("1 h")
    game.advance("1 h")
    assert json.loads(saved) == json.loads(game.dumps())


# No route runs examples, so this starts the package's Python by itself.
EXAMPLES = """
import { startPython } from "./node_modules/rulewright/dist/python.js";
import * as pyodide from "./node_modules/pyodide/pyodide.mjs";

export async function examples(folder, archive, code) {
  return (await startPython(pyodide, folder, archive)).runPython(code);
}
"""


def examples_code(*more_files):
    return f"""
import json, pathlib, rulewright
for name, data in {dict(*more_files)!r}.items():
    pathlib.Path(name).write_bytes(bytes(data))
names = [one.name for one in rulewright.list_bundled()] + {[*dict(*more_files)]!r}
found = rulewright.run_examples(*names).results
json.dumps([[one.name, one.passed, [entry.to_json() for entry in one.log]] for one in found])
"""


def examples_in_cpython(*more_files):
    names = [one.name for one in rulewright.list_bundled()]
    found = rulewright.run_examples(*names, *more_files).results
    assert len(found) > 100
    return [[one.name, True, [entry.to_json() for entry in one.log]] for one in found]


def test_the_bundled_examples_and_those_of_the_language_pass_in_node(app):
    files = texts_in(LANGUAGE)
    (app / "examples.py").write_text(examples_code(files), "utf-8")
    main = """
    import { readFileSync } from "node:fs";
    const archive = new Response(readFileSync("node_modules/rulewright/dist/engine.bin"));
    const code = readFileSync("examples.py", "utf8");
    console.log(await examples("node_modules/pyodide", Promise.resolve(archive), code));
    """
    (app / "examples.mjs").write_text(EXAMPLES + main, "utf-8")
    found = json.loads(output_of(app, "node", "examples.mjs"))
    assert found == examples_in_cpython(*(Path(LANGUAGE, name) for name in files))


def test_the_bundled_examples_pass_in_chromium(app, visit):
    main = """
    const archive = fetch("node_modules/rulewright/dist/engine.bin");
    onmessage = ({ data }) =>
      examples("node_modules/pyodide", archive, data).catch(String).then(postMessage);
    """
    (app / "examples-worker.js").write_text(EXAMPLES + main, "utf-8")
    ask = """(code) => new Promise((resolve, reject) => {
      const worker = new Worker("examples-worker.js", { type: "module" });
      worker.onmessage = ({ data }) => resolve(data);
      worker.onerror = reject;
      worker.postMessage(code);
    })"""
    with visit("/") as page:
        assert json.loads(page.evaluate(ask, examples_code())) == examples_in_cpython()
