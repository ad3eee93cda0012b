import re

import pytest
from playwright.sync_api import expect

from tests.browser.screens import LONG_NAME, ODD_NAME, check_page
from tests.browser.seasons import Season


@pytest.fixture
def season(operator, slug):
    return Season(operator, slug)


def press(page, button):
    page.get_by_role("button", name=button, exact=True).click()


def confirms(page, text):
    expect(page.locator(".notice.good")).to_contain_text(text)


def blames(field, text):
    expect(field).to_have_accessible_description(re.compile(text))


def choose_file(page, text, name="fixtures.csv"):
    file = {"name": name, "mimeType": "text/csv", "buffer": text.encode()}
    page.locator("[type=file]").set_input_files(file)


def test_a_season_is_made_by_upload_only_after_its_preview(screens, stack, operator, slug):
    page = screens.open(stack, "/operate/upload", stack.token)
    page.get_by_label("Name of the season").fill(slug.upper())
    rows = f"1,2031-08-16 15:00,{ODD_NAME},Bränd,\n1,2031-08-16 15:00,{LONG_NAME},Dee,2-1\n"
    choose_file(page, "round,kickoff,home,away,score\n" + rows)
    press(page, "Preview")
    blames(page.get_by_label("Time zone of the file"), "Choose the time zone of the file")
    page.get_by_label("Time zone of the file").select_option("Europe/Berlin")
    press(page, "Preview again")
    expect(page.locator(".counts dd")).to_have_text(["2", "0", "0", "0"])
    check_page(page)

    # An option that changed after the preview is previewed too.
    page.get_by_text("Options", exact=True).click()
    page.get_by_label("Time zone of the file").select_option("Europe/London")
    press(page, "Make the season")
    expect(page.locator(".remarks")).to_contain_text("Europe/London")
    operator.get(f"/seasons/{slug}", status=404)

    press(page, "Make the season")
    confirms(page, "2 added")
    assert operator.get(f"/seasons/{slug}")["name"] == slug.upper()
    first, second = operator.get(f"/seasons/{slug}/fixtures")["fixtures"]
    assert (first["home"], first["away"]) == (ODD_NAME, "Bränd")
    assert (first["kickoff"], second["home_score"]) == ("2031-08-16T14:00:00Z", 2)


def test_unknown_names_in_a_later_upload_are_matched_on_screen(screens, stack, season):
    page = screens.open(stack, f"{season.operate}/upload", season.secretary())
    choose_file(page, f"home,away,score\nAsh,Birchh,2-0\nThe Plums,{ODD_NAME},1-1\n")
    press(page, "Preview")
    expect(page.get_by_label("Birchh")).to_have_value("=Birch")
    check_page(page)
    page.get_by_label("The Plums").select_option(label="Damson")
    page.get_by_label(ODD_NAME).select_option(label="A new team")
    press(page, "Preview with these names")
    assert season.fixture("Ash", "Birch")["home_score"] is None
    press(page, "Import")
    confirms(page, "1 added, 1 changed")
    assert season.fixture("Ash", "Birch")["home_score"] == 2
    assert season.fixture("Damson", ODD_NAME)["away_score"] == 1


def test_one_season_is_chosen_from_a_real_file_of_many(screens, stack, operator, slug, real_data):
    page = screens.open(stack, "/operate/upload", stack.token)
    page.get_by_label("Name of the season").fill(slug)
    file = real_data / "football-data-co-uk" / "NOR-all-seasons.csv"
    page.locator("[type=file]").set_input_files(file)
    press(page, "Preview")
    page.get_by_label("Part of the file").select_option("2019")
    press(page, "Preview again")
    press(page, "Make the season")
    # The league's 240 matches, and the two legs of the relegation play-off.
    confirms(page, "242 added")
    rows = operator.get(f"/seasons/{slug}/table")["rows"]
    assert rows[0]["team"] == "Molde"
    assert [row["played"] for row in rows] == [30] * 16


def test_a_new_season_never_lands_on_an_old_one(screens, stack, season):
    page = screens.open(stack, "/operate/upload", stack.token)
    page.get_by_label("Name of the season").fill(season.id)
    choose_file(page, "home,away,score\nAsh,Birch,2-0\n")
    press(page, "Preview")
    blames(page.get_by_label("Short name"), "already")


