"""Who is reminded, of what, and how often."""

import time

from scoreline_predictions import keys
from tests.harness.mail import SITE
from tests.harness.push import new_device
from tests.harness.waiting import eventually
from tests.predictions.game import PASSWORD, Season, from_now


def test_only_those_with_open_matches_unpicked_who_want_one_are_reminded(clock, season, mailbox):
    first, second = (season.fixture(kickoff=from_now(hours=hours)) for hours in (3, 30))
    season.fixture(round=2, kickoff=from_now(days=7))
    pool = clock.watch(season.pool(name="Office"))
    partly, done, quiet = (clock.player(pool) for _ in range(3))
    for player, fixture in ((partly, first), (done, first), (done, second)):
        pool.pick(player, fixture, 7, 6)
    quiet.put("/me/settings", {"reminders": False})
    clock.hurry()

    mail = mailbox.wait_for(partly.address)
    assert mail.subject == "1 pick to make in Office"
    assert "Office, round 1: you have no pick for Team 0 v Team 2. It locks on" in mail.text
    assert mail.links[0] == f"{SITE}{pool.path}/picks?round=1"
    assert (clock.posted(done), clock.posted(quiet)) == (0, 0)

    quiet.put("/me/settings", {"reminders": True})
    clock.hurry()
    assert mailbox.wait_for(quiet.address).subject == "2 picks to make in Office"
    # A new match concerns those who had finished. The others have had this round's reminder.
    season.fixture(kickoff=from_now(hours=5))
    clock.hurry()
    assert [clock.posted(player) for player in (partly, done, quiet)] == [1, 1, 1]


def test_one_who_joins_or_confirms_an_address_when_it_is_due_still_gets_it(clock, season, mailbox):
    season.fixture(kickoff=from_now(hours=3))
    pool, never = clock.watch(season.pool()), clock.watch(season.pool(remind_hours=None))
    joiner, late = clock.player(never), clock.player(pool, confirmed=False)
    clock.hurry()
    assert (clock.posted(joiner), clock.posted(late)) == (0, 0)

    joiner.post(f"{pool.path}/members", {"invite": pool.invite})
    address = mailbox.confirm(late)
    clock.hurry()
    assert never.id not in mailbox.wait_for(joiner.address).text
    assert pool.id in mailbox.wait_for(address).text


def test_one_who_clears_a_pick_is_reminded_of_it(clock, season, mailbox):
    fixtures = [season.fixture(kickoff=from_now(hours=3)) for _ in range(5)]
    pool = clock.watch(season.pool())
    player = clock.player(pool)
    for fixture in fixtures:
        pool.pick(player, fixture, 1, 0)
    clock.hurry()
    for fixture in fixtures[:4]:
        player.delete(f"{pool.path}/picks/{fixture}")
    clock.hurry()
    matches = "Team 0 v Team 1, Team 0 v Team 2, Team 0 v Team 3 and 1 more. The first locks"
    assert matches in mailbox.wait_for(player.address).text


def test_pools_that_are_due_minutes_apart_share_a_message(clock, operator, season, mailbox):
    other = Season(operator)
    operator.patch(other.path, {"timezone": "Asia/Tokyo"})
    season.fixture(kickoff=from_now(hours=23))
    soon = other.fixture(kickoff=from_now(hours=24, minutes=20))
    pools = [clock.watch(p) for p in (season.pool(), other.pool(), other.pool(remind_hours=2))]
    player = clock.player(pools[0])
    for pool in pools[1:]:
        player.post(f"{pool.path}/members", {"invite": pool.invite})
    clock.hurry()
    mail = mailbox.wait_for(player.address)
    assert mail.subject == "2 picks to make in 2 pools"
    assert [pool.id in mail.text for pool in pools] == [True, True, False]
    assert " UTC." in mail.text
    assert " JST." in mail.text

    other.change(soon, kickoff=from_now(hours=20))
    clock.hurry()
    assert clock.posted(player) == 1


def test_it_follows_a_moved_kickoff_and_comes_once_for_the_round(clock, season, mailbox):
    first, second = (season.fixture(kickoff=from_now(days=days)) for days in (2, 3))
    player = clock.player(clock.watch(season.pool()))
    clock.hurry()
    assert clock.posted(player) == 0

    season.change(first, kickoff=from_now(hours=3))
    clock.hurry()
    assert mailbox.wait_for(player.address).subject.startswith("2 picks")
    for change in (
        lambda: season.change(first, kickoff=from_now(days=2)),
        lambda: season.change(first, kickoff=from_now(hours=4)),
        lambda: season.change(first, status="postponed"),
        lambda: season.change(second, kickoff=from_now(hours=5)),
    ):
        change()
        clock.hurry()
    assert clock.posted(player) == 1


def test_it_falls_due_with_nothing_written(clock, season, mailbox, redis):
    fixture, pool = season.fixture(kickoff=from_now(days=2)), clock.watch(season.pool())
    player = clock.player(pool)
    clock.hurry()
    due = from_now(seconds=2)
    season.change(fixture, kickoff=from_now(hours=24, seconds=2))
    redis.zadd("{pools}:reminders", {pool.id: 0})
    mailbox.wait_for(player.address, 20)
    assert from_now() >= due


