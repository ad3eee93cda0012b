"""A year of a three-division league, as its secretary has it on a phone."""

import re
from datetime import UTC, datetime

from playwright.sync_api import expect

from tests.browser.screens import check_page, wait_until_live
from tests.browser.tabs import Tab
from tests.table.divisions import new_league, new_secretary, sheet, teams_of


def choose_file(page, content):
    file = {"name": "league.csv", "mimeType": "text/csv", "buffer": content}
    page.locator("[type=file]").set_input_files(file)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def test_a_year_of_a_league(screens, stack, operator, slug):
    today = datetime.now(UTC).date()
    page = screens.open(stack, "/operate/new-league", operator.token)
    page.get_by_label("Name of the league").fill(slug)
    page.get_by_label("Year (optional)").fill("2030/31")
    choose_file(page, sheet(played=0, start=today))
    page.get_by_text("Options").click()
    page.get_by_label("Time zone of the file").select_option("UTC")
    press(page, "Preview")
    expect(page.get_by_label("Premier Division")).to_have_value("1")
    check_page(page)
    press(page, "Make the league, for 2030/31")
    expect(page.get_by_text("Imported: 18 added")).to_be_visible()

    secretary = new_secretary(operator, slug, f"/leagues/{slug}")
    public = screens.open(stack, f"/leagues/{slug}")
    wait_until_live(public)
    expect(public.locator("#week h2")).to_have_text("This week")
    expect(public.locator("#week .matches li")).to_have_count(3)
    page = screens.open(stack, f"/operate/leagues/{slug}/upload", secretary.token)
    choose_file(page, sheet(start=today).replace(b"Kapok,L", b"Kapoc,L"))
    press(page, "Preview")
    expect(page.get_by_label("“Kapoc” means")).to_have_value("=Kapok")
    press(page, "Preview with these names")
    press(page, "Import")
    expect(public.locator("#week .score")).to_have_text(["2\N{EN DASH}0"] * 3)
    expect(public.locator("tbody tr:first-child .points")).to_have_text(["9"] * 3)
    check_page(public)

    page.get_by_role("link", name="Next season").click()
    expect(page.get_by_label("Damson").locator(":checked")).to_have_text("▼ Division 2")
    page.get_by_label("Larch").select_option(label="Leaves the league")
    page.get_by_label("New teams that join Division 3").fill("Oak")
    press(page, "Check the new divisions")
    expect(page.get_by_role("alert")).to_contain_text("Hazel Grove, Oak coming in")
    check_page(page)
    press(page, "Yes, make 2031/32")
    expect(page.get_by_role("heading", level=1)).to_have_text(f"{slug} 2031/32")
    third = teams_of(operator, slug, "2031/32")["Division 3"]
    assert third == ["Hazel Grove", "Juniper", "Kapok", "Oak"]

    page.get_by_text("Add a cup").click()
    press(page, "Go on to the draw")
    expect(page.get_by_text("Cup is made, with 12 teams")).to_be_visible()


def test_an_old_tab_is_told_what_changed_and_a_mistake_can_be_put_right(operator, slug):
    top, second, third = new_league(operator, slug)
    path = f"/operate/leagues/{slug}/roll-over?edition=2025/26"
    old = Tab(operator, path)
    deduction = {"team": "Ash", "points": -20, "reason": "Unregistered players"}
    operator.post(f"/seasons/{top}/adjustments", deduction)
    asked = old.submit("roll-over", **{f"new-{third}": "Oak"})
    assert "now propose something else for Damson, Ash" in asked.text
    assert asked.say_yes("roll-over").status == 303

    again = Tab(operator, path)
    assert again.form("roll-over")[f"new-{third}"] == ["Oak"]
    assert again.submit("roll-over").status == 303
    assert "Ash" in teams_of(operator, slug, "2026/27")["Premier Division"]
    swap = {f"to {top} Damson": top, f"to {top} Ash": second}
    asked = Tab(operator, path).submit("roll-over", **swap)
    assert "replaces the teams" in asked.text
    assert asked.say_yes("roll-over").status == 303
    made = teams_of(operator, slug, "2026/27")
    assert made["Premier Division"] == ["Birch", "Cedar", "Damson", "Elm Park"]
    assert "Oak" in made["Division 3"]


def test_two_teams_of_one_name_that_would_meet_are_named_on_the_page(operator, slug):
    new_league(operator, slug, {"Division 1": ["Ash", "Elm"], "Division 2": ["Ash", "Oak"]})
    page = Tab(operator, f"/operate/leagues/{slug}/roll-over")
    assert page.status == 200
    assert "Division 1 would have two teams called Ash" in page.text


def test_a_league_without_dates_shows_its_current_round(operator, stranger, slug):
    operator.post("/seasons", {"id": slug, "teams": ["Ash", "Elm"], "league": slug, "tier": 1})
    operator.post(f"/seasons/{slug}/round-robin", {})
    page = Tab(stranger, f"/leagues/{slug}").response.text
    assert (f'id="{slug}-week-1"' in page, f'id="{slug}-week-2"' in page) == (True, False)


