"""A backup may catch a roll-over halfway."""

from scoreline_predictions.keys import PoolKeys
from tests.harness.waiting import eventually
from tests.predictions.test_next_season import Club


def test_it_is_finished_after_a_restore(site, scoreline):
    club = Club(site.operator)
    club.pool.pick(club.ann, club.match, 1, 0)
    club.season.result(club.match, 1, 0)
    club.ann.patch(f"{club.pool.path}/membership", {"organiser_may_pick": True})
    club.roll()
    # As it was when only the first two predictors had been copied.
    club.pool.add("Pundit", "expert")
    site.redis.hset(PoolKeys(club.new_id).pool, "copied", 2)
    scoreline("backup", "site.backup")

    site.redis.flushall()
    scoreline("restore", "site.backup")
    eventually(lambda: not site.operator.get(club.new)["filling"])
    assert site.operator.get(club.new)["predictors"] == 3
    assert club.titles(site.operator) == [("decided", [club.ann.name])]
    [consenting] = site.operator.get(f"{club.pool.path}/consents")["predictors"]
    assert consenting["name"] == club.ann.name
