"""The upload page asks which column is which, without asking for the file again."""

from tests.browser.screens import check_page
from tests.browser.tabs import Tab
from tests.browser.test_sheet_previews import press_import, preview

SHEET = b"Played,Us,Them,How it went\n16 Aug,Oak,<b>Elm</b>,2-1\n23 Aug,Ash,Oak,0-3\n"


def results(operator, slug):
    fixtures = operator.get(f"/seasons/{slug}/fixtures")["fixtures"]
    return [(f["date"], f["home"], f["home_score"], f["away_score"]) for f in fixtures]


def test_columns_are_chosen_corrected_and_remembered(operator, slug):
    asked = preview(Tab(operator, "/operate/upload"), SHEET, name=slug)
    assert (asked.status, asked.form("upload")["field"]) == (422, [""] * 4)
    assert "Them <b>Elm</b> Oak" in asked.text
    assert "--column" not in asked.text

    twice = asked.submit("upload", field=["date", "home", "home", "score"])
    assert "Two columns are given as home" in twice.text
    no_year = twice.submit("upload", field=["date", "away", "home", "score"])
    assert "Give the year in which the season starts" in no_year.text
    swapped = no_year.submit("upload", year="2025")
    assert "<b>Elm</b> v Oak" in swapped.text
    right = press_import(swapped, field=["date", "home", "away", "score"])
    assert right.status == 200, "it was not what was previewed"
    assert press_import(right).status == 303
    assert results(operator, slug) == [("2025-08-16", "Oak", 2, 1), ("2025-08-23", "Ash", 0, 3)]

    page = f"/operate/seasons/{slug}/upload"
    later = preview(Tab(operator, page), SHEET + b"30 Aug,Oak,Ash,1-1\n")
    assert later.form("upload")["field"] == ["date", "home", "away", "score"]
    assert press_import(later).status == 303
    assert results(operator, slug)[2] == ("2025-08-30", "Oak", 1, 1)


def test_the_person_says_whether_the_first_row_holds_headings(operator, slug):
    asked = preview(Tab(operator, "/operate/upload"), b"Us,Them\nOak,Elm\n", name=slug)
    assert "has_headings" not in asked.form("upload")
    told = asked.submit("upload", field=["home", "away"], has_headings="on")
    assert press_import(told).status == 303
    assert operator.get(f"/seasons/{slug}")["teams"] == ["Elm", "Oak"]


def test_the_first_rows_fit_a_phone(screens, stack, operator, slug):
    page = screens.open(stack, "/operate/upload", operator.token)
    page.fill("[name=name]", slug)
    page.set_input_files("[type=file]", {"name": "a.csv", "mimeType": "text/csv", "buffer": SHEET})
    page.get_by_role("button", name="Preview").click()
    page.get_by_label("Column 2, Us").select_option("Home team")
    check_page(page)
    page.get_by_label("Column 1, Played").select_option("Leave out")
    page.get_by_label("Column 3, Them").select_option("Away team")
    page.get_by_label("Column 4, How it went").select_option("Score")
    page.get_by_role("button", name="Preview with these columns").click()
    page.get_by_role("button", name="Make the season").click()
    page.wait_for_url(f"**/operate/seasons/{slug}")
    assert results(operator, slug) == [(None, "Oak", 2, 1), (None, "Ash", 0, 3)]
