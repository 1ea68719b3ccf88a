"""The lines of docs/editors.md, in whichever Neovim is installed."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.assist.editor import HOUSE
from tests.docs.test_docs import snippets
from tests.support.paths import ROOT

SESSION = """
local seen, encoding = {}, nil
local function wait(is_done) assert(vim.wait(60000, is_done, 20)) end
local function ask(method, more)
  local params = vim.tbl_extend("force", vim.lsp.util.make_position_params(0, encoding), more or {})
  local _, reply = next(vim.lsp.buf_request_sync(0, "textDocument/" .. method, params, 60000))
  return reply.result
end
wait(function() return #vim.diagnostic.get(0) == 1 end)
encoding = (vim.lsp.get_clients or vim.lsp.get_active_clients)()[1].offset_encoding
local fault = vim.diagnostic.get(0)[1]
seen.underlined = vim.fn.getline(fault.lnum + 1):sub(fault.col + 1, fault.end_col)
vim.api.nvim_win_set_cursor(0, { fault.lnum + 1, fault.col + 2 })
seen.first = ask("completion")[1].label
local here = { line = fault.lnum, character = 0 }
local range = { start = here, ["end"] = here }
local fix = ask("codeAction", { range = range, context = { diagnostics = {} } })[1]
vim.lsp.util.apply_workspace_edit(fix.edit, encoding)
wait(function() return #vim.diagnostic.get(0) == 0 end)
seen.hover = ask("hover").contents.value
seen.definition = vim.fn.fnamemodify(vim.uri_to_fname(ask("definition").uri), ":t")
vim.lsp.util.apply_workspace_edit(ask("rename", { newName = "pluck" }), encoding)
vim.cmd("silent wall")
vim.fn.writefile({ vim.fn.json_encode(seen) }, "seen.json")
"""


@pytest.mark.skipif(not shutil.which("nvim"), reason="Neovim is not installed.")
def test_neovim_mends_a_house_rule_and_renames_in_its_base(folder, cli):
    about = subprocess.check_output(["nvim", "--version"], text=True)
    version = tuple(map(int, re.search(r"v(\d+)\.(\d+)", about).groups()))
    page = (ROOT / "docs" / "editors.md").read_text("utf-8")
    new, old = (one.text for one in snippets(page) if one.kind == "lua")
    Path("init.lua").write_text(new if version >= (0, 11) else old)
    Path("session.lua").write_text(SESSION)
    text = HOUSE + "change:\n  speed: {text: 🐺 pace, is: gritt * 1 mph}\n"
    Path("mine.yaml").write_bytes(text.replace("\n", "\r\n").encode())
    own = {f"XDG_{kind}_HOME": str(folder / ".nvim") for kind in ("CACHE", "DATA", "STATE")}
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    command = ["nvim", "--headless", "-n", "-u", "init.lua", "mine.yaml"]
    command += ["-c", "luafile session.lua", "-c", "qall!"]
    done = subprocess.run(command, env=os.environ | own | {"PATH": path}, capture_output=True)
    assert Path("seen.json").exists(), done.stderr.decode()
    seen = json.loads(Path("seen.json").read_text("utf-8"))
    assert "input grit: integer" in seen.pop("hover")
    assert seen == {"underlined": "gritt", "first": "previous", "definition": "moor.yaml"}
    mended = text.replace("gritt", "pluck").replace("\n", "\r\n")
    assert Path("mine.yaml").read_bytes().decode() == mended
    assert "Ada: {pluck: 3" in Path("crossing.yaml").read_text("utf-8")
    assert cli("check", ".").status == 0
