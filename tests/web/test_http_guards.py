"""Who may ask the server, how much, and what it makes of a request or a game that is at fault."""

import json
import select
import shutil
import signal
import socket
import subprocess
import sys
import time

import pytest
from starlette.testclient import TestClient

import rulewright
from rulewright.web.guard import MOST_BYTES
from rulewright.web.server import application
from tests.saving.test_damaged_saves import UNPLAYABLE, UNREADABLE, bundle
from tests.support.api_server import MAIN, finish, serving
from tests.support.paths import FORMAT_1_SAVE as SAVE
from tests.support.paths import MOOR

SUM = {"rules": ["moor"], "formulas": ["1 + 1"]}
SITE = "https://table.example"
SLOW = {
    "rules": ["moor"],
    "formulas": ["hp"],
    "given": {"temperature": 0},
    "duration": "9 h",
    "trials": 100_000,
    "vary": {"wind": [*range(1000)]},
}


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    """Beside it lies a ruleset that no request may reach."""
    home = shutil.copytree(MOOR, tmp_path_factory.mktemp("guards") / "served")
    shutil.copy(SAVE.with_suffix(".yaml"), home)
    (home.parent / "private.yaml").write_text("name: private\nrules: {diary: 1}")
    (home / "link.yaml").symlink_to(home.parent / "private.yaml")
    (home / "leaning.yaml").write_text("name: leaning\nextends: ../private.yaml")
    return home


@pytest.fixture(scope="module")
def api(home):
    with serving(home) as client:
        yield client


@pytest.fixture(scope="module")
def open_api(home):
    hurry = "import rulewright.web.routes as routes; routes._MOST_SECONDS = -1"
    flags = "--allow-origin", f"{SITE}/", "--allow-host", "Rules.example"
    with serving(home, *flags, first=hurry) as client:
        yield client


def play(api, game, rules="moor", **command):
    return api("play", {"rules": [rules], "game": game, "command": command or {"verb": "show"}})


@pytest.fixture
def game(moor):
    game = moor.start(1)
    game.join("Ada", {"temperature": 0})
    return json.loads(game.dumps())


def test_it_listens_on_loopback_alone(cli, folder, monkeypatch):
    bound = []
    monkeypatch.setattr("uvicorn.Server.run", lambda _, all_: bound.extend(all_[0].getsockname()))
    started = cli("serve", "--api-only", "--port", 0)
    assert bound[0] == "127.0.0.1"
    assert started.err.startswith(f"The API is at http://127.0.0.1:{bound[1]}/api/v1/")


def test_a_port_in_use_is_named(cli, folder):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        refused = cli("serve", "--api-only", "--port", port)
    assert refused.status == 1 and f"port {port}" in refused.err and "--port" in refused.err


@pytest.mark.parametrize("package", ["fastapi", "uvicorn"])
def test_without_the_web_extra_it_says_what_to_install(tmp_path, package):
    program = f"import sys; sys.modules[{package!r}] = None; {MAIN}"
    command = [sys.executable, "-c", program, "serve", "--api-only", "--port", "0"]
    ran = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=60)
    assert ran.returncode == 1 and 'pip install ".[web]"' in ran.stderr
    assert ran.stderr.startswith(f"error: `serve` needs the `web` extra, and `{package}` is not")


@pytest.mark.parametrize("host", ["localhost", "LOCALHOST:80", "127.0.0.1", "[::1]:8420"])
def test_it_goes_by_the_names_of_loopback(api, host):
    assert api("list", headers={"Host": host}).status == 200


@pytest.mark.parametrize(
    "host", ["rules.example", "localhost.example", "x@localhost", "192.0.2.1", "[::1", ""]
)
def test_any_other_host_is_refused(api, host):
    assert api("evaluate", SUM, {"Host": host}).fault == (400, "wrong-host")


def test_a_flag_adds_a_name(open_api):
    assert open_api("list", headers={"Host": "rules.example:443"}).status == 200
    assert open_api("list", headers={"Host": "other.example"}).fault == (400, "wrong-host")


def test_bound_to_every_address_it_takes_any_of_them_and_still_no_name(home):
    """In this process, and with no socket."""
    with TestClient(application(rulewright.Folder(home), bound="0.0.0.0")) as client:
        replies = [client.get("/api/v1/list", headers={"Host": h}) for h in ("192.0.2.1", "a.test")]
    assert [reply.status_code for reply in replies] == [200, 400]