def test_a_season_is_made_from_teams_then_rolled_over(screens, stack, operator, slug):
    page = screens.open(stack, "/operate/new", stack.token)
    page.get_by_label("Name of the season").fill(slug)
    page.get_by_label("Date of round 1").fill("2031-09-07")
    page.get_by_label("Kickoff").fill("10:30")
    for teams, fault in [("Ash\nash", "[Aa]sh"), ("Ash", "at least two teams")]:
        page.get_by_label("Teams").fill(teams)
        press(page, "Make the season")
        blames(page.get_by_label("Teams"), fault)
        expect(page.get_by_label("Teams")).to_have_value(teams)
        operator.get(f"/seasons/{slug}", status=404)
    page.get_by_label("Relegation places").fill("1")
    page.get_by_label("Teams").fill("Ash\n\n Birch \nCedar\n")
    press(page, "Make the season")
    press(page, "Save these fixtures")
    confirms(page, "6 fixtures")
    fixtures = operator.get(f"/seasons/{slug}/fixtures")["fixtures"]
    assert fixtures[0]["kickoff"] == "2031-09-07T09:30:00Z"

    page.get_by_role("link", name="Settings").click()
    page.get_by_role("link", name="Start the next season").click()
    page.get_by_label("Name of the season").fill(f"{slug} next")
    page.get_by_role("checkbox", name="Cedar").check()
    page.get_by_label("Teams that join").fill("Elm")
    press(page, "Make the next season")
    page.get_by_label("Home team").select_option("Elm")
    check_page(page)
    page.get_by_label("Each pair meets").select_option(label="Once")
    press(page, "Show the fixtures")
    press(page, "Save these fixtures")
    confirms(page, "3 fixtures")
    page.get_by_role("link", name="Fixtures").click()
    page.get_by_label("Home team").select_option("Elm")
    page.get_by_label("Away team").select_option("Ash")
    page.get_by_label("Round").fill("4")
    press(page, "Add the match")
    confirms(page, "Added Elm v Ash")
    assert operator.get(f"/seasons/{slug}-next")["teams"] == ["Ash", "Birch", "Elm"]


def test_a_secretary_changes_teams_points_and_ties(screens, stack, operator, season):
    page = screens.open(stack, f"{season.operate}/teams", season.secretary())
    page.get_by_label("Name of the new team").fill("ASH")
    press(page, "Add the team")
    expect(page.get_by_label("Name of the new team")).to_have_attribute("aria-invalid", "true")
    damson = page.locator("details", has_text="Damson")
    damson.locator("summary").click()
    damson.get_by_label("Name", exact=True).fill("Plum")
    damson.get_by_label("Other names").fill("The Plums")
    damson.get_by_label("Place in the league").select_option("results_kept")
    press(page, "Save the team")
    confirms(page, "Saved Plum")
    plum = operator.get(f"{season.path}/teams")["teams"][3]
    assert (set(plum["aliases"]), plum["withdrawn"]) == ({"The Plums", "Damson"}, "results_kept")

    page.get_by_role("link", name="Deductions").click()
    page.get_by_label("Team", exact=True).select_option("Ash")
    page.get_by_label("Points").fill("3")
    page.get_by_label("Reason").fill("Ineligible player")
    press(page, "Apply to the table")
    page.get_by_label("Teams, best first").fill("Plum\nNobody\nBirch")
    page.get_by_label("How it was settled").fill("Lots")
    press(page, "Save the order")
    blames(page.get_by_label("Teams, best first"), "Nobody")
    page.get_by_label("Teams, best first").fill("Plum\nCedar\nBirch")
    press(page, "Save the order")
    confirms(page, "order is saved")
    rows = [(row["team"], row["points"]) for row in season.table()["rows"]]
    assert rows == [("Plum", 0), ("Cedar", 0), ("Birch", 0), ("Ash", -3)]

    press(page, "Remove")
    page.locator("summary").click()
    page.locator("details").get_by_label("Points").fill("1")
    press(page, "Save the change")
    confirms(page, "1 point deducted from Ash")
    assert [each["points"] for each in season.table()["adjustments"]] == [-1]
    page.locator("summary").click()
    press(page, "Remove it")
    confirms(page, "adjustment is removed")
    assert season.table()["adjustments"] == season.table()["tie_orders"] == []