def test_past_seasons_leave_the_front_page_and_keep_their_addresses(operator, stranger, slug):
    top, *_ = new_league(operator, slug)
    operator.post(f"/leagues/{slug}/roll-over", {"edition": "2026/27"})
    lone = f"lone-{slug}"
    operator.post("/seasons", {"id": lone, "teams": ["Ash", "Birch"]})
    operator.post(f"/seasons/{lone}/roll-over", {"id": f"next-{slug}"})
    front, past = (Tab(stranger, path).response.text for path in ("/", "/past-seasons"))
    assert f'href="/leagues/{slug}"' in front
    assert f"next-{slug}" in front
    assert lone not in front
    assert top not in front
    for address in (f"/seasons/{lone}", f"/leagues/{slug}?edition=2025/26"):
        assert address in past.replace("%2F", "/")
        assert Tab(stranger, address).status == 200


def test_only_the_operator_appoints(operator, slug):
    new_league(operator, slug)
    secretary, path = new_secretary(operator, slug, f"/leagues/{slug}"), f"/operate/leagues/{slug}"
    [account] = operator.get(f"/leagues/{slug}/secretaries")["secretaries"]
    theirs = Tab(secretary, path, Tab(operator, path).response)
    assert theirs.submit("appoint", name=slug).status == 403
    assert Tab(operator, path).submit("dismiss", account["id"]).status == 303
    assert Tab(secretary, path).status == 403


def test_a_second_secretary_is_told_which_new_teams_an_old_tab_would_take_out(operator, slug):
    *_, third = new_league(operator, slug)
    path = f"/operate/leagues/{slug}/roll-over?edition=2025%2F26"
    old, other = Tab(operator, path), Tab(operator, path)
    other.submit("roll-over", **{f"new-{third}": "Oak\nYew"}).say_yes("roll-over")
    asked = old.submit("roll-over", **{f"new-{third}": "Yew"})
    assert "It takes out these new teams: Oak." in asked.text
    assert f'href="{path}"' in Tab(operator, f"/operate/leagues/{slug}").response.text


def test_a_choice_of_season_starts_with_this_years_top_division(operator, slug):
    last = new_league(operator, slug)
    made = operator.post(f"/leagues/{slug}/roll-over", {"edition": "2026/27"})["divisions"]
    secretary = new_secretary(operator, slug, f"/leagues/{slug}")
    for path in ("/pools/new", "/account/keys"):
        offered = re.findall(
            f'value="(?:season:)?({slug}-.*?)"', Tab(secretary, path).response.text
        )
        assert offered == [each["next_season"] for each in made] + last


def test_the_leagues_page_counts_the_reports_that_wait_in_each_division(operator, slug):
    _, second, _ = new_league(operator, slug, played=5)
    path = f"/seasons/{second}"
    [match] = [f for f in operator.get(f"{path}/fixtures")["fixtures"] if f["home_score"] is None]
    [team] = [t["id"] for t in operator.get(f"{path}/teams")["teams"] if t["name"] == match["home"]]
    captain = operator.using(operator.post(f"{path}/teams/{team}/captain-link")["token"])
    captain.put(f"{path}/fixtures/{match['id']}/report", {"home_score": 1, "away_score": 0})
    text = Tab(operator, f"/operate/leagues/{slug}").text
    assert re.findall(r"Division (\d) 1 reported score", text) == ["2"]


def test_a_cup_on_the_leagues_days_is_saved_only_after_a_question(operator, slug):
    new_league(operator, slug, played=0)
    cup = operator.post(f"/leagues/{slug}/seasons", {"name": "Cup"})["season"]
    shown = Tab(operator, f"/operate/seasons/{cup}/tournament").submit("tournament", step="show")
    asked = shown.submit("tournament", step="save", **{"date-3": "2025-09-14"})
    assert "already have matches on 2025-09-14" in asked.text
    assert operator.get(f"/seasons/{cup}/fixtures")["fixtures"] == []
    assert asked.say_yes("tournament").status == 303
    assert operator.get(f"/seasons/{cup}/fixtures")["fixtures"][-1]["date"] == "2025-09-14"


def test_three_tables_and_the_weeks_matches_print_on_one_sheet(screens, stack, operator, slug):
    for tier in (1, 2, 3):
        teams = [f"Coach and Horses {tier}{letter}" for letter in "ABCDEFGHIJ"]
        settings = {"teams": teams, "league": slug, "tier": tier, "timezone": "UTC"}
        operator.post("/seasons", {"id": f"{slug}-{tier}", **settings})
        operator.post(f"/seasons/{slug}-{tier}/round-robin", {"start": "2031-08-17T10:30"})
    sheets = screens.open(stack, f"/leagues/{slug}").pdf(format="A4")
    assert len(re.findall(rb"/Type /Page\b", sheets)) == 1
