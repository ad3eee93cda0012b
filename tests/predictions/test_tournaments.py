"""A pool on a season whose later matches wait for their teams, and may go to extra time."""

import json
from types import SimpleNamespace

import pytest

from tests.predictions.game import Pool, from_now, score
from tests.predictions.tournament import add_cup

SHEET = "round,predictor,home,away,home_score,away_score\n"


@pytest.fixture
def cup(season):
    return add_cup(season)


def final_of(player, pool):
    [final] = player.get(f"{pool.path}/picks", params={"round": 2})["picks"]
    return final


def upload(pool, text, status=None, **params):
    path = f"{pool.path}/imports"
    return pool.organiser.post(path, data=text.encode(), params=params, status=status)


def test_a_match_takes_no_pick_from_anyone_until_both_teams_are_known(season, cup, pool):
    first, second, final = cup
    ann, _ = pool.sign_up(), pool.add("Pundit")
    season.result(first, 1, 0)

    waiting = final_of(ann, pool)
    assert (waiting["home"], waiting["away"]) == ("Team 0", f"Winner of match {second}")
    assert (waiting["teams_known"], waiting["open"], waiting["locks_at"]) == (False, False, None)
    assert pool.pick(ann, final, 1, 0, status=409)["code"] == "pick.teams-unknown"
    assert pool.pick("Pundit", final, 1, 0, status=409, late=True)["code"] == "pick.teams-unknown"
    several = ann.put(f"{pool.path}/picks", {"picks": [score(1, 0, fixture=f) for f in cup[1:]]})
    assert [each["outcome"] for each in several["picks"]] == ["saved", "teams-unknown"]
    assert pool.get("/yet-to-pick", round=2)["predictors"] == []

    season.result(second, 0, 2)
    pool.pick(ann, final, 1, 0)
    yet = pool.get("/yet-to-pick")
    assert (yet["round_name"], [each["predictor"] for each in yet["predictors"]]) == (
        "Final",
        ["Pundit"],
    )
    assert pool.events() == []


def test_the_current_round_waits_for_its_teams_though_its_kickoff_passes(season, cup, pool):
    season.change(cup[2], kickoff=from_now(hours=-1))
    assert pool.get("/rounds")["current"] == 1
    for semi in cup[:2]:
        season.change(semi, kickoff=from_now(hours=-2))
    season.fixture(round=3, stage="Final", home=None, away=None)

    rounds = pool.get("/rounds")
    assert (rounds["current"], rounds["latest"]) == (2, 1)
    assert not pool.get(f"/picks/{cup[2]}")["fixture"]["shown"]


def test_a_refilled_slot_voids_picks_until_the_teams_meet_after_all(season, cup):
    first, second, final = cup
    pool = season.pool(joker=True)
    ann = pool.sign_up()
    season.result(first, 1, 0)
    season.result(second, 1, 0)
    pool.pick(ann, final, 2, 1, joker=True)

    season.result(first, 0, 1)
    refilled = final_of(ann, pool)
    assert (refilled["home"], refilled["home_score"], refilled["open"]) == ("Team 1", None, True)
    assert "2\u20131 on Team 0 v Team 2 is void" in refilled["void"]["detail"]

    season.clear(first)
    assert final_of(ann, pool)["void"]
    season.result(first, 2, 0)
    season.result(final, 2, 1)
    assert pool.points() == {ann.name: 80}
    assert [e for e in pool.events() if "team" in e] == ["team_replaced", "team_undecided"]
    assert season.drift() == []


def test_picks_are_held_against_90_minutes_or_extra_time_but_never_penalties(season, cup, pool):
    picks = {"Level": (1, 1), "Later": (2, 2), "Shoot-out": (4, 3), "Away": (1, 2)}
    for name, pick in picks.items():
        pool.add(name)
        pool.pick(name, cup[0], *pick)
    season.result(cup[0], 1, 1, extra_time=score(2, 2), penalties=score(4, 3))
    assert pool.points() == {"Level": 40, "Later": 10, "Shoot-out": 0, "Away": 0}

    pool.change(result_after="extra_time")
    assert pool.points() == {"Level": 10, "Later": 40, "Shoot-out": 0, "Away": 0}
    shown = pool.get(f"/picks/{cup[0]}")["fixture"]
    assert [shown[part] for part in ("result", "full_time", "penalties", "winner")] == [
        score(2, 2), score(1, 1), score(4, 3), "Team 0",
    ]  # fmt: skip

    season.result(cup[0], 1, 1, extra_time=score(1, 2))
    assert pool.points() == {"Level": 0, "Later": 0, "Shoot-out": 0, "Away": 40}
    assert pool.get("/log")["entries"][0]["text"] == (
        "Team 0 v Team 1 was corrected from 1-1 (2-2 after extra time) "
        "to 1-1 (1-2 after extra time)."
    )
    season.result(cup[0], 1, 1)
    assert pool.points() == {"Level": 40, "Later": 10, "Shoot-out": 0, "Away": 0}
    assert season.drift() == []


