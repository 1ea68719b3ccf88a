"""Each route of the HTTP API, as an app in another language uses it."""

import json
import re
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from itertools import product

import pytest
import requests
import schemathesis
from hypothesis import Phase, given, settings
from schemathesis import GenerationMode, checks

from tests.support import hearth, pack
from tests.support.api_server import serving
from tests.support.paths import MOOR
from tests.varying import bridge

PAGE = MOOR.parent.parent / "docs" / "http.md"
HOUSE = {"text": "name: mine\ntitle: Harder\nchange: {difficulty: previous + 5}"}
HEARTH = {"rules": [{"text": hearth.RULES}]}


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    return shutil.copytree(MOOR, tmp_path_factory.mktemp("http") / "served")


@pytest.fixture(scope="module")
def api(home):
    with serving(home) as client:
        yield client


class Table:
    """A client that keeps the game between commands."""

    def __init__(self, api):
        self.api = api
        self.request = {"rules": ["moor"]}
        self.request["game"] = self.send("start", {"seed": 7}).answer("play")["game"]

    def send(self, verb, beside=None, **command):
        body = self.request | {"command": {"verb": verb, **command}} | (beside or {})
        return self.api("play", body)

    def __call__(self, verb, **command):
        answer = self.send(verb, **command).answer("play")
        self.request["game"] = answer.pop("game")
        return answer


@pytest.fixture
def table(api):
    table = Table(api)
    table("set", values={"temperature": "0 °C"})
    table("join", name="Ada", given={"grit": 3})
    return table


def test_evaluate_takes_back_what_it_gives(api):
    body = {"rules": ["foe/exposure"], "formulas": ["cold_modifier", "temperature"]}
    assert api("evaluate", body | {"given": {"temperature": "-5 °C"}}).answer("eval") == {
        "values": {"cold_modifier": -10, "temperature": {"value": -5, "unit": "°C", "exact": "-5"}}
    }
    zero = api("evaluate", body | {"given": {"temperature": "0 °F"}}).data["values"]["temperature"]
    again = body | {"given": {"temperature": zero}, "formulas": ["temperature == 0 °F"]}
    assert api("evaluate", again).data == {"values": {"temperature == 0 °F": True}}


def test_list_describe_explain_and_roll(api):
    listed = api("list").answer("list")
    assert listed["folder"] == ["crossing", "moor", "wet-moor"]
    assert "foe/exposure" in [one["name"] for one in listed["bundled"]]
    (grit,) = api("describe", {"rules": ["moor"], "name": "grit"}).answer("describe")["definitions"]
    assert (grit["file"], grit["field"]["max"]) == ("moor.yaml", 6)
    body = {"rules": ["moor", HOUSE], "formula": "difficulty"}
    assert api("explain", body).answer("explain")["value"] == 15
    rolled = api("roll", body | {"formula": "3d1 + grit", "given": {"grit": 4}}).answer("roll")
    assert (rolled["value"], rolled["dice"][0]["faces"]) == (7, [1, 1, 1])