def test_the_rules_form_keeps_what_it_was_not_asked_to_change(screens, stack, operator, season):
    page = screens.open(stack, f"{season.operate}/rules", stack.token)
    page.get_by_label("Win", exact=True).fill("2")
    page.get_by_label("3rd tiebreak").select_option("wins")
    for label, value in [("Name", "promotion"), ("Place", "1"), ("To place", "2")]:
        page.get_by_role("group", name="Zone 3").get_by_label(label, exact=True).fill(value)
    press(page, "Save the rules")
    confirms(page, "saved")
    rules = operator.get(season.path)["rules"]
    assert (rules["points"]["win"], rules["steps"][1:]) == (2, ["goals_for", "wins"])
    zones = [row["zone"] for row in season.table()["rows"]]
    assert zones == ["promotion", "promotion", None, "relegation"]

    page.get_by_label("League", exact=True).select_option("scottish-premiership")
    press(page, "Use these rules")
    expect(page.locator(".question")).to_contain_text("The split puts 6 teams on top")
    check_page(page)
    press(page, "Yes, save it")
    expect(page.get_by_label("After games")).to_have_value("33")
    preset = operator.get(season.path)["rules"]
    page.get_by_label("Win", exact=True).fill("4")
    with page.expect_navigation():
        press(page, "Save the rules")
    changed = {"preset": None, "points": preset["points"] | {"win": 4}}
    assert operator.get(season.path)["rules"] == preset | changed


def test_the_operator_appoints_a_secretary_and_deletes_a_season(screens, stack, stranger, season):
    name = f"Sam {season.id}"
    page = screens.open(stack, "/operate/accounts", stack.token)
    page.get_by_label("Name for the new account").fill(name)
    press(page, "Make the account")
    code = page.get_by_label("Link").input_value().partition("/reset/")[2]
    check_page(page)
    chosen = {"reset": code, "password": "a long password"}
    sam = stranger.using(stranger.post("/passwords", chosen)["token"])

    page.goto(f"{season.operate}/settings")
    page.get_by_label("Name of their account").fill(name)
    press(page, "Make secretary")
    confirms(page, "now a secretary")
    assert sam.get("/me")["secretary_of"] == [season.id]
    press(page, f"Remove {name}")
    confirms(page, "is removed")
    assert sam.get("/me")["secretary_of"] == []

    page.get_by_text("Delete this season").click()
    for typed, status in [("yes", 200), (season.id, 404)]:
        page.get_by_label("to confirm").fill(typed)
        with page.expect_navigation():
            press(page, "Delete it for good")
        stranger.get(season.path, status=status)


def test_drift_is_shown_and_a_rebuild_ends_it(screens, stack, season):
    season.enter(season.fixture("Ash", "Birch"), 1, 0)
    [stats] = stack.table_redis.client.scan_iter(f"*{{{season.id}}}:team:1:stats")
    stack.table_redis.client.hset(stats, "won", 7)
    page = screens.open(stack, "/operate/repair", stack.token)
    page.get_by_label("Season").select_option(season.id)
    press(page, "Check for drift")
    expect(page.get_by_text("stored 7, should be 1")).to_be_visible()
    press(page, "Rebuild")
    expect(page.get_by_role("heading", name="The rebuild has finished")).to_be_visible()
    check_page(page)
    assert season.table()["rows"][0]["won"] == 1


def test_every_operate_page_is_accessible_and_fits_a_phone(screens, stack, operator, slug):
    season = Season(operator, slug, [LONG_NAME, ODD_NAME], name=LONG_NAME)
    season.enter(season.fixtures()[0], 199, 0)
    season.secretary()
    ruling = {"reason": LONG_NAME}
    operator.post(f"{season.path}/adjustments", {"team": LONG_NAME, "points": -1, **ruling})
    order = {"teams": [LONG_NAME, ODD_NAME], **ruling}
    operator.put(f"{season.path}/tie-orders", {"tie_orders": [order]})
    page = screens.open(stack, "/operate", stack.token)
    own = ["", "/fixtures/1", "/teams", "/rulings", "/rules", "/history", "/settings", "/roll-over"]
    for path in ["/operate", "/operate/new", "/sign-out", *(season.operate + p for p in own)]:
        assert page.goto(path).status == 200
        page.evaluate("for (const each of document.querySelectorAll('details')) each.open = true")
        check_page(page)
