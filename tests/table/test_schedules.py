import random
from collections import Counter
from itertools import combinations, product

import pytest

from scoreline_table.fixtures.bookings import Diary
from scoreline_table.records.changes import applied
from scoreline_table.records.season import Records, Season, Team
from scoreline_table.schedules.league import plan
from scoreline_table.schedules.models import RoundRobin
from scoreline_table.schedules.round_robin import round_robin
from scoreline_table.schedules.seating import seated


@pytest.mark.parametrize("size", [2, 3, 4, 5, 6, 11, 20])
@pytest.mark.parametrize("meetings", [1, 2, 3, 4])
def test_a_round_robin_is_complete_and_alternates_grounds(size, meetings):
    rounds = round_robin(range(size), meetings)
    assert len(rounds) == meetings * (size if size % 2 else size - 1)
    for pairings in rounds:
        assert len({team for pair in pairings for team in pair}) == 2 * len(pairings)
    hosted = Counter(pair for pairings in rounds for pair in pairings)
    for a, b in combinations(range(size), 2):
        assert sorted([hosted[a, b], hosted[b, a]]) == [meetings // 2, (meetings + 1) // 2]
    for team in range(size):
        grounds = "".join("HA"[p.index(team)] for each in rounds for p in each if team in p)
        assert "HHH" not in grounds
        assert "AAA" not in grounds
        assert abs(grounds.count("H") - grounds.count("A")) <= 1


def hosts(pitches, meetings, booked=None):
    """The pitches in use in each round."""
    rounds = round_robin(seated(pitches, meetings, booked or {}), meetings)
    return [[pitches[home] for home, _ in pairings if pitches[home]] for pairings in rounds]


@pytest.mark.parametrize("size", range(2, 16))
def test_two_teams_of_one_pitch_are_never_at_home_together(size):
    dice = random.Random(size)
    for meetings, pairs in product((1, 2, 3, 4), range(size // 2 + 1)):
        names = [f"P{n // 2}" if n < 2 * pairs else dice.choice(["", f"{n}"]) for n in range(size)]
        dice.shuffle(names)
        for booked in ({}, {name: dice.getrandbits(60) for name in names if name}):
            for used in hosts(dict(enumerate(names)), meetings, booked):
                assert len(used) == len(set(used))


@pytest.mark.parametrize("size", [4, 7, 10, 11, 12])
def test_a_second_division_takes_turns_with_the_first_on_the_pitches_that_they_share(size):
    dice, first = random.Random(size), hosts({n: f"P{n}" for n in range(size)}, 2)
    booked = {
        f"P{n}": sum(1 << r for r, it in enumerate(first) if f"P{n}" in it) for n in range(size)
    }
    for shared in range(1, size):
        names = dice.sample(sorted(booked), shared) + [""] * (size - shared)
        dice.shuffle(names)
        second = hosts(dict(enumerate(names)), 2, booked)
        assert not any(set(one) & set(other) for one, other in zip(first, second, strict=True))


def test_a_pitch_that_another_division_never_leaves_free_is_warned_of():
    def division(name, *grounds):
        teams = {n: Team(n, f"{name}{n}", ground=ground) for n, ground in enumerate(grounds, 1)}
        return Records(Season(name, name, timezone="UTC"), teams=teams)

    one, two = division("A", "Rec", "Rec", "Park", None), division("B", "Rec", "Park", None, None)
    morning, afternoon = (RoundRobin(start=f"2031-08-16T{time}") for time in ("10:00", "14:00"))
    diary = Diary([two, applied(one, plan(one, morning, Diary()).changes)])
    (warning,) = plan(two, morning, diary).warnings
    assert str(warning).startswith("Rec is already booked when 3 of these matches")
    assert plan(two, afternoon, diary).warnings == []


def test_a_round_robin_skips_dates_and_saves_only_the_list_that_it_showed(new_league):
    league = new_league("ABC", timezone="Europe/London")
    skips = ["2026-12-27", "2027-01-03", "2027-01-09"]
    wanted = {"meetings": 1, "start": "2026-12-20T10:30", "skip_dates": skips}
    shown = league.send("POST", "/round-robin?dry_run=true", wanted, status=200)
    assert [each["date"] for each in shown["fixtures"]] == [
        "2026-12-20",
        "2027-01-10",
        "2027-01-17",
    ]
    assert [each["values"]["days"] for each in shown["warnings"]] == [["2027-01-09"]]
    for each in shown["fixtures"]:
        assert {each["home"], each["away"], *shown["resting"][str(each["round"])]} == set("ABC")
    league.send("POST", "/teams", {"name": "D"})
    league.send("POST", "/round-robin", wanted | {"draw": shown["draw"]}, status=409)
    league.send("DELETE", "/teams/4")
    league.send("POST", "/round-robin", {"skip_dates": skips}, status=422)
    saved = league.send("POST", "/round-robin", wanted | {"draw": shown["draw"]}, status=201)
    assert [it | {"uid": ""} for it in saved["fixtures"]] == [
        it | {"uid": ""} for it in shown["fixtures"]
    ]


def test_three_teams_on_one_pitch_get_a_list_only_once_it_has_been_seen(new_league):
    league = new_league("ABCDEF")
    for team in (1, 3, 6):
        league.send("PATCH", f"/teams/{team}", {"ground": "The Rec"})
    refusal = league.send("POST", "/round-robin", {}, status=422)
    assert refusal["detail"].startswith("The Rec is the ground of A, C, F.")
    shown = league.send("POST", "/round-robin?dry_run=true", {})
    assert league.send("POST", "/round-robin", {"draw": shown["draw"]}, status=201)["warnings"]


def test_generated_kickoffs_keep_their_local_time_when_the_clocks_change(new_league):
    league = new_league("ABC", timezone="Europe/London")
    wanted = {"meetings": 1, "start": "2031-10-18T15:00", "interval_days": 14}
    fixtures = league.send("POST", "/round-robin", wanted, status=201)["fixtures"]
    assert [fixture["kickoff"] for fixture in fixtures] == [
        "2031-10-18T14:00:00Z",
        "2031-11-01T15:00:00Z",
        "2031-11-15T15:00:00Z",
    ]
    assert league.get()["rules"]["meetings"] == 1
    league.send("POST", "/round-robin", wanted, status=409)


def test_a_round_robin_past_the_limit_is_refused(new_league):
    league = new_league([str(n) for n in range(101)])
    assert "10,000 fixtures" in league.send("POST", "/round-robin", status=422)["detail"]


def test_rolling_over_drops_the_relegated_only_once_the_table_is_sure(new_league, operator):
    league = new_league("ABC", relegation=1, timezone="Europe/Oslo", rules="bundesliga")
    league.send("POST", "/teams/3/aliases", {"name": "Sea"})
    league.play("A", "B", 1, 0)
    last = league.add("A", "C")
    wanted = {"id": f"{league.id}-next", "newcomers": ["D"]}
    assert "left to play" in league.send("POST", "/roll-over", wanted, status=409)["detail"]
    league.enter(last, 1, 0)
    assert "level" in league.send("POST", "/roll-over", wanted, status=409)["detail"]
    league.enter(last, 2, 1)
    new = league.send("POST", "/roll-over", wanted, status=201)
    assert (new["teams"], new["timezone"]) == (["A", "C", "D"], "Europe/Oslo")
    assert new["rules"] == league.created["rules"]
    assert operator.get(f"/seasons/{new['id']}/teams")["teams"][1]["aliases"] == ["Sea"]
    assert {row["played"] for row in operator.get(f"/seasons/{new['id']}/table")["rows"]} == {0}


def test_a_roll_over_keeps_each_teams_colour_and_gives_a_newcomer_a_spare_one(new_league):
    league = new_league("ABC")
    before = {team["name"]: team["colour"] for team in league.get("/teams")["teams"]}
    made = league.send(
        "POST", "/roll-over", {"id": f"{league.id}-2", "relegated": ["A"], "newcomers": ["Z"]}
    )
    teams = league.client.get(f"/seasons/{made['id']}/teams")["teams"]
    assert [team["colour"] for team in teams] == [before[name] for name in "BCA"]
    league.client.delete(f"/seasons/{made['id']}")