def test_a_party_shares_a_world(api):
    table = Table(api)
    table.request = dict(HEARTH)
    start = {"starts": "5:00", "given": {"barrel": "3 l", "grit": 2}}
    table.request["game"] = table.send("join", start, name="Ada").answer("play")["game"]
    joined = table("join", name="Bo", given={"friend": "Ada"})
    assert (joined["starts"], joined["party"]["Bo"]["values"]["grit"]) == (5 * 3600, 2)
    assert table.send("do", action="drink").fault == (409, "refused")
    drunk = table("do", action="drink", if_able=True)
    assert (drunk["log"][-1]["kind"], drunk["shared"]["values"]["barrel"]["value"]) == ("skip", 1)
    tended = table("do", action="tend", arguments={"patient": "Bo"}, who="Ada", dice=[4])
    assert tended["party"]["Bo"]["summary"] == {"chill": -1}
    assert table.send("set", values={"barrel": 0}, who="Ada").fault == (422, "shared-for-one")

    needed = table.send("pass", duration="until 6:00", dice={"GM": []})
    assert (needed.fault, needed.data["request"]["who"]) == ((409, "dice-needed"), "GM")
    dawn = table("pass", duration="until 6:00", dice={"GM": [2]})
    assert (dawn["elapsed"], dawn["shared"]["summary"]["sky"]) == (3600, "snow")
    assert [one["value"] for one in table("roll", formula="1", who="GM")["log"]] == [1]
    table("set", values={"leader": "Ada", "barrel": 0, "friend": None})
    left = table("leave", who="Ada", dice={"GM": [4]})["shared"]["values"]
    assert (left["leader"], left["barrel"]["value"]) == (None, 4)

    for key, value in start.items():
        assert table.send("show", {key: value}).fault == (422, "conflicting-keys")
    odds = table.request | {"formulas": ["sky"], "starts": "5:00"}
    assert api("odds", odds).fault == (422, "conflicting-keys")


def test_each_question_takes_a_time_of_day_and_shared_values(api):
    night = HEARTH | {"given": {"season": "winter"}}
    for body, cold in (night, True), (night | {"starts": "12:00"}, False):
        values = api("evaluate", body | {"formulas": ["cold", "leader"]}).answer("eval")["values"]
        assert values == {"cold": cold, "leader": None}
        for route in ("explain", "roll"):
            assert api(route, body | {"formula": "cold"}).answer(route)["value"] is cold
    body = HEARTH | {"formulas": ["sky"], "starts": 5 * 3600, "duration": "1 h", "who": "GM"}
    sky = api("odds", body).answer("odds")["party"]["character"]["sky"]
    assert {one["value"]: one["exact"] for one in sky} == {"clear": "2/3", "snow": "1/3"}
    assert api("odds", body | {"starts": "noon"}).fault == (422, "bad-value")


def test_check_gives_faults_as_its_answer_and_the_others_as_a_refusal(api):
    faulty = {"text": HOUSE["text"].replace("previous", "gritt"), "file": "mine.yaml"}
    found = api("check", {"rules": ["moor", faulty]}).answer("check")["diagnostics"]
    assert [(one["code"], one["file"], one["line"]) for one in found] == [
        ("unknown-name", "mine.yaml", 3)
    ]
    refused = api("evaluate", {"rules": ["moor", faulty], "formulas": ["1"]})
    assert (refused.fault, refused.data["diagnostics"]) == ((422, "unknown-name"), found)
    assert api("check", {"rules": ["crossing"]}).answer("check")["diagnostics"] == []


def test_an_edit_in_the_folder_is_seen_at_once(api, home):
    body, file = {"rules": ["edited"], "formulas": ["n"]}, home / "edited.yaml"
    for number in (1, 22):
        file.write_text(f"name: edited\nrules: {{n: {number}}}")
        assert api("evaluate", body).data == {"values": {"n": number}}
    file.unlink()
    assert api("evaluate", body).fault == (422, "no-file")


def test_every_verb_plays_as_python_does(table, moor):
    game = moor.start(7)
    game.set({"temperature": "0 °C"})
    game.join("Ada", {"grit": 3})
    for verb, command, entries in [
        ("join", {"name": "Bran"}, lambda: game.join("Bran")),
        (
            "pass",
            {"duration": "9 h", "until": "chill > 0"},
            lambda: game.advance("9 h", "chill > 0"),
        ),
        (
            "set",
            {"values": {"chill +=": 1}, "who": "Ada"},
            lambda: game.set({"chill +=": 1}, "Ada"),
        ),
        ("do", {"action": "sip", "who": ["Ada"]}, lambda: game.do("sip", who="Ada")),
        ("roll", {"formula": "d1000"}, lambda: game.roll("d1000")),
        ("undo", {}, game.undo),
        ("leave", {"who": "Ada"}, lambda: game.leave("Ada")),
        ("pass", {"duration": 5400}, lambda: game.advance(5400)),
        ("show", {}, list),
        ("log", {}, lambda: game.log),
    ]:
        assert table(verb, **command) == game.to_json(log=entries()), verb


