"""The odds of brackets and real competitions, through the API."""

import pytest

from tests.table.cup import FINAL, SEMIS, THIRD, knockout, loser, winner


def teams(season, **query):
    return {row["team"]: row for row in season.get("/forecast", **query)["teams"]}


def total(rows, stage):
    return sum(row["stages"][stage] for row in rows.values())


def test_a_bracket_narrows_as_its_ties_are_settled(new_cup):
    cup = new_cup("ABCD", SEMIS, THIRD, FINAL)
    one, other = cup.match("Semi-finals", "A", "B"), cup.match("Semi-finals", "C", "D")
    cup.match("Third place", loser(one), loser(other))
    final = cup.match("Final", winner(one), winner(other))
    found = cup.get("/forecast")
    assert not found["informed"]
    assert [each["home_win"] == each["away_win"] for each in found["fixtures"]] == [True, True]
    assert [row["title"] for row in found["teams"]] == pytest.approx([0.25] * 4, abs=0.02)

    cup.result(one, 1, 1, penalties=(3, 4))
    rows = teams(cup)
    assert (rows["A"]["stages"], rows["A"]["title"]) == ({"Third place": 1, "Final": 0}, 0)
    assert rows["B"]["stages"] == {"Third place": 0, "Final": 1}
    assert rows["B"]["title"] == pytest.approx(0.47, abs=0.03), "its opponent will have won a match"

    cup.result(other, 2, 0)
    cup.result(final, 0, 1)
    assert {team: row["title"] for team, row in teams(cup).items()} == {
        "A": 0,
        "B": 0,
        "C": 1,
        "D": 0,
    }


def test_a_round_that_is_not_drawn_yet_takes_the_winners_of_the_last(new_cup):
    cup = new_cup("ABCDE", knockout("First round"), SEMIS, FINAL)
    first = cup.match("First round", "A", "B")
    for sides in (("C", None), ("D", "E")):
        cup.match("Semi-finals", *sides)
    cup.match("Final")
    cup.result(first, 0, 1)
    rows = teams(cup)
    assert (rows["A"]["title"], rows["A"]["stages"]) == (0, {"Semi-finals": 0, "Final": 0})
    assert rows["B"]["stages"]["Semi-finals"] > 0.999
    assert (total(rows, "Final"), sum(r["title"] for r in rows.values())) == pytest.approx((2, 1))


@pytest.mark.parametrize(("away_goals", "low", "high"), [(False, 0.5, 0.66), (True, 0.68, 0.85)])
def test_a_second_leg_starts_from_the_first(new_cup, away_goals, low, high):
    cup = new_cup("AB", knockout("Final", decides="title", legs=2, away_goals=away_goals))
    first = cup.match("Final", "A", "B", round=1)
    cup.match("Final", "B", "A", round=2)
    cup.result(first, 3, 3)
    assert low < teams(cup)["B"]["title"] < high
    cup.result(first, 6, 0)
    assert 0.97 < teams(cup)["A"]["title"] < 1


def test_the_2026_world_cup_fills_every_round_before_a_ball_is_kicked(new_cup, real_data):
    cup, file = new_cup(""), real_data / "tournaments/world-cup-2026/2-before-kickoff.json"
    cup.send("POST", "/imports", data=file.read_bytes())
    found, rows = cup.get("/forecast"), teams(cup)
    assert (found["informed"], len(found["fixtures"])) == (False, 72)
    assert all(each["home_win"] == each["away_win"] for each in found["fixtures"])
    sizes = [total(rows, stage) for stage in rows["Spain"]["stages"]]
    assert sizes == pytest.approx([32, 16, 8, 4, 2, 2])
    assert all(0.01 < row["title"] < 0.035 for row in rows.values())


@pytest.mark.parametrize(
    ("file", "day", "champion"),
    [
        ("tournaments/world-cup-2026/5-final.json", "2026-06-20", "Spain"),
        ("tournaments/world-cup-2022.json", "2022-11-26", "Argentina"),
        ("phases/at.1-2023-24.json", "2023-11-01", "Sturm Graz"),
        ("phases/B1-2023-24.csv", "2024-04-20", "Club Brugge"),
    ],
)
def test_a_finished_competition_was_still_open_at_the_time(new_cup, real_data, file, day, champion):
    cup = new_cup("")
    cup.send("POST", "/imports", data=(real_data / file).read_bytes())
    assert [team for team, row in teams(cup).items() if row["title"]] == [champion]
    then = teams(cup, date=day)
    assert 0.001 < then[champion]["title"] < 0.6
    assert sum(row["title"] for row in then.values()) == pytest.approx(1)
    assert all(chance < 1 for chance in list(then[champion]["stages"].values())[1:])
