"""What the JavaScript itself does, in Node and in a page that cannot share memory."""

import json

from hosts import output_of

import rulewright

SMALL = "name: small\nstate:\n  n: integer\n  part: number\n  way: {type: m, start: 0}\n"
PRELUDE = f"""
const rules = [{{ text: {json.dumps(SMALL)} }}];
const two = async (engine) => (await engine.evaluate({{ rules, formulas: ["2"] }})).values[2];
const endless = {{ rules: ["foe/expedition"], formulas: ["dead"], trials: 100000 }};
"""


def test_only_what_is_meant_is_exported(app):
    code = "console.log(Object.keys(require('rulewright')).join(' '))"
    assert output_of(app, "node", "--eval", code) == "Game RulewrightError connect open\n"


def test_big_integers_and_fractions_cross_whole(js):
    code = """
    const given = { n: 2n ** 70n + 1n, part: { exact: "1/3" }, way: "100000000000000000001 m" };
    const text = '"12345678901234567890"';
    const formulas = ["n + 2", "-n", "part * 3 == 1", "way", "2 ^ 53 - 1", "2 ^ 53", "1/7", text];
    return Object.values((await engine.evaluate({ rules, given, formulas })).values);
    """
    way = {"value": 1e20, "unit": "m", "exact": "100000000000000000001"}
    assert js(PRELUDE + code) == [
        *(f"{2**70 + 3}n", f"-{2**70 + 1}n", True, way),
        *(2**53 - 1, f"{2**53}n", 1 / 7, "12345678901234567890"),
    ]


def test_a_save_with_such_numbers_is_plain_json(js):
    code = """
    const game = new Game(engine, { rules, seed: 2n ** 62n + 1n });
    await game.play({ verb: "join", name: "A" });
    await game.play({ verb: "set", values: { n: 2n ** 70n + 1n, part: "1/3" } });
    const { seed } = await game.play({ verb: "roll", formula: "n + d1" });
    return [seed, JSON.stringify(game.saved)];
    """
    seed, saved = js(PRELUDE + code)
    game = rulewright.resumes(saved)
    assert (seed, game.seed) == (f"{2**62 + 1}n", 2**62 + 1)
    assert (game["A"].values["n"], game["A"].values["part"] * 3) == (2**70 + 1, 1)


def test_what_json_would_lose_is_refused(js):
    code = """
    const ask = (given) => failure(engine.evaluate({ rules, given, formulas: ["n"] }));
    return Promise.all([{ n: NaN }, new Map([["n", 1]]), { n: Promise.resolve(1) }].map(ask));
    """
    assert [error["message"] for error in js(PRELUDE + code)] == [
        "`n` is NaN, which JSON cannot hold.",
        "`given` is a Map, which JSON cannot hold.",
        "`n` is a Promise, which JSON cannot hold.",
    ]


def test_a_refusal_says_where_and_what_to_do(js):
    code = """
    const rules = [{ text: "name: a\\nrules:\\n  first: 1\\n  b: frist", file: "a.yaml" }];
    return failure(engine.evaluate({ rules, formulas: ["b"] }));
    """
    error = js(code)
    assert (error["name"], error["status"]) == ("RulewrightError", 422)
    assert error["message"] == "a.yaml:4:6: Nothing is called `frist`. Did you mean `first`?"
    assert [one["line"] for one in error["diagnostics"]] == [4]


def test_a_refused_action_is_worded_for_a_player(js):
    code = """
    const text = "name: a\\nstate: {n: integer}\\nactions:\\n" +
      "  eat: {requires: {is: n > 0, text: there is no food}, do: n -= 1}";
    const game = new Game(engine, { rules: [{ text }] });
    await game.play({ verb: "join", name: "Ada" });
    return failure(game.play({ verb: "do", action: "eat" }));
    """
    error = js(code)
    assert (error["status"], error["message"]) == (409, "Ada cannot `eat`: there is no food.")
    assert [one["line"] for one in error["diagnostics"]] == [4]


def test_a_game_asks_for_a_die_and_is_unchanged(js):
    code = """
    const game = new Game(engine, { rules });
    const { game: before } = await game.play({ verb: "join", name: "A" });
    const error = await failure(game.play({ verb: "roll", formula: "d6 + 1", dice: { A: [] } }));
    const isUnchanged = game.saved === before;
    const { log } = await game.play({ verb: "roll", formula: "d6 + 1", dice: { A: [4] } });
    return [error.status, error.request.who, error.request.highest, isUnchanged, log.at(-1).value];
    """
    assert js(PRELUDE + code) == [409, "A", 6, True, 5]


