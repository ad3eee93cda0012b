"""Live scores, and the table as it stands."""

import json
import random
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.harness.waiting import eventually
from tests.predictions.game import score
from tests.table.cup import FINAL, GROUPS, place
from tests.table.league import plain_table


def go_live(league, fixture, home, away, status=None, headers=None, **more):
    path = f"/fixtures/{fixture}/live"
    return league.send("PUT", path, score(home, away, **more), status=status, headers=headers)


def test_a_live_score_lies_beside_the_fixture_until_the_result(new_league):
    league = new_league()
    match = league.add("A", "B")
    confirmed = league.figures()

    answer = go_live(league, match, 1, 0, minute=12)

    assert answer["live"] == score(1, 0, minute=12)
    assert (answer["status"], answer["home_score"]) == ("scheduled", None)
    assert league.get("/fixtures")["fixtures"] == [answer]
    assert league.figures() == confirmed
    version = league.version()
    go_live(league, match, 1, 0, minute=12)
    assert league.version() == version

    assert league.enter(match, 2, 0)["live"] is None
    assert go_live(league, match, 1, 0, status=409)["code"] == "in-play.has-result"
    assert league.send("DELETE", f"/fixtures/{match}/result")["live"] is None


@pytest.mark.parametrize(
    "change", [{"status": "postponed"}, {"status": "cancelled"}, {"kickoff": "2024-05-11"}]
)
def test_calling_a_match_off_ends_its_live_score_for_good(new_league, change):
    league = new_league(timezone="UTC")
    match = league.add("A", "B", kickoff="2024-05-04")
    go_live(league, match, 1, 0)
    assert league.send("PATCH", f"/fixtures/{match}", change)["live"] is None
    back = {"status": "scheduled", "kickoff": "2024-05-04"}
    assert league.send("PATCH", f"/fixtures/{match}", back)["live"] is None


def test_each_team_keeps_its_goals_and_passes_them_to_nobody(new_league, redis):
    league = new_league()
    match = league.add("A", "B")
    path = f"/fixtures/{match}"
    go_live(league, match, 2, 1)
    assert league.send("PATCH", path, {"round": 3})["live"] == score(2, 1, minute=None)
    assert league.send("PATCH", path, {"home": "B", "away": "A"})["live"]["home_score"] == 1
    assert league.send("PATCH", path, {"home": "C"})["live"] is None
    league.send("DELETE", path)
    assert not redis.exists(f"season:{{{league.id}}}:live")


def test_any_sequence_gives_the_plain_tables(new_league):
    league, dice = new_league("ABCDE"), random.Random(14)
    fixtures, live = league.add_all_pairs()[:10], {}
    rounds = {each["id"]: each["round"] for each in league.get("/fixtures")["fixtures"]}
    for _ in range(70):
        match, goals = dice.choice(fixtures), (dice.randint(0, 3), dice.randint(0, 3))
        path, step = f"/fixtures/{match}", dice.choice("LLLLRCXPS")
        if step == "L":
            go_live(league, match, *goals, status=409 if match in league.scores else 200)
            live |= {} if match in league.scores else {match: goals}
        elif step == "S":
            home, away = league.pairs[match] = league.pairs[match][::-1]
            league.send("PATCH", path, {"home": home, "away": away})
            for held in (live, league.scores):
                held |= {match: held[match][::-1]} if match in held else {}
        elif step == "C":
            league.send("DELETE", f"{path}/result")
            league.scores.pop(match, None)
        else:
            live.pop(match, None)
            if step == "R":
                league.enter(match, *goals)
            elif step == "X":
                league.send("DELETE", f"{path}/live")
            else:
                for status in ("postponed", "scheduled"):
                    league.send("PATCH", path, {"status": status})
                league.scores.pop(match, None)

        counted = {n: (*league.pairs[n], *held) for n, held in (league.scores | live).items()}
        assert league.figures() == league.expected()
        assert league.figures(live=True) == plain_table(league.teams, counted.values())
        table, latest = league.get("/table", live=True), max(map(rounds.get, counted), default=0)
        assert {each["fixture"] for each in table["in_play"]} == set(live)
        earlier = [result for n, result in counted.items() if rounds[n] < latest]
        assert {row["team"]: row["previous_position"] for row in table["rows"]} == {
            team: place if earlier else None
            for place, team, *_ in plain_table(league.teams, earlier)
        }