def test_a_match_brought_forward_does_not_use_up_its_rounds_reminder(clock, season, mailbox):
    early = season.fixture(kickoff=from_now(hours=3))
    for _ in range(2):
        season.fixture(kickoff=from_now(days=10))
    pool = clock.watch(season.pool())
    player = clock.player(pool)
    clock.hurry()
    assert mailbox.wait_for(player.address).subject.startswith("1 pick ")
    pool.pick(player, early, 1, 0)
    pool.change(remind_hours=11 * 24)
    clock.hurry()
    assert mailbox.wait_for(player.address).subject.startswith("2 picks ")


def test_a_retry_goes_only_to_those_who_can_and_must_still_pick(clock, operator, season, mailbox):
    other = Season(operator)
    fixture, moved = (each.fixture(kickoff=from_now(hours=3)) for each in (season, other))
    pool, locking = clock.watch(season.pool()), clock.watch(other.pool())
    players = picker, gone, idle, too_late = [clock.player(p) for p in (pool, pool, pool, locking)]
    for player in players:
        mailbox.refuse(player.address, *["451 later"] * 9)
    clock.hurry()
    eventually(lambda: all(mailbox.offers.count(player.address) > 1 for player in players))
    pool.pick(picker, fixture, 1, 0)
    gone.delete("/me", {"password": PASSWORD})
    other.change(moved, kickoff=from_now(minutes=-1))
    for player in players:
        mailbox.refuse(player.address)
    for player in players:
        clock.wait_for_outbox(player)
    assert [len(mailbox.to(p.address)) for p in (picker, gone, idle, too_late)] == [0, 0, 1, 0]


def test_one_that_was_held_up_past_its_lock_still_goes_if_the_kickoff_has_moved(
    clock, season, mailbox, redis
):
    fixture, pool = season.fixture(kickoff=from_now(hours=3)), clock.watch(season.pool())
    player = clock.player(pool)
    mailbox.refuse(player.address, "451 later")
    clock.hurry()
    deadlines = redis.zscan_iter(keys.OutboxKeys("mail").deadlines, f"*:{player.account}:*")
    eventually(lambda: mailbox.offers.count(player.address) > 1)
    season.change(fixture, kickoff=from_now(days=6))
    # The outbox would drop it at this time, whatever its writer had to say.
    assert [at / 1000 > time.time() + 7 * 86400 for _, at in deadlines] == [True]
    assert mailbox.wait_for(player.address).subject.startswith("1 pick ")


def test_a_round_that_falls_due_does_not_wait_for_another_that_nearly_is(
    clock, operator, season, mailbox
):
    other = Season(operator)
    season.fixture(kickoff=from_now(hours=24, minutes=40))
    moved, pool = other.fixture(kickoff=from_now(days=5)), clock.watch(other.pool())
    player = clock.player(clock.watch(season.pool()))
    player.post(f"{pool.path}/members", {"invite": pool.invite})
    clock.hurry()
    assert clock.posted(player) == 0
    other.change(moved, kickoff=from_now(minutes=20))
    clock.hurry()
    assert mailbox.wait_for(player.address).subject == "2 picks to make in 2 pools"


def test_turning_notifications_on_brings_one_for_all_pools_with_no_delay(clock, season, redis):
    season.fixture(kickoff=from_now(hours=3))
    first, second = (clock.watch(season.pool()) for _ in range(2))
    player = clock.player(first, confirmed=False)
    player.post(f"{second.path}/members", {"invite": second.invite})
    clock.hurry()
    phone = new_device().subscribe(player)
    assert (redis.zscore(keys.PLAYERS_DUE, player.account) or 0) <= time.time() + 2
    pushed = phone.wait()
    assert pushed.shown["title"] == "2 picks to make in 2 pools"
    assert pushed.shown["path"] in [f"{pool.path}/picks?round=1" for pool in (first, second)]
    assert 2 * 3600 < pushed.ttl <= 3 * 3600


def test_a_damaged_pool_silences_no_other(clock, season, mailbox, redis):
    season.fixture(kickoff=from_now(hours=3))
    damaged, sound = clock.watch(season.pool()), clock.watch(season.pool())
    player = clock.player(sound)
    player.post(f"{damaged.path}/members", {"invite": damaged.invite})
    key = f"pool:{{{damaged.id}}}"
    rules = redis.hget(key, "rules")
    redis.hset(key, "rules", "not JSON")
    try:
        clock.hurry()
        assert sound.id in mailbox.wait_for(player.address).subject
    finally:
        redis.hset(key, "rules", rules)


def test_a_recap_goes_once_to_those_who_asked(clock, season, mailbox):
    first, second = (season.fixture(kickoff=from_now(days=3)) for _ in range(2))
    pool = clock.watch(season.pool(name="Office"))
    keen, winner = clock.player(pool), clock.player(pool)
    keen.put("/me/settings", {"recaps": True})
    pool.pick(keen, first, 1, 0)
    pool.pick(winner, first, 2, 0)
    season.result(first, 2, 0)
    clock.hurry()
    assert clock.posted(keen, "recap") == 0

    season.result(second, 0, 0)
    clock.hurry()
    mail = mailbox.wait_for(keen.address)
    assert mail.subject == "Office, round 1: the recap"
    assert f"{winner.name} won the round with 40 points." in mail.text
    assert "You scored 10 points, for place 2 of 2 in the round." in mail.text
    assert mail.links[0] == f"{SITE}{pool.path}/recap?round=1"

    winner.put("/me/settings", {"recaps": True})
    season.clear(second)
    clock.hurry()
    season.result(second, 1, 1)
    clock.hurry()
    assert (clock.posted(keen, "recap"), clock.posted(winner, "recap")) == (1, 0)