def test_overlapping_commands_keep_their_order_past_a_refusal(js):
    code = """
    const game = new Game(engine, { rules, given: { n: 100 } });
    const command = { verb: "set", values: {} };
    const calls = [game.play({ verb: "join", name: "A" })];
    for (const amount of [1, "nonsense", 20]) {
      command.values["n +="] = amount;
      calls.push(game.play(command));
    }
    const settled = await Promise.allSettled(calls);
    return settled.map(({ value, reason }) => value?.party.A.values.n ?? reason.name);
    """
    assert js(PRELUDE + code) == [100, 101, "RulewrightError", 121]


def test_a_command_that_is_aborted_while_it_waits_is_left_out(js):
    code = """
    const game = new Game(engine, { rules });
    const controller = new AbortController();
    const pass = (duration, signal) => game.play({ verb: "pass", duration }, { signal });
    const [, aborted, last] = [pass(1), failure(pass(20, controller.signal)), pass(300)];
    controller.abort();
    return [(await aborted).name, game.saved === undefined, (await last).elapsed];
    """
    assert js(PRELUDE + code) == ["AbortError", True, 301]


def test_a_game_bounds_its_history(js):
    code = """
    const game = new Game(engine, { rules, history: 2 });
    for (let tick = 0; tick < 6; tick++) game.play({ verb: "pass", duration: 10 });
    await game.play({ verb: "undo" });
    const { elapsed } = await game.play({ verb: "undo" });
    return [elapsed, (await failure(game.play({ verb: "undo" }))).name];
    """
    assert js(PRELUDE + code) == [40, "RulewrightError"]


def test_odds_report_progress_and_end_on_one(js):
    code = """
    const heard = [];
    await engine.odds({ ...endless, trials: 10 }, { onProgress: (done) => heard.push(done) });
    return heard;
    """
    *during, last = js(PRELUDE + code)
    assert last == 1
    assert any(0 < done < 1 for done in during)


def test_an_abort_ends_one_call_and_the_others_are_answered(js):
    code = """
    const [running, waiting] = [new AbortController(), new AbortController()];
    const onProgress = () => running.abort();
    const first = failure(engine.odds(endless, { signal: running.signal, onProgress }));
    const second = failure(engine.odds(endless, { signal: waiting.signal }));
    const third = two(engine);
    waiting.abort(new RangeError("my reason"));
    const late = failure(engine.list({ signal: running.signal }));
    const names = [(await first).name, (await second).message, (await late).name];
    return [...names, await third, globalThis.crossOriginIsolated ?? false];
    """
    assert js(PRELUDE + code) == ["AbortError", "my reason", "AbortError", 2, False]


def test_an_error_in_a_listener_ends_the_call(js):
    code = """
    const onProgress = () => { throw new Error("enough"); };
    return [(await failure(engine.odds(endless, { onProgress }))).message, await two(engine)];
    """
    assert js(PRELUDE + code) == ["enough", 2]


def test_own_files_extend_each_other_and_closing_rejects_every_call(js):
    code = """
    const own = await open({ files: {
      "base.yaml": "\\ufeffname: base\\r\\nrules: {a: 1}\\r\\n",
      "häuser/more.yml": "name: more\\nextends: ../base.yaml\\nchange: {a: previous + 1}",
    } });
    const { values } = await own.evaluate({ rules: ["häuser/more"], formulas: ["a"] });
    const calls = [own.odds(endless), two(own)].map(failure);
    await own.close();
    await own.close();
    const errors = await Promise.all([...calls, failure(two(own))]);
    return [values.a, ...errors.map((error) => error.message)];
    """
    assert js(PRELUDE + code) == [2, *["This engine has been closed."] * 3]


def test_files_that_cannot_be_used_are_refused(js):
    code = """
    const bad = [{ "../a.yaml": "" }, { "a.yaml": { name: "a" } }, new Map()];
    return Promise.all(bad.map(async (files) => (await failure(open({ files }))).message));
    """
    outside, parsed, mapped = js(code)
    assert outside.startswith("`../a.yaml` cannot be the name of one of `files`.")
    assert parsed == "The file `a.yaml` must be a string or a Uint8Array."
    assert mapped.startswith("`files` must be a plain object")