def test_a_die_is_asked_for_without_the_server_waiting(table):
    for faces, at in (([], 3600), ([20], 7200)):
        asking = table.send("pass", duration="2 h", dice={"Ada": faces})
        assert asking.fault == (409, "dice-needed")
        assert asking.data["request"]["at"] == at
    assert asking.data["request"]["text"] == "Ada must roll d20 for cold_roll, needing 8 or more"
    answer = table("pass", duration="2 h", dice={"Ada": [20, 7]})
    assert answer["party"]["Ada"]["values"]["chill"] == 1


def test_a_refusal_and_a_slip_have_their_own_statuses(table):
    assert table.send("do", action="sip").fault == (409, "refused")
    assert table.send("do", action="gulp").fault == (422, "unknown-name")
    assert table.send("start").fault == table.send("show", {"seed": 1}).fault
    assert table.send("start").fault == (422, "conflicting-keys")


def test_the_server_keeps_nothing_and_any_other_can_go_on(table, home):
    def hours(_):
        return table.send("pass", duration="3 h").answer("play")

    with ThreadPoolExecutor(4) as pool:
        first, *others = pool.map(hours, range(4))
    with serving(home) as table.api:
        assert [*others, hours(0)] == [first] * 4
    assert {path.name for path in home.iterdir()} == {path.name for path in MOOR.iterdir()}


def test_a_game_goes_on_under_the_rules_of_the_request(table):
    table.request["rules"] = ["moor", HOUSE]
    answer = table("pass", duration="1 h", dice=[12])
    assert answer["notices"] == ["Since this game was saved, the rules have changed `difficulty`."]
    assert (answer["log"][0]["target"], table("show")["notices"]) == (13, [])


def test_odds_start_from_rules_a_scenario_or_a_game(api, table):
    def chances(body, formula, who):
        odds = api("odds", body | {"formulas": [formula]}).answer("odds")
        (name,) = [who] if who else odds["party"]
        return [(one["value"], one["exact"]) for one in odds["party"][name][formula]]

    hour = [(0, "13/20"), (1, "3/10"), (2, "1/20")]
    alone = {"rules": ["moor"], "given": {"temperature": 0, "grit": 3}, "duration": "1 h"}
    assert chances(alone, "chill", None) == hour
    assert chances(table.request | {"duration": "1 h"}, "chill", "Ada") == hour
    assert chances({"rules": ["crossing"]}, "chill", "Bran") == [(2, "1")]


@pytest.mark.skipif(not shutil.which("node"), reason="The JavaScript client needs Node.js.")
def test_the_manuals_javascript_client_plays_an_hour(api, tmp_path):
    blocks = re.search(r"```js\n(.*?)```.*?```text\n(.*?)```", PAGE.read_text("utf-8"), re.S)
    (tmp_path / "hour.mjs").write_text(blocks[1], "utf-8")
    ran = subprocess.run(
        ["node", "hour.mjs", api.url], cwd=tmp_path, capture_output=True, encoding="utf-8"
    )
    assert (ran.returncode, ran.stdout) == (0, blocks[2]), ran.stderr


def test_tune_sensitivity_and_an_action(api):
    body = {"rules": [{"text": bridge.RULES}], "duration": "1 h", "formula": bridge.FELL}
    tuned = api("tune", body | {"target": "50%", "vary": {"ease": "8 to 14"}}).answer("tune")
    assert (tuned["best"]["value"], tuned["best"]["result"]) == (12, 0.51)
    found = api("sensitivity", body).answer("sensitivity")
    assert (found["result"], found["changes"][0]["path"]) == (0.64, "gap")
    leap = {"rules": body["rules"], "do": "leap", "arguments": {"metres": 4}}
    odds = api("odds", leap | {"formulas": ["falls"]}).answer("odds")
    assert [one["exact"] for one in odds["party"]["character"]["falls"]] == ["1/2", "1/2"]
    assert api("sensitivity", leap | {"formula": "falls"}).answer("sensitivity")["result"] == 0.5