def test_a_later_round_can_count_for_more_with_jokers_guests_and_winners(season, cup):
    pool = season.pool(round_multipliers={"2": 3, "1": 1}, joker=True)
    assert pool.get("")["round_multipliers"] == {"2": 3}
    for name, kind in (("Ann", "user"), ("Bob", "user"), ("Cy", "guest"), ("Di", "guest")):
        pool.add(name, kind)
    pool.pick("Ann", cup[0], 1, 0)
    season.result(cup[0], 1, 0)
    season.result(cup[1], 1, 0)
    pool.pick("Bob", cup[2], 3, 0, joker=True)
    pool.pick("Cy", cup[2], 2, 0)
    pool.pick("Di", cup[2], 0, 0)
    pool.pick("Ann", cup[2], 2, 0)
    season.result(cup[2], 2, 0)

    assert pool.points() == {"Ann": 160, "Bob": 60, "Guests": 60}
    points = {each["predictor"]: each["points"] for each in pool.get(f"/picks/{cup[2]}")["picks"]}
    assert points == {"Ann": 120, "Bob": 60, "Cy": 120, "Di": 0}
    rounds = pool.get("/rounds")
    assert rounds["round_names"] == {"1": "Semi-finals", "2": "Final"}
    won = [(each["multiplier"], each["winner"], each["points"]) for each in rounds["rounds"]]
    assert won == [(1, "Ann", 40), (3, "Ann", 120)]

    pool.change(round_multipliers={"1": 2})
    assert pool.points() == {"Ann": 120, "Bob": 20, "Guests": 20}
    assert "from Final \u00d73 to Semi-finals \u00d72" in pool.get("/log")["entries"][0]["text"]
    pool.change(round_multipliers={})
    assert "from Semi-finals \u00d72 to none" in pool.get("/log")["entries"][0]["text"]
    assert season.drift() == []


@pytest.mark.parametrize(
    "rules",
    [
        {"result_after": "penalties"},
        {"round_multipliers": {"2": 11}},
        {"round_multipliers": {"2": 0}},
        {"round_multipliers": {"2": 1.5}},
        {"round_multipliers": {"Final": 2}},
        {"round_multipliers": {"1001": 2}},
    ],
)
def test_a_rule_out_of_range_is_refused(pool, rules):
    before = pool.get("")
    pool.organiser.patch(pool.path, rules, status=422)
    assert pool.get("") == before


def test_a_sheet_may_name_its_rounds_and_list_matches_to_come_without_picks(season, cup, pool):
    grid = (
        "Round,Home,Away,Ann,Bob\n"
        "Semi-finals,Team 0,Team 1,1-0,0-0\n"
        "semi-finals,Team 2,Team 3,1-0,2-2\n"
        f"Final,Winner of match {cup[0]},Winner of match {cup[1]},"
    )
    assert "not both known yet" in upload(pool, grid + "2-1,\n", status=422)["detail"]
    ahead = upload(pool, SHEET + "Final,Ann,Team 0,Team 2,1,0\n", status=422, late=True)
    assert "once both of its teams are known" in ahead["detail"]
    assert "Nobody" in upload(pool, SHEET + "1,Ann,Nobody,Team 1,1,0\n", status=422)["detail"]
    assert pool.rows() == []

    upload(pool, grid + ",\n")
    season.result(cup[0], 1, 0)
    season.result(cup[1], 2, 2, penalties=score(4, 5))
    upload(pool, "Final:\nTeam 0 3-1 Team 3\n", predictor="Bob")
    season.result(cup[2], 3, 1)
    assert pool.points() == {"Bob": 80, "Ann": 40}


def test_a_pool_follows_the_2026_world_cup_from_the_draw_to_the_final(operator, real_data, slug):
    copies, pool = sorted(real_data.glob("tournaments/world-cup-2026/[1-5]-*.json")), None
    for copy in copies:
        operator.post(f"/seasons/{slug}/imports", data=copy.read_bytes())
        if pool is None:
            pool = Pool(SimpleNamespace(id=slug), operator, round_multipliers={"4": 3})
            ann = pool.add("Ann")
        fixtures = pool.get(f"/predictors/{ann}/picks")["picks"]
        assert not any(each["void"] for each in fixtures)
        picks = [score(1, 1, fixture=each["fixture"]) for each in fixtures if not each["made_at"]]
        operator.put(f"{pool.path}/picks", {"predictor": "Ann", "late": True, "picks": picks})

    def points(*scores):
        total = 0
        for match in json.loads(copies[-1].read_bytes())["matches"]:
            home, away = next(filter(None, map(match["score"].get, scores)))
            earned = 0 if home != away else 40 if home == 1 else 10
            total += earned * (3 if match["round"] == "Round of 32" else 1)
        return {"Ann": total}

    assert pool.points() == points("ft") != points("et", "ft")
    pool.change(result_after="extra_time")
    assert pool.points() == points("et", "ft")
    assert {each["state"] for each in pool.get("/rounds")["rounds"]} == {"complete"}
    assert not [event for event in pool.events() if "team" in event]
    assert operator.get("/admin/drift", params={"season": slug})["drift"] == []
