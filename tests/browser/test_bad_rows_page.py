"""The upload page shows the rows that cannot be read, and offers to leave them out."""

from tests.browser.screens import check_page
from tests.browser.tabs import Tab
from tests.browser.test_sheet_previews import press_import, preview

SHEET = b"home,away,score\nOak,Elm,2-1\n<b>Yew</b>,,1-0\nAsh,Oak,0-3\nElm,Ash,W 2-1\n"


def test_leaving_rows_out_holds_for_one_file(operator, slug):
    refused = preview(Tab(operator, "/operate/upload"), SHEET, name=slug)
    assert refused.status == 422
    assert "2 rows cannot be read" in refused.text
    assert "<b>Yew</b>, 1-0 On line 3, cell B3: the away team is missing." in refused.text
    without = refused.submit("upload", skip_bad_rows="on")
    assert "Left out, wholly or in part (2)" in without.text
    assert "One row cannot be read" in preview(without, SHEET.replace(b"W ", b"")).text
    assert press_import(without).status == 303
    assert operator.get(f"/seasons/{slug}")["teams"] == ["Ash", "Elm", "Oak"]


def test_the_question_on_a_mark_has_its_own_heading(operator, slug):
    sheet = b"home,away\nOak,Elm\nOak,Ash (A)\n"
    asked = preview(Tab(operator, "/operate/upload"), sheet, name=slug)
    assert "An away match, or a team's name?" in asked.text
    assert "slips" not in asked.text


def test_the_rows_fit_a_phone(screens, stack, operator, slug):
    page = screens.open(stack, "/operate/upload", operator.token)
    page.fill("[name=name]", slug)
    page.set_input_files("[type=file]", {"name": "a.csv", "mimeType": "text/csv", "buffer": SHEET})
    page.get_by_role("button", name="Preview").click()
    page.get_by_role("heading", name="2 rows cannot be read").wait_for()
    check_page(page)
    page.get_by_role("button", name="Preview without them").click()
    page.get_by_role("button", name="Make the season").click()
    page.wait_for_url(f"**/operate/seasons/{slug}")
    assert len(operator.get(f"/seasons/{slug}/fixtures")["fixtures"]) == 2
