"""A player's private calendar."""

from datetime import datetime, timedelta

import requests
from icalendar import Calendar

from tests.browser.tabs import Tab
from tests.predictions.game import PASSWORD, from_now


def fetch(player, path):
    return requests.get(player.url + path, timeout=30)


def events(player, path):
    return Calendar.from_ical(fetch(player, path).content).walk("VEVENT")


def test_each_lock_is_an_event_with_an_alarm_that_follows_its_kickoff(season):
    early, late, moved = (from_now(days=days) for days in (2, 3, 4))
    season.fixture(kickoff=early)
    season.fixture(kickoff=early)
    last = season.fixture(kickoff=late)
    season.fixture(kickoff=None)
    season.change(season.fixture(kickoff=moved), status="postponed")
    pool, twin = (season.pool(name=name, lock_minutes=30) for name in ("A, B; C", "Twin"))
    player = pool.sign_up()
    player.post(f"{twin.path}/members", {"invite": twin.invite})
    path = player.post("/me/calendar")["path"]

    def lock_of(kickoff):
        return datetime.fromisoformat(kickoff) - timedelta(minutes=30)

    first, second = events(player, path)
    assert (first.start, second.start) == (lock_of(early), lock_of(late))
    assert "A, B; C" in first["summary"]
    assert "Twin" in first["summary"]
    assert first["description"].startswith("Team 0 v Team 1\nTeam 0 v Team 2\n")
    hours = [[-a.TRIGGER / timedelta(hours=1) for a in e.walk("VALARM")] for e in (first, second)]
    assert hours == [[1, 24], [1]]

    unpicked = fetch(player, path).content
    pool.pick(player, last, 2, 1)
    assert fetch(player, path).content == unpicked

    season.change(last, kickoff=moved)
    now_first, now_second = events(player, path)
    assert (now_first["uid"], now_second["uid"]) == (first["uid"], second["uid"])
    assert now_second.start == lock_of(moved)
    assert now_second["sequence"] > second["sequence"]


def test_the_address_is_replaced_exported_and_deleted_with_the_account(pool):
    player = pool.sign_up()
    old_tab = Tab(player, "/account")
    Tab(player, "/account").submit("calendar")
    first = player.get("/me/calendar")["path"]
    old_tab.submit("calendar")
    assert first in Tab(player, "/account").response.text
    assert fetch(player, first).headers["Content-Type"].startswith("text/calendar")

    Tab(player, "/account").submit("replace-calendar")
    second = player.get("/me/calendar")["path"]
    assert (fetch(player, first).status_code, fetch(player, second).status_code) == (404, 200)
    assert player.get("/me/export")["reminders"]["calendar"] == second

    Tab(player, "/account").submit("replace-calendar", end="on")
    assert fetch(player, second).status_code == 404
    third = player.post("/me/calendar")["path"]
    player.delete("/me", {"password": PASSWORD})
    assert fetch(player, third).status_code == 404


def test_the_switches_on_the_account_page_leave_other_settings_alone(pool, mailbox):
    player = pool.sign_up()
    mailbox.confirm(player)
    assert player.put("/me/settings", {"all_pools": True})["reminders"] is True
    Tab(player, "/account").submit("switches", reminders=None, recaps="on")
    assert player.get("/me/settings") == {"all_pools": True, "reminders": False, "recaps": True}
