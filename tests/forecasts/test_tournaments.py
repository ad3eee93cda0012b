"""The odds of brackets and real competitions, through the API."""

import pytest

from tests.table.cup import FINAL, GROUPS, SEMIS, THIRD, knockout, loser, place, winner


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


@pytest.mark.parametrize(("away_goals", "low", "high"), [(False, 0.5, 0.66), (True, 0.66, 0.85)])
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


def test_play_offs_have_odds_only_if_the_season_says_who_plays_in_them(new_cup):
    league = new_cup("ABCD", knockout("Promotion"), knockout("Relegation"))
    league.add_all_pairs()
    league.match("Promotion", place(2, stage=None), place(3, stage=None))
    league.match("Relegation")
    rows = teams(league)
    assert list(rows["A"]["stages"]) == ["Promotion"]
    assert total(rows, "Promotion") == pytest.approx(2)


@pytest.mark.parametrize("in_groups", [False, True])
def test_a_table_that_does_not_say_how_many_go_on_sends_its_best(new_cup, in_groups):
    cup = new_cup("ABCDEF", *[GROUPS] * in_groups, SEMIS, FINAL)
    fixtures = cup.group("X", "ABC") + cup.group("Y", "DEF") if in_groups else cup.add_all_pairs()
    for stage in ("Semi-finals", "Semi-finals", "Final"):
        cup.match(stage)
    for fixture in fixtures:
        cup.result(fixture, *(3 * (team != "F") for team in cup.sides(fixture)))
    rows = teams(cup)
    assert total(rows, "Semi-finals") == pytest.approx(4)
    assert sum(row["title"] for row in rows.values()) == pytest.approx(1)
    assert 0 < rows["F"]["stages"]["Semi-finals"] < 0.001, "unlikely, but no rule forbids it"


def test_sides_of_a_group_that_nothing_names_are_as_few_teams_as_they_can_be(new_cup):
    cup = new_cup("AB", GROUPS)
    for sides in (("A", "B"), (None, None), ("A", None), (None, "B"), (None, "A"), ("B", None)):
        cup.match("Groups", *sides, group="X")
    assert teams(cup)["A"]["positions"] == pytest.approx([0.25] * 4, abs=0.03)


def test_a_league_phase_whose_fixtures_run_out_unevenly_is_not_over(new_cup):
    cup = new_cup("ABCD", GROUPS)
    for sides in ("AB", "CD", "AC"):
        cup.result(cup.match("Groups", *sides), 1, 0)
    assert 0.3 < teams(cup)["A"]["positions"][0] < 1


def test_a_cup_is_judged_by_what_is_known_of_the_teams_still_in_it(new_cup):
    names = [knockout(name) for name in ("First", "Second", "Third")]
    cup = new_cup("ABCDEFGH", *names, FINAL)
    for stage, pairs in zip(names, (("AB", "CD"), ("AE", "CF"), ("AG", "CH")), strict=True):
        assert not cup.get("/forecast")["informed"]
        for sides in pairs:
            cup.result(cup.match(stage["name"], *sides), 2, 0)
    cup.match("Final", "A", "C")
    assert cup.get("/forecast")["informed"]


def test_a_cup_with_no_final_says_why_it_has_no_title(new_cup):
    cup = new_cup("ABCD", SEMIS, FINAL)
    cup.match("Semi-finals", "A", "B")
    found = cup.get("/forecast")
    assert {row["title"] for row in found["teams"]} == {None}
    assert found["messages"][0]["code"] == "forecast.no-final"


def test_a_third_does_not_know_that_it_went_on_before_the_other_groups_end(new_cup, real_data):
    cup = new_cup("")
    cup.send("POST", "/imports", data=(real_data / "tournaments/euro-2024.json").read_bytes())
    # Only groups A and B had finished, and Hungary were to miss out.
    then = teams(cup, date="2024-06-24")
    assert 0 < then["Hungary"]["stages"]["Round of 16"] < 1
    # Slovenia had three points, with two groups still to finish.
    assert teams(cup, date="2024-06-25")["Slovenia"]["stages"]["Round of 16"] < 1


def test_a_tie_that_feeds_another_of_its_stage_is_still_open_before_it_is_played(new_cup):
    cup = new_cup("ABC", knockout("Play-offs"))
    first = cup.match("Play-offs", "A", "B", kickoff="2025-05-01T15:00Z")
    second = cup.match("Play-offs", winner(first), "C", kickoff="2025-05-08T15:00Z")
    before = cup.get("/forecast", date="2025-04-30")["fixtures"]
    cup.result(first, 1, 0)
    cup.result(second, 1, 0)
    assert cup.get("/forecast", date="2025-04-30")["fixtures"] == before
    assert [each["id"] for each in cup.get("/forecast", date="2025-05-01")["fixtures"]] == [second]
