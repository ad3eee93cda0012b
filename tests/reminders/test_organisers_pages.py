"""The hours of a pool's reminders, and the nudge for a group chat."""

from tests.browser.tabs import Tab


def test_the_hours_are_24_until_changed_and_a_change_is_not_logged(operator, pool):
    assert pool.get("")["remind_hours"] == 24
    for typed, stored in (("3", 3), ("", None)):
        Tab(operator, f"{pool.path}/organise/rules").submit("rules", remind_hours=typed)
        assert pool.get("")["remind_hours"] == stored
    assert pool.change(name="Renamed")["remind_hours"] is None
    assert pool.events() == []
    for bad in (0, -1, 337, "24", True):
        operator.patch(pool.path, {"remind_hours": bad}, status=422)


def test_the_nudge_names_players_who_lack_a_pick_and_the_lock_in_the_seasons_zone(operator, season):
    operator.patch(season.path, {"timezone": "Europe/Berlin"})
    fixture, pool = season.fixture(kickoff="2090-08-12T13:30:00Z"), season.pool(name="Office")
    for name, kind in (("Ann", "user"), ("Bo", "user"), ("Cy", "user"), ("Pundit", "expert")):
        pool.add(name, kind)
    pool.pick("Bo", fixture, 1, 0)
    assert (
        "Office, round 1 Still to pick: Ann and Cy. The next lock is on Sat 12 Aug, 15:30 CEST. "
        f"{operator.url}{pool.path}/picks"
    ) in Tab(operator, f"{pool.path}/organise").text
    for name in ("Ann", "Cy"):
        pool.pick(name, fixture, 1, 0)
    assert "Still to pick" not in Tab(operator, f"{pool.path}/organise").text
