"""docs/errors.md has an entry for each code that the engine can give, and for no other."""

import re

from tests.support.error_codes import all_codes, codes_in
from tests.support.paths import ROOT

PAGE = ROOT / "docs" / "errors.md"
ROW = re.compile(r"^\| `([a-z0-9-]+)` \| \S.* \| \S.* \|$", re.M)


def test_the_page_lists_exactly_the_engines_codes():
    listed, given = ROW.findall(PAGE.read_text("utf-8")), all_codes()
    todo = [
        f"Add a row for {use.place}:  | `{code}` | What it means. | What to do. |"
        for code, use in sorted(given.items())
        if code not in listed
    ]
    todo += [f"Delete `{code}`, which nothing gives." for code in listed if code not in given]
    todo += [f"Keep one row for `{code}`." for code in set(listed) if listed.count(code) > 1]
    assert not todo, "\n".join(["In docs/errors.md:", *todo])


def test_the_warnings_stand_under_their_own_heading():
    section = PAGE.read_text("utf-8").partition("\n## Warnings\n")[2].partition("\n## ")[0]
    warnings = {code for code, use in all_codes().items() if use.is_warning}
    assert set(ROW.findall(section)) == warnings, "These belong under `## Warnings`."


def test_a_code_is_found_however_it_is_given():
    source = """
raise PlayError("raised" if this else "or-that", "Words.")
findings.warn("warned", "Words.", span)
code, hint = "stored", "no-code"
raise RulesError(code="named", message="Words.")
raise ValueError("ordinary")
"""
    assert set(codes_in(source, "x.py")) == {"raised", "or-that", "warned", "stored", "named"}