@pytest.mark.parametrize("origin", [SITE, "null", "http://127.0.0.1", "http://localhost:1"])
@pytest.mark.parametrize("method", ["POST", "OPTIONS"])
def test_no_other_site_may_call_it(api, origin, method):
    reply = api("evaluate", SUM, {"Origin": origin}, method)
    assert reply.fault == (403, "wrong-origin")
    assert "Access-Control-Allow-Origin" not in reply.headers


def test_a_flag_lets_one_site_in_and_lets_it_read_a_refusal(open_api):
    asking = {
        "Access-Control-Request-Method": "POST",
        "Access-Control-Request-Headers": "content-type",
        "Access-Control-Request-Private-Network": "true",
    }
    replies = [
        open_api("evaluate", None, {"Origin": SITE, **asking}, "OPTIONS"),
        open_api("evaluate", SUM, {"Origin": SITE}),
        open_api("evaluate", {}, {"Origin": SITE}),
        open_api("evaluate", b" " * (MOST_BYTES + 1), {"Origin": SITE}),
    ]
    assert [one.status for one in replies] == [200, 200, 422, 413]
    assert {one.headers["Access-Control-Allow-Origin"] for one in replies} == {SITE}
    assert replies[0].headers["Access-Control-Allow-Private-Network"] == "true"
    stranger = open_api("evaluate", None, {"Origin": f"{SITE}.test", **asking}, "OPTIONS")
    assert stranger.status == 403 and "Access-Control-Allow-Private-Network" not in stranger.headers
    assert open_api("evaluate", SUM, {"Origin": open_api.url}).status == 200
    assert open_api("evaluate", SUM, {"Origin": f"{SITE}.test"}).fault == (403, "wrong-origin")


@pytest.mark.parametrize(
    "flag", ["--allow-origin=table.example", f"--allow-origin={SITE}/game", f"--allow-host={SITE}"]
)
def test_a_flag_that_could_never_match_is_refused(cli, folder, flag):
    refused = cli("serve", "--api-only", "--port", 0, flag)
    assert refused.status == 2 and "Write it as in" in refused.err


def test_no_request_reaches_a_file_outside_the_folder(api, home):
    paths = ["../private", "../private.yaml", str(home.parent / "private.yaml"), "./moor.yaml"]
    texts = [f"name: x\nextends: {path}" for path in paths]
    texts += [f"rules: {path}\nparty: {{Ada: {{}}}}\nsteps: [pass: 1 h]" for path in paths]
    for source in [*paths, "link", "private", "leaning", *({"text": text} for text in texts)]:
        body = {"rules": [source]}
        assert api("odds", body | {"formulas": ["1"]}).fault == (422, "no-file"), source
        assert api("check", body).data["diagnostics"][0]["code"] == "no-file", source


@pytest.mark.parametrize(
    ("body", "fault"),
    [
        (b"{", (400, "bad-request")),
        (b"\xff\xfe\xfd", (400, "bad-request")),
        (b"[" * 100_000, (400, "bad-request")),
        (
            b'{"rules": ["moor"], "formulas": ["1"], "given": {"hp": %s}}' % (b"9" * 5000),
            (400, "bad-request"),
        ),
        (b"[]", (422, "bad-request")),
        (SUM | {"formula": "1"}, (422, "bad-request")),
        (SUM | {"formulas": ["1"] * 101}, (422, "bad-request")),
        (SUM | {"formulas": ["\ud800"]}, (422, "bad-request")),
        (SUM | {"given": {"\ud800": 1}}, (422, "unknown-name")),
        (SUM | {"given": {"wind": float("nan")}}, (422, "bad-value")),
        (SUM | {"given": {"wearing": json.loads("[" * 500 + "]" * 500)}}, (422, "bad-value")),
        (SUM | {"formulas": ["9 ^ 9 ^ 9"]}, (422, "limit-digits")),
        (SUM | {"rules": [{"text": "#" * 300_000}] * 2}, (422, "limit-request")),
    ],
    ids=lambda one: ascii(one)[-40:],
)
def test_a_fault_in_the_request_is_a_4xx_with_diagnostics(api, body, fault):
    assert api("evaluate", body).fault == fault


def test_a_misspelt_name_gets_the_same_hint_wherever_it_stands(api, home):
    (home / "slip.yaml").write_text("name: slip\nextends: foe/exposur")
    for name in ("foe/exposur", "slip", {"text": "name: x\nextends: foe/exposur"}):
        (fault,) = api("describe", {"rules": [name]}).data["diagnostics"]
        assert fault["hint"] == "Did you mean `foe/exposure`?"