def test_a_deduction_since_the_last_round_is_a_fall(new_league):
    league = new_league(timezone="UTC")
    league.play("A", "B", 2, 0, round=1, kickoff="2024-05-04")
    league.play("C", "D", 1, 0, round=2, kickoff="2024-05-11")
    league.adjust("A", -9, date="2024-05-10")
    assert (league.column("previous_position")["A"], league.column("position")["A"]) == (1, 4)


def test_live_scores_racing_a_result_never_outlast_it(new_league):
    league = new_league("AB")
    match = league.add("A", "B")

    def write(goals):
        if goals == 6:
            return league.enter(match, 0, 1)
        path = f"{league.path}/fixtures/{match}/live"
        assert league.client.request("PUT", path, json=score(goals, 0)).status_code in (200, 409)
        assert league.column("played", live=True) == {"A": 1, "B": 1}
        return None

    with ThreadPoolExecutor(6) as pool:
        list(pool.map(write, range(14)))
    assert league.figures(live=True) == league.expected()
    assert league.send("DELETE", f"/fixtures/{match}/result")["live"] is None


def test_a_score_left_hanging_stops_counting_and_the_version_says_so(new_league, redis):
    league = new_league("AB")
    match, key = league.add("A", "B"), f"season:{{{league.id}}}:live"
    go_live(league, match, 1, 0, minute=10)
    stored = json.loads(redis.hget(key, match))
    assert stored["until"] / 1000 == pytest.approx(redis.time()[0] + 3 * 3600, abs=120)
    go_live(league, match, 1, 0, minute=11)
    assert json.loads(redis.hget(key, match))["until"] == stored["until"]
    version = league.version()

    redis.hset(key, match, json.dumps(stored | {"until": 1000}))

    eventually(lambda: league.version() != version)
    fixture = league.get(f"/fixtures/{match}")
    assert (fixture["live"], fixture["live_overdue"]) == (None, score(1, 0, minute=10))
    assert league.column("played", live=True) == {"A": 0, "B": 0}
    assert go_live(league, match, 1, 0)["live_overdue"] is None


def test_a_goal_holds_up_another_goal_but_not_a_result(new_league):
    league = new_league("AB")
    match = league.add("A", "B")
    seen = {"If-Match": f'"{league.version()}"'}
    go_live(league, match, 1, 0, headers=seen)
    go_live(league, match, 0, 1, headers=seen, status=412)
    league.enter(match, 1, 0, headers=seen)


def test_a_group_moves_but_nobody_goes_through(new_cup):
    cup = new_cup("ABCD", GROUPS | {"advance": 1}, FINAL)
    (first,), (second,) = cup.group("X", "AB"), cup.group("Y", "CD")
    final = cup.match("Final", place(1, "X"), place(1, "Y"))
    cup.result(second, 1, 0)
    go_live(cup, first, 0, 1)

    assert cup.order(live=True) == list("BACD")
    assert cup.get("/table", live=True, group="Y")["in_play"] == []
    assert cup.sides(final) == (None, "C")
    assert go_live(cup, final, 0, 0, status=409)["code"] == "in-play.teams-unknown"
    assert go_live(cup, first, 1, 1, 422, extra_time=score(1, 1))["code"] == "in-play.no-tie"

    cup.result(first, 0, 1)
    assert go_live(cup, final, 1, 1, extra_time=score(2, 1))["live"]["extra_time"] == score(2, 1)
    assert (cup.bracket()["champion"], cup.drift()) == (None, [])
    cup.result(first, 1, 0)
    assert (cup.sides(final), cup.fixture(final)["live"]) == (("A", "C"), None)
