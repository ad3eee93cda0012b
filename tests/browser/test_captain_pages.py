"""Captains on their phones, and the secretary with the Results page open."""

from playwright.sync_api import expect

from tests.browser.screens import check_page, wait_until_live
from tests.table.test_captains import League, report


def test_a_dispute_reaches_the_open_results_page_and_a_tap_settles_it(screens, stack):
    league = League(stack)
    match = league.match()
    league.match("Oak", "Ash", kickoff="2190-01-01T15:00:00Z")
    desk = screens.open(stack, f"/operate{league.path}", stack.token)
    wait_until_live(desk)

    phone = screens.open(stack, f"/report/{league.id}/{league.ash.token}")
    referrers = []
    phone.on("request", lambda request: referrers.append(request.headers.get("referer", "")))
    report(league.elm, match, 1, 1)
    phone.get_by_label("Goals of Ash").fill("2")
    phone.get_by_label("Goals of Elm").fill("1")
    phone.get_by_role("button", name="Report this score").click()
    expect(phone.get_by_text("Elm reported 1")).to_be_visible()
    check_page(phone)
    assert referrers
    assert not any("/report/" in referrer for referrer in referrers)

    expect(desk.get_by_text("Disputed")).to_be_visible()
    expect(desk.get_by_role("button", name="Accept the report")).to_have_count(2)
    check_page(desk)
    desk.get_by_role("button", name="Accept the report of Ash").click()
    expect(desk.get_by_text("No reported score is waiting.")).to_be_visible()
    assert league.result(match) == (2, 1)