def test_a_wrong_route_method_or_type_gets_diagnostics_too(api):
    assert api("nothing").fault == (404, "bad-request")
    assert api("evaluate").fault == (405, "bad-request")
    assert api("evaluate", SUM, {"Content-Type": "text/plain"}).fault == (400, "bad-request")


def test_a_request_has_a_largest_size_however_it_is_sent(api):
    whole = json.dumps(SUM).encode().ljust(MOST_BYTES)
    assert api("evaluate", whole).status == api("evaluate", iter([whole])).status == 200
    assert api("evaluate", whole + b" ").fault == (413, "limit-request")
    assert api("evaluate", iter([whole, b" "])).fault == (413, "limit-request")


def test_a_command_has_a_fifth_of_the_usual_work(api):
    rules = {"text": "name: x\nstate: {n: integer}\ntriggers: {t: {every: 1 s, do: n = 1000d1}}"}
    body = {"rules": [rules], "command": {"verb": "join", "name": "Ada"}}
    refused = play(api, api("play", body).data["game"], rules, verb="pass", duration="1000 h")
    assert refused.fault == (422, "limit-work")
    assert "2,000,000" in refused.data["diagnostics"][0]["message"]


def test_a_request_that_runs_out_of_time_is_stopped_and_frees_its_place(open_api, game):
    assert [open_api("odds", SLOW).fault for _ in range(6)] == [(422, "limit-request")] * 6
    assert play(open_api, game).fault == (422, "limit-request")


def test_tuning_keeps_to_the_deadline(open_api):
    body = {"rules": ["moor"], "formula": "chill", "vary": {"difficulty": [1, 2]}}
    assert open_api("tune", body | {"target": 1}).fault == (422, "limit-request")
    assert open_api("sensitivity", body).fault == (422, "limit-request")


def test_odds_too_large_for_a_reply_are_refused(api):
    body = {"rules": ["moor"], "formulas": ["d1000"], "duration": "500 s", "every": "1 s"}
    assert api("odds", body).fault == (422, "limit-odds-states")


def test_a_small_ruleset_cannot_ask_for_a_vast_reply(api):
    rows = ", ".join(f"r{number}: {{}}" for number in range(1000))
    column = f"{{type: text, default: {'x' * 70_000}}}"
    text = f"name: x\ntables: {{t: {{columns: {{note: {column}}}, rows: {{{rows}}}}}}}"
    assert api("describe", {"rules": [{"text": text}]}).fault == (422, "limit-request")


@pytest.mark.parametrize(
    "duration", ["1 s " * 30_000, {"value": 1, "unit": "s*" * 60_000}], ids=["text", "unit"]
)
def test_a_very_long_amount_is_refused_unread(api, duration):
    assert api("odds", SUM | {"duration": duration}).fault == (422, "limit-text-length")


def test_slow_odds_stall_no_other_request(home, game):
    patient = "import rulewright.web.routes as routes; routes._MOST_SECONDS = 10**6"
    with serving(home, first=patient) as api:
        slow = {one.sock: one for one in [api.begin("odds", SLOW) for _ in range(5)]}
        # Once one is turned away, the other four are known to be at work.
        (first,), _, _ = select.select([*slow], [], [], 60)
        assert finish(slow.pop(first)).fault == (429, "too-busy")
        assert api("evaluate", SUM).data == {"values": {"1 + 1": 2}}
        assert play(api, game, verb="pass", duration="1 h").data["elapsed"] == 3600
        assert select.select([*slow], [], [], 0)[0] == []
        for connection in slow.values():
            connection.close()


def test_odds_whose_caller_has_gone_give_up_their_place(home):
    patient = "import rulewright.web.routes as routes; routes._MOST_SECONDS = 10**6"
    with serving(home, first=patient) as api:
        slow = [api.begin("odds", SLOW) for _ in range(5)]
        select.select([one.sock for one in slow], [], [], 60)
        for connection in slow:
            connection.close()
        patience = time.monotonic() + 60
        while (found := api("odds", SUM)).status == 429 and time.monotonic() < patience:
            time.sleep(0.1)
        assert found.status == 200


