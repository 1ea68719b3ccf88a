"""Tables and house rules that come from elsewhere, or go there."""

import shutil

from playwright.sync_api import expect

import rulewright
from rulewright import Quantity
from tests.support.browser.controls import MOOR, choose, press, visit
from tests.support.browser.editor import editor, told, unfold
from tests.support.browser.play_view import fill, filling, region


def upload(page, button, name, data):
    with page.expect_file_chooser() as chooser:
        press(page, button)
    chooser.value.set_files({"name": name, "mimeType": "text/plain", "buffer": data})


def test_a_table_is_pasted_and_rows_are_uploaded(page, server):
    shutil.copy(MOOR, server.folder)
    ours = server.folder / "ours.yaml"
    ours.write_text("name: ours\nextends: ./moor.yaml\n")
    visit(page, "/rules?rules=ours.yaml")
    with filling(page, "Import a table", "Import") as form:
        fill(form, Name_of_the_table="Meetings")
        fill(form, Paste_the_table="d6\tResult\n1-2\twolves\n2-6\ta tinker")
        expect(region(form, "Preview").get_by_role("alert")).to_contain_text("cover 2")
        fill(form, Paste_the_table="d6\tResult\n1-2\twolves\n3-6\ta tinker")
        expect(region(form, "Preview").get_by_role("cell")).to_have_text(["wolves", "a tinker"])
        assert "wolves" not in ours.read_text()
    expect(told(page)).to_contain_text("Imported Meetings.")
    rows = rulewright.load(ours).describe("meetings")["definitions"][0]["written"]["rows"]
    assert rows == {"1-2": "wolves", "3-6": "a tinker"}

    unfold(page, "Garments")
    with filling(page, "Import rows into Garments", "Import") as form:
        sheet = "Name;Warmth;Weight\r\nwool cloak;6;4\r\nscarf;2;1\r\n".encode("utf-8-sig")
        upload(page, "Or upload a file", "garments.csv", sheet)
        expect(region(form, "Preview")).to_contain_text("Adds 1 row. Alters 1 row.")
    felt = rulewright.load(ours).evaluate("felt", {"wearing": ["wool cloak", "scarf"]})
    assert felt == Quantity(10 + 6 + 2, "°C")
    press(page, "Undo")
    expect(told(page)).to_contain_text("Took back: Imported rows into Garments.")
    assert "scarf" not in ours.read_text()


def test_a_house_rule_of_any_name_goes_to_another_gm_and_replaces_nothing(page, server):
    name = "Tom’s rules #3: a/b"
    visit(page, "/rules")
    choose(page, "Rules", "foe/exposure")
    fill(page, Name_of_the_house_rule=name)
    page.get_by_role("button", name="Make it").dblclick()
    expect(page.get_by_role("heading", level=1)).to_have_text(name)
    with filling(page, "Races, pony, Coldest: 5 °C", "Apply") as form:
        fill(form, Coldest="8")
    with page.expect_download() as download:
        press(page, "Download")
    [mine] = server.folder.glob("*.yaml")
    sent = download.value.path().read_bytes()
    assert sent == mine.read_bytes()

    visit(page, "/rules")
    upload(page, "Upload a house rule", "rows.csv", b"name,coldest\npony,1\n")
    expect(region(page, "Upload").get_by_role("alert")).to_contain_text("is not a house rule")
    upload(page, "Upload a house rule", mine.name, sent.replace(b"8 ", b"11 "))
    expect(editor(page)).to_contain_text("11 °C")
    expect(told(page)).to_contain_text("You had another of that name, which is as it was")
    assert mine.read_bytes() == sent
    [theirs] = {*server.folder.glob("*.yaml")} - {mine}
    assert rulewright.load(theirs).evaluate("race.coldest") == Quantity(11, "°C")


def test_bundled_rules_offer_the_house_rule_that_was_made_over_them(page, server):
    (server.folder / "our-hazards.yaml").write_text("name: our-hazards\nextends: srd/hazards\n")
    (server.folder / "other.yaml").write_text("name: other\nextends: tao/sleep\n")
    visit(page, "/rules?rules=srd/hazards")
    offered = region(page, "Your house rules").get_by_role("link")
    expect(offered).to_have_text(["Go on with our-hazards"])
    offered.click()
    page.wait_for_url("**/rules?rules=our-hazards.yaml")
