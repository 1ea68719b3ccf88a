"""The package as an app's author meets it: its types, files, page and manual, and `connect`."""

import gzip
import json
import re
import shutil
from pathlib import Path

import pytest
from hosts import in_page, node, output_of
from playwright.sync_api import expect
from tests.support.api_server import serving
from tests.support.paths import ROOT

import rulewright

HERE = Path(__file__).parent


@pytest.mark.parametrize("module", [("nodenext", "nodenext"), ("esnext", "bundler")])
def test_a_consumer_compiles_under_strict(app, module):
    shutil.copy(HERE / "consumer.ts", app / "consumer.mts")
    flags = ["--module", module[0], "--moduleResolution", module[1], "--target", "es2022"]
    strict = ["--strict", "--exactOptionalPropertyTypes", "--noEmit"]
    output_of(app, HERE.parent / "node_modules/.bin/tsc", *flags, *strict, "consumer.mts")


def test_each_library_inside_has_its_licence(app):
    dist = app / "node_modules/rulewright/dist"
    paths = json.loads(gzip.decompress((dist / "engine.bin").read_bytes()).partition(b"\n")[0])
    inside = {path.split("/")[2] for path in paths} - {"rulewright", "bridge.pyc", "cache.json"}
    notices = (dist / "NOTICES.txt").read_text("utf-8")
    titles = re.findall(r"^(.*)\n=+$", notices, re.M)
    assert [name for name in inside if not any(one.startswith(name) for one in titles)] == []
    assert "Creative Commons Attribution 4.0" in notices


@pytest.mark.parametrize("page", ["docs/javascript.md", "clients/javascript/README.md"])
def test_the_manuals_code_prints_what_it_says_and_the_process_ends(app, page):
    text = (ROOT / page).read_text("utf-8")
    code, printed = (re.findall(rf"```{kind}\n(.*?)```", text, re.S) for kind in ("js", "text"))
    (app / "manual.mjs").write_text("".join(code), "utf-8")
    assert output_of(app, "node", "manual.mjs") == "".join(printed) != ""


def test_the_example_plays_a_night_from_this_sites_files(visit):
    game = rulewright.load("foe/exposure").start(5, starts="22:00")
    game.join("Clover", {"race": "pony", "endurance": 6, "wearing": ["stable jumpsuit"]})
    game.set({"temperature": "-15 °C"})
    game.advance("1 h")
    with visit("/node_modules/rulewright/example/?seed=5") as page:
        page.get_by_label("Air").fill("-15")
        page.get_by_role("button", name="Pass an hour").click()
        expect(page.locator("#clock")).to_have_text("23:00")
        cold = page.get_by_role("row", name="Clover").get_by_role("cell").nth(2)
        assert cold.inner_text() == str(game["Clover"].values["cold"]) != "0"
        page.get_by_role("button", name="Who sees dawn?").click()
        lives = game.odds("dead", "Clover", "7 h")[False]
        expect(page.get_by_role("status")).to_contain_text(f"Clover {float(lives):.1%}")
        page.get_by_role("button", name="Undo").click()
        expect(page.locator("#clock")).to_have_text("22:00")
        expect(cold).to_have_text("0")
        for hour in (23, 0, 1, 2, 3, 4, 5, 6):
            page.get_by_role("button", name="Pass an hour").click()
            expect(page.locator("#clock")).to_contain_text(f"{hour:02}:00")
        expect(page.get_by_role("button", name="Pass an hour")).to_be_disabled()
        # So the check on origins does see what the worker fetches.
        assert any(url.endswith("pyodide.asm.wasm") for url in page.requests)


BUNDLED = """
import { open } from "rulewright";
globalThis.attempt = async (assets) => {
  const engine = await open({ assets });
  return (await engine.evaluate({ rules: ["foe/core"], formulas: ["luck"] })).values.luck;
};
"""


@pytest.fixture(scope="module")
def attempt(app, visit):
    """Calls `open` in an app that esbuild has bundled."""
    (app / "main.js").write_text(BUNDLED)
    flags = ["--bundle", "--minify", "--format=esm", "--outfile=public/bundle.js"]
    output_of(app, app / "node_modules/.bin/esbuild", "main.js", *flags)
    with visit("/") as page:
        page.evaluate("async () => { await import('/public/bundle.js'); }")
        yield lambda assets: page.evaluate("(to) => attempt(to ?? undefined).catch(String)", assets)


def test_a_bundled_app_needs_only_assets(attempt):
    assert attempt("node_modules") == 5
    assert "give that folder's address as `assets`" in attempt(None)


@pytest.mark.parametrize("file", ["engine.bin", "pyodide.mjs", "pyodide.asm.wasm"])
def test_a_file_that_is_not_served_is_named(attempt, file):
    assert re.match(
        f"Error: Rulewright could not start.*/{file}", attempt(f"/without-{file}/node_modules/")
    )


OVER_HTTP = """
const remote = connect(data);
const night = async (engine) => {
  const game = new Game(engine, { rules: ["foe/exposure"], seed: 2n ** 60n, history: 5 });
  await game.play({ verb: "join", name: "Zoë", given: { temperature: "-10 °C" } });
  const refusal = await failure(game.play({ verb: "pass", duration: "1 h", dice: { Zoë: [] } }));
  return [refusal, await game.play({ verb: "pass", duration: "1 h" }), await engine.list()];
};
const nights = [await night(remote), await night(engine)];
const controller = new AbortController();
const aborted = failure(remote.list({ signal: controller.signal }));
controller.abort();
await remote.close();
return [...nights, (await aborted).name, (await failure(remote.list())).message];
"""


def test_connect_gives_the_same_object_over_http(app, site, visit, tmp_path):
    with (
        serving(tmp_path, "--allow-origin", site) as api,
        node(app) as in_node,
        visit("/", api.url) as page,
    ):
        for run, url in ((in_node, api.url), (in_page(page), f"{api.url}/api/v1/")):
            remote, local, aborted, closed = run(OVER_HTTP, url)
            assert remote == local
            assert remote[0]["request"]["who"] == "Zoë"
            assert (aborted, closed) == ("AbortError", "This engine has been closed.")
            error = run("return failure(connect(data).list())", site)
            assert error["message"].endswith("answered 404, and not as Rulewright does.")
