"""The Forecast tab in a browser."""

from playwright.sync_api import expect

from tests.browser.screens import check_page, wait_until_live
from tests.browser.tournaments import Nations
from tests.predictions.game import score

EVERY_SHADE = """document.querySelectorAll(".outlook td[class]").forEach((cell, n) => {
    cell.className = cell.className.replace(/heat-./, `heat-${n % 7}`)
})"""


def test_every_shade_is_readable_and_a_result_moves_the_odds(screens, stack, operator, slug):
    path, teams = f"/seasons/{slug}", [f"Team {n}" for n in range(12)]
    operator.post("/seasons", {"id": slug, "teams": teams, "relegation": 3})
    fixtures = operator.post(f"{path}/round-robin", {"meetings": 1})["fixtures"]

    def play(these):
        for each in these:
            goals = (4 - teams.index(each[side]) // 3 for side in ("home", "away"))
            operator.put(f"{path}/fixtures/{each['id']}/result", score(*goals))

    play(fixtures[:42])
    page = screens.open(stack, f"{path}/forecast")
    wait_until_live(page)
    expect(page.get_by_role("heading", name="The title race")).to_be_visible(timeout=60_000)
    page.evaluate(EVERY_SHADE)
    check_page(page)
    operator.post(f"{path}/adjustments", {"team": "Team 0", "points": -50, "reason": "Fees"})
    expect(page.locator("#odds-1 td").last).to_have_text("100%", timeout=60_000)


def test_a_tournaments_six_tabs_share_one_line_on_a_phone(screens, stack, operator, slug):
    tabs = screens.open(stack, f"{Nations(operator, slug).path}/forecast").locator(".tabs a")
    assert (tabs.count(), len({tab.bounding_box()["y"] for tab in tabs.all()})) == (6, 1)