@pytest.mark.skipif(sys.platform == "win32", reason="Windows sends no SIGINT to one process.")
def test_ctrl_c_stops_it_quietly_even_during_slow_odds(home):
    patient = "import rulewright.web.routes as routes; routes._MOST_SECONDS = 10**6"
    with serving(home, first=patient) as api:
        api("odds", SUM)  # on a busy machine, the first imports can outlast the wait at shutdown
        slow = [api.begin("odds", SLOW) for _ in range(5)]
        select.select([one.sock for one in slow], [], [], 60)
        api.process.send_signal(signal.SIGINT)
        assert api.process.wait(30) == 0
        assert {finish(one).fault[0] for one in slow} == {429, 503}


@pytest.mark.parametrize(
    "case", sorted({*UNREADABLE, *UNPLAYABLE} - {"cut short", "a picture", "a list"})
)
def test_a_damaged_game_is_refused(api, case):
    data, reason = (UNREADABLE | UNPLAYABLE)[case]
    for route, rest in (("play", b'"command": {"verb": "show"}'), ("odds", b'"formulas": ["1"]')):
        refused = api(route, b'{"rules": ["vigil"], "game": %s, %s}' % (data, rest))
        assert refused.fault == (422, "newer-format" if case == "newer" else "damaged-save")
        assert reason in refused.data["diagnostics"][0]["message"]


def test_the_rules_that_a_game_names_are_never_loaded(api, game):
    game["rules"] = [{"path": "../private.yaml"}, {"text": "not: [yaml"}]
    answer = play(api, game).answer("play")
    assert answer["game"]["rules"] == [{"path": "moor.yaml"}]
    assert "diary" not in answer["party"]["Ada"]["values"]


def test_a_game_cannot_pass_the_bounds_of_the_rules_by_claiming_an_edit(api, game):
    game["state"]["characters"]["Ada"] |= {"chill": 99, "hp": "all of them"}
    game["definitions"] = {}
    values = play(api, game).answer("play")["party"]["Ada"]["values"]
    assert (values["chill"], values["hp"]) == (4, 8)


@pytest.mark.parametrize("verb", ["log", "undo"])
def test_a_history_that_unpacks_to_too_much_is_refused(api, game, verb):
    game["history"] = {"recent": [], "packed": [bundle(b" " * 20_000_000)]}
    assert play(api, game, verb=verb).fault == (422, "limit-history-bytes")


def test_a_crowd_is_refused_whether_it_is_sent_joins_or_comes_back_by_undo(api, game):
    def of(count):
        names = [f"Ada {number}" for number in range(count)]
        ada = game["state"]["characters"]["Ada"]
        return {"party": names, "characters": dict.fromkeys(names, ada)}

    full = game | {"state": game["state"] | of(100)}
    assert len(play(api, full).data["party"]) == 100
    assert play(api, full, verb="join", name="Bran").fault == (422, "limit-request")
    assert play(api, game | {"state": game["state"] | of(101)}).fault == (422, "limit-request")
    full["history"] = {"recent": [{"log": [], "before": of(101)}], "packed": []}
    assert play(api, full, verb="undo").fault == (422, "limit-request")


def test_a_game_of_long_lists_goes_on_being_played(api):
    rules = {"text": "name: bag\nstate: {bag: list of integer, n: integer}"}
    game = rulewright.loads(rules["text"]).start(1)
    for number in range(21):
        game.join(f"c{number}", {"bag": [1] * 10_000})
    sent = play(api, json.loads(game.dumps()), rules, verb="set", values={"n": 1}, who="c0")
    assert play(api, sent.data["game"], rules, verb="undo").data["party"]["c0"]["values"]["n"] == 0


def test_no_game_is_given_out_that_is_too_large_to_be_sent_back(api, game):
    game["state"]["characters"]["Ada"]["padding"] = ""
    game = play(api, game).data["game"]
    room = MOST_BYTES - len(json.dumps(game))
    game["state"]["characters"]["Ada"]["padding"] = "x" * (room - 2000)
    assert play(api, game, verb="roll", formula="1000d6").fault == (422, "limit-request")
    assert play(api, game, verb="undo").data["party"] == {}


@pytest.mark.parametrize("part", ["drawn", "shared", "a character", "rules", "an undo"])
def test_a_game_has_no_more_keys_than_a_ruleset_may(api, game, part):
    many = {f"n{number}": 1 for number in range(50_001)}
    if part == "rules":
        game["rules"] = [{}] * len(many)
    elif part == "an undo":
        undone = [{"log": [], "before": {"drawn": many}}]
        game["history"] = {"recent": [], "packed": [bundle(json.dumps(undone).encode())]}
    else:
        game["state"].get(part, game["state"]["characters"]["Ada"]).update(many)
    assert play(api, game, verb="undo").fault == (422, "limit-yaml-nodes")
