"""Uses each dependency of an installed Rulewright once. It writes in the working folder."""

import json
from contextlib import redirect_stdout
from io import StringIO
from pathlib import Path

from openpyxl import Workbook
from starlette.testclient import TestClient

from rulewright import Folder, export_table, load
from rulewright.cli.main import main
from rulewright.lsp.server import Server
from rulewright.web.server import application

SITE = "https://table.example"


def command(line: str, status: int = 0) -> str:
    with redirect_stdout(StringIO()) as output:
        try:
            main(line.split())
        except SystemExit as stop:
            assert (stop.code or 0) == status, (line, output.getvalue())
    return output.getvalue()


def commands() -> None:
    assert " 0 failed" in command("test foe/exposure")
    command("play smoke.json start foe/blizzard")
    assert "It is now" in command("play smoke.json pass 1 h")
    command("handbook foe/exposure --out book.html")
    assert "</html>" in Path("book.html").read_text("utf-8")
    command("odds foe/exposure cold --for 1h --every 30min --set temperature=-10C --chart c.png")
    assert Path("c.png").read_bytes().startswith(b"\x89PNG")
    book = Workbook()
    book.worksheets[0].append(["1-2", "a **wolf**"])
    book.worksheets[0].merge_cells("C1:C2")
    book.save("road.xlsx")
    Path("sky.md").write_text("| d2 | Sky |\n|-|-|\n| 1-2 | *rain* |")
    command("import road.xlsx sky.md --out tables.yaml")
    assert "1 to 2,a wolf" in export_table(load("tables.yaml"), "road").text
    Path("slip.yaml").write_text("name: slip\nrules:\n\ta: 1")
    (run,) = json.loads(command("check slip.yaml --format sarif", 1))["runs"]
    assert run["tool"]["driver"]["rules"][0]["id"] == "yaml-tab"


def server() -> None:
    app = application(Folder("."), workbench=True, origins=[SITE])
    with TestClient(app, "http://127.0.0.1") as client:
        for page in ("/", "/play?game=smoke.json", "/rules", "/odds", "/api/v1/openapi.json"):
            assert client.get(page).status_code == 200, page
        body = {"rules": ["foe/exposure"], "formulas": ["1 + 1"]}
        reply = client.post("/api/v1/evaluate", json=body, headers={"Origin": SITE})
        assert reply.json() == {"values": {"1 + 1": 2}}
        reply = client.post("/api/v1/odds", json=body | {"vary": {"a": 1, "b": 1}})
        places = [fault["message"].split("`")[1] for fault in reply.json()["diagnostics"]]
        assert (reply.status_code, places) == (422, ["body.vary.a", "body.vary.b"])


commands()
server()
assert Server().name == "rulewright"
print("The commands and the server work with the lowest versions.")
