"""What a league with pitches does on its pages: generate, move, swap, forfeit and print."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.pools import new_game
from tests.browser.screens import check_page
from tests.browser.seasons import Season
from tests.browser.tabs import Tab
from tests.harness.waiting import eventually
from tests.predictions.game import score

PUBS = ["Red Lion", "Dog and Duck", "White Hart", "Coach and Horses", "King's Arms", "Old Oak"]
CLUBS = [f"{pub} {side}" for side in ("Athletic", "Rovers", "Vets", "B") for pub in PUBS]


def test_a_round_robin_is_seen_then_saved_as_it_was_seen(screens, stack, operator, slug):
    path = f"/seasons/{slug}"
    operator.post("/seasons", {"id": slug, "teams": PUBS[:5], "timezone": "Europe/London"})
    for team in (2, 5):
        Tab(operator, f"/operate{path}/teams").submit("change", team, ground="The Rec")
    page = screens.open(stack, f"/operate{path}/fixtures", stack.token)
    page.get_by_label("Date of round 1").fill("2031-12-21")
    page.get_by_role("button", name="Show the fixtures").click()
    page.get_by_role("link", name="Skip Sun 28 Dec").click()
    expect(page.locator("h3").nth(1)).to_have_text("Round 2 Sun 4 Jan")
    expect(page.locator(".resting")).to_have_count(10)
    check_page(page)

    operator.patch(f"{path}/teams/1", {"name": "Blue Lion"})
    page.get_by_role("button", name="Save these fixtures").click()
    expect(page.locator(".notice.bad")).to_contain_text("nothing was saved")
    seen = page.locator(".fixture-list li").all_text_contents()
    page.get_by_role("button", name="Save these fixtures").click()
    expect(page.locator(".notice.good")).to_contain_text("Added 20 fixtures")
    saved = operator.get(f"{path}/fixtures")
    assert [f"{each['home']} v {each['away']}" for each in saved["fixtures"]] == seen
    at_the_rec = [each["date"] for each in saved["fixtures"] if each["venue"] == "The Rec"]
    assert len(set(at_the_rec)) == len(at_the_rec) == 8
    assert f"Resting: {saved['resting']['3'][0]}" in Tab(operator, f"{path}/fixtures?round=3").text


def test_booking_a_pitch_or_a_team_twice_is_asked_about(operator, slug):
    season = Season(operator, slug)
    first, second = season.fixtures(round=1)
    Tab(operator, f"{season.operate}/fixtures/{first['id']}").submit("match", venue="The Rec")
    asked = Tab(operator, f"{season.operate}/fixtures/{second['id']}").submit(
        "match", venue="the rec"
    )
    assert f"the rec is also booked for {first['home']} v {first['away']} at 15:00" in asked.text
    assert season.fixtures(round=1)[1]["venue"] is None
    assert asked.say_yes("match").status == 303
    assert "At the rec" in Tab(operator, f"{season.path}/fixtures?round=1").text

    extra = {"home": first["home"], "away": second["home"], "round": "", "date": first["date"]}
    asked = Tab(operator, f"{season.operate}/fixtures").submit("add", **extra)
    assert (asked.text.count("also plays"), len(season.fixtures())) == (2, 12)
    asked.say_yes("add")
    assert len(season.fixtures()) == 13


def test_one_tap_swaps_the_sides_and_picks_follow_until_both_forfeit(operator):
    game = new_game(operator)
    fixture = game.fixtures[0]
    path = f"{game.season.path}/fixtures/{fixture}"
    game.player.put(f"{game.pool.path}/picks/{fixture}", score(3, 1))
    before, (tab, old_tab) = operator.get(path), (Tab(operator, f"/operate{path}") for _ in "12")
    assert (tab.submit("swap").status, old_tab.submit("swap").status) == (303, 409)
    assert operator.get(path)["home"] == before["away"]
    operator.put(f"{path}/result", score(1, 3))
    assert game.stored()[fixture] == (1, 3)
    assert game.pool.points()[game.player.name] > 0

    assert Tab(operator, f"/operate{path}").submit("match", outcome="neither").status == 303
    assert operator.get(path)["walkover"] == "neither"
    eventually(lambda: game.pool.points()[game.player.name] == 0)
    assert "Double forfeit" in Tab(operator, f"/operate{game.season.path}/history").text


def test_the_grid_has_every_meeting_in_the_home_teams_row(screens, stack, operator, slug):
    season = Season(operator, slug)
    season.enter(season.fixture("Birch", "Damson"), 3, 1)
    again = operator.post(f"{season.path}/fixtures", {"home": "Birch", "away": "Damson"})
    page = screens.open(stack, f"{season.path}/fixtures/grid")
    operator.put(f"{season.path}/fixtures/{again['id']}/result", {"walkover": "neither"})
    cell = page.locator("tbody tr", has_text="Birch").locator("td").nth(3)
    expect(cell.locator("span")).to_have_text(["3\N{EN DASH}1", "L\N{EN DASH}L"])
    check_page(page)


def test_a_team_has_a_calendar_to_subscribe_to(screens, stack, operator, slug):
    page = screens.open(stack, f"{Season(operator, slug, PUBS[:2]).path}/teams/2")
    address = f"{stack.gateway.url}/api/v1/seasons/{slug}/fixtures.ics?team=Dog+and+Duck"
    expect(page.get_by_label("Calendar address")).to_have_value(address)
    link = page.get_by_role("link", name="Subscribe")
    expect(link).to_have_attribute("href", address.replace("http", "webcal", 1))


@pytest.mark.parametrize("size", [12, 16])
def test_the_table_the_list_and_the_grid_each_print_on_one_sheet(
    screens, stack, operator, slug, size
):
    season = Season(operator, slug, CLUBS[:size])
    for team in range(1, size + 1):
        operator.patch(f"{season.path}/teams/{team}", {"ground": f"Hackney Marshes, pitch {team}"})
    for fixture in season.fixtures(round=1):
        season.enter(fixture, 2, 1)
    page = screens.open(stack, season.path, color_scheme="dark")
    for part in ("", "/fixtures/list", "/fixtures/grid"):
        page.goto(season.path + part)
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format="A4"))) == 1, part


def test_a_list_that_was_saved_by_mistake_can_be_deleted_until_it_has_a_result(operator, slug):
    season = Season(operator, slug, PUBS[:4])
    page, first = f"/operate{season.path}/fixtures", season.fixtures()[0]
    old = Tab(operator, page)
    season.enter(first, 1, 0)
    assert "1 match has a result" in old.submit("clear").text
    assert "start again" not in Tab(operator, page).text
    operator.delete(f"{season.path}/fixtures/{first['id']}/result")
    assert Tab(operator, page).submit("clear").status == 303
    assert season.fixtures() == []
    again = operator.post(f"{season.path}/round-robin", {})["fixtures"]
    assert old.submit("clear").status == 409
    assert len(season.fixtures()) == len(again)