ROUTES = [
    "list",
    "describe",
    "check",
    "evaluate",
    "explain",
    "roll",
    "play",
    "odds",
    "tune",
    "sensitivity",
]


def test_openapi_is_valid_and_has_every_route(api):
    description = api("openapi.json").data
    schemathesis.openapi.from_dict(description).validate()
    assert list(description["paths"]) == [f"/api/v1/{route}" for route in ROUTES]
    assert "HTTPValidationError" not in json.dumps(description)


@pytest.mark.parametrize(
    ("route", "mode"),
    # `list` takes nothing, so nothing about it can be wrong.
    [("list", GenerationMode.POSITIVE), *product(ROUTES[1:], GenerationMode)],
)
def test_whatever_schemathesis_sends_is_answered_as_described(api, route, mode):
    schema = schemathesis.openapi.from_dict(api("openapi.json").data)
    (operation,) = schema[f"/api/v1/{route}"].values()
    wanted = [
        checks.not_a_server_error,
        checks.status_code_conformance,
        checks.content_type_conformance,
        checks.response_schema_conformance,
        checks.negative_data_rejection,
    ]

    @settings(max_examples=25, phases=[Phase.generate])
    @given(operation.as_strategy(generation_mode=mode))
    def call(case):
        case.call_and_validate(base_url=api.url, session=session, checks=wanted)
        # Invented names load no rules, and so would never get as far as the engine.
        if mode is GenerationMode.POSITIVE and isinstance(case.body, dict):
            case.body = case.body | {"rules": ["moor"]}
            case.call_and_validate(base_url=api.url, session=session, checks=wanted)

    with requests.Session() as session:
        session.trust_env = False  # no proxy
        call()


def test_a_null_face_is_rolled_by_the_engine(table):
    def faces(dice):
        answer = table.send("roll", formula="2d1000", dice=dice).answer("play")
        return next(entry["dice"][0]["faces"] for entry in answer["log"] if "dice" in entry)

    own = faces(None)[0]
    assert faces([7, None]) == faces({"Ada": [7, None]}) == [7, own]


def test_items_and_their_clocks_travel_in_the_game(api):
    request = {"rules": [{"text": pack.BASE}, {"text": pack.MORE}]}

    def play(verb, **command):
        answer = api("play", request | {"command": {"verb": verb, **command}}).answer("play")
        request["game"] = answer["game"]
        return answer

    given = {"pack": [pack.LIT_TORCH, "torch", "20 x arrow"]}
    values = api("evaluate", request | {"formulas": ["pack"], "given": given}).answer("eval")
    assert values["values"]["pack"] == [pack.LIT_TORCH, "torch", *["arrow"] * 20]
    play("join", name="Ada", given=given)
    play("pass", duration="40 min")
    assert play("do", action="light", arguments={"item": "torch"})["log"][-1]["place"] == 2
    answer = play("set", values={"pack +=": pack.WORN_CLOAK})
    assert answer["party"]["Ada"]["values"]["pack"][-1] == pack.WORN_CLOAK
    assert [(due["place"], due["seconds"]) for due in answer["upcoming"]] == [(1, 1200), (2, 3600)]
    roll = {"verb": "roll", "formula": "pick(pack)", "dice": []}
    needed = api("play", request | {"command": roll})
    assert needed.fault == (409, "dice-needed")
    assert (needed.data["request"]["die"], needed.data["request"]["target"]) == (
        "d23",
        "to pick from pack",
    )
