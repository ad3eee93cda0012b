"""Ties: how they are settled, what they fill, and what is refused."""

import pytest

from tests.predictions.game import score
from tests.table.cup import FINAL, GROUPS, SEMIS, THIRD, knockout, loser, place, winner


@pytest.fixture
def cup(new_cup):
    """Fixtures 1 and 2 are the semi-finals, 3 is for third place, and 4 is the final."""
    cup = new_cup("ABCDE", SEMIS, THIRD, FINAL)
    cup.match("Semi-finals", "A", "B", round=1)
    cup.match("Semi-finals", "C", "D", round=1)
    cup.match("Third place", loser(1), loser(2), round=2)
    cup.match("Final", winner(1), winner(2), round=2)
    return cup


@pytest.fixture
def two_legs(new_cup):
    def make(**more):
        cup = new_cup("ABC", knockout("Semi-finals", legs=2, **more), FINAL)
        cup.match("Semi-finals", "A", "B", round=1)
        cup.match("Semi-finals", "B", "A", round=2)
        cup.match("Final", winner(1), "C", round=3)
        return cup

    return make


def codes(messages):
    return [each["code"] for each in messages]


def test_a_cup_goes_from_its_draw_to_a_champion_on_scores_alone(cup):
    final = cup.fixture(4)
    assert (final["home"], final["home_from"]) == (None, "Winner of match 1")
    assert cup.get()["round_names"] == {"1": "Semi-finals", "2": "Third place and Final"}

    assert cup.result(1, 2, 0)["winner"] == "A"
    assert (cup.sides(3), cup.sides(4)) == (("B", None), ("A", None))
    assert cup.result(2, 1, 1, extra_time=(1, 2))["winner"] == "D"
    cup.result(3, 1, 0)
    assert cup.bracket()["champion"] is None

    final = cup.result(4, 2, 2, extra_time=(3, 3), penalties=(2, 4))
    assert (final["home_score"], final["extra_time"]) == (2, score(3, 3))
    bracket = cup.bracket()
    assert (bracket["champion"], bracket["waiting"], bracket["notes"]) == ("D", [], [])
    decided = [[tie["decided_by"] for tie in stage["ties"]] for stage in bracket["stages"]]
    assert decided == [["score", "extra_time"], ["score"], ["penalties"]]
    assert all(row["played"] == 0 for row in cup.rows())
    assert cup.drift() == []


def test_a_correction_refills_what_is_unplayed_and_speaks_of_what_was_played(cup):
    cup.result(1, 2, 0), cup.result(2, 1, 0), cup.result(4, 1, 0)
    (note,) = cup.result(1, 0, 2)["notes"]
    assert note["detail"].startswith("Match 4 was already played by A, but results now give")
    assert (cup.sides(3), cup.sides(4)) == (("A", "D"), ("A", "C"))
    assert cup.bracket()["notes"] == cup.fixture(4)["notes"] == [note]

    assert cup.clear(4)["home"] == "B"
    assert cup.bracket()["notes"] == []
    played = [
        (each["home"], each["new"]["home_score"])
        for each in cup.get("/fixtures/4/history")["changes"]
    ]
    assert played == [("A", None), ("A", 1)]


def test_clearing_a_result_that_a_played_match_rests_on_says_so(cup):
    cup.result(1, 2, 0), cup.result(2, 1, 0), cup.result(4, 1, 0)
    assert codes(cup.clear(1)["notes"]) == ["bracket.played-too-soon"]


def test_a_bracket_of_names_alone_is_drawn_as_a_tree_and_notices_a_correction(new_cup):
    cup = new_cup("ABCDEFGH", knockout("Quarter-finals"), SEMIS)
    for pair in ("AB", "CD", "EF", "GH"):
        cup.result(cup.match("Quarter-finals", *pair), 1, 0)
    cup.match("Semi-finals", "G", "A"), cup.match("Semi-finals", "C", "E")
    quarters, semis = cup.bracket()["stages"]
    assert [tie["id"] for tie in quarters["ties"]] == [4, 1, 2, 3]
    assert [(tie["home_tie"], tie["away_tie"]) for tie in semis["ties"]] == [(4, 1), (2, 3)]
    assert codes(cup.result(1, 0, 1)["notes"]) == ["bracket.named-against-results"]


def test_a_level_tie_waits_until_it_is_settled(cup):
    assert cup.result(1, 1, 1)["winner"] is None
    (waiting,) = cup.bracket()["waiting"]
    assert (waiting["fixture"], waiting["side"], waiting["candidates"]) == (1, None, ["A", "B"])
    assert cup.patch(1, penalties=score(3, 4))["winner"] == "B"
    assert cup.result(1, 1, 1, through="home")["penalties"] is None
    assert cup.sides(4) == ("A", None)
    newest, before = cup.get("/history")["changes"][:2]
    assert (newest["new"]["through"], newest["source"]) == ("home", "person")
    assert before["new"]["penalties"] == score(3, 4)


@pytest.mark.parametrize(
    ("goals", "more", "field", "code"),
    [
        ((2, 1), {"penalties": (4, 3)}, "penalties", "tie.penalties-not-level"),
        (
            (1, 1),
            {"extra_time": (2, 1), "penalties": (4, 3)},
            "penalties",
            "tie.penalties-not-level",
        ),
        ((1, 1), {"penalties": (4, 4)}, "penalties", "tie.level-shoot-out"),
        ((2, 1), {"extra_time": (3, 1)}, "extra_time", "tie.extra-time-not-level"),
        ((1, 1), {"extra_time": (1, 0)}, "extra_time", "tie.extra-time-lower"),
        ((2, 1), {"through": "away"}, "through", "tie.already-settled"),
    ],
)
def test_a_result_that_cannot_have_happened_is_refused(cup, goals, more, field, code):
    version = cup.version()
    (error,) = cup.result(1, *goals, status=422, **more)["errors"]
    assert (error["field"], error["code"], cup.version()) == (field, code, version)


def test_only_a_knockout_match_between_known_teams_takes_these(cup):
    assert cup.result(4, 1, 0, status=422)["code"] == "tie.teams-unknown"
    assert cup.patch(1, 422, penalties=score(4, 3))["code"] == "tie.needs-score"
    league = cup.add("A", "E")
    assert cup.result(league, 1, 1, status=422, penalties=(4, 3))["code"] == "tie.not-knockout"
    assert cup.result(league, 1, 1, extra_time=None, penalties=None)["status"] == "finished"


def test_a_slot_that_could_never_fill_is_refused(cup):
    def refusal(fixture, slot):
        return cup.patch(fixture, 422, home_slot=slot)["errors"][0]["code"]

    assert refusal(4, winner(4)) == "slot.itself"
    assert refusal(1, winner(4)) == "slot.later"
    assert refusal(4, winner(99)) == "slot.no-fixture"
    assert refusal(4, winner(2)) == "slot.both-sides"
    assert refusal(4, loser(1)) == "slot.used-twice"
    assert refusal(4, place(1, "A")) == "slot.no-table"
    assert refusal(4, winner(cup.add("A", "E"))) == "slot.not-a-tie"
    assert refusal(4, {"kind": "winner"}) == "slot.needs-field"
    first = cup.match("Semi-finals", None, "E")
    second = cup.match("Semi-finals", winner(first), "A")
    assert cup.patch(first, 422, home_slot=winner(second))["detail"].endswith("in a circle.")
    assert cup.match(None, winner(1), "A", status=422)["code"] == "stage.needed"
    assert cup.match(None, "A", None, status=422)["code"] == "stage.needs-teams"
    assert cup.match("Replay", "A", "B", status=422)["code"] == "stage.unknown"


@pytest.mark.parametrize(
    ("away_goals", "first", "second", "more", "through", "by"),
    [
        (False, (2, 0), (1, 0), {}, "A", "score"),
        (False, (2, 1), (1, 0), {}, None, None),
        (True, (2, 1), (1, 0), {}, "B", "away_goals"),
        (True, (1, 0), (1, 0), {"extra_time": (2, 1)}, "A", "away_goals"),
        (False, (1, 0), (1, 0), {"extra_time": (2, 0)}, "B", "extra_time"),
        (False, (0, 1), (0, 1), {"extra_time": (0, 1), "penalties": (1, 4)}, "A", "penalties"),
    ],
)
def test_two_legs_are_settled_on_aggregate(two_legs, away_goals, first, second, more, through, by):
    cup = two_legs(away_goals=away_goals)
    assert cup.result(1, *first)["winner"] is None
    assert cup.fixture(2)["aggregate"] == score(*reversed(first))
    assert cup.result(2, *second, **more)["winner"] == through == cup.sides(3)[0]
    (tie,) = cup.bracket()["stages"][0]["ties"]
    last = more.get("extra_time", second)
    assert (tie["decided_by"], tie["aggregate"]) == (
        by,
        score(first[0] + last[1], first[1] + last[0]),
    )


def test_a_shoot_out_needs_the_whole_tie_level(two_legs):
    cup = two_legs()
    assert cup.result(1, 1, 1, status=422, penalties=(4, 3))["code"] == "tie.first-leg"
    cup.result(1, 1, 0)
    assert cup.result(2, 1, 1, status=422, penalties=(4, 3))["detail"].endswith("1-2 on aggregate.")
    cup.result(2, 1, 0, penalties=(4, 3))
    assert cup.result(1, 2, 0, status=422)["detail"].startswith("That would not fit match 2.")


def test_both_legs_are_named_and_swapped_together(two_legs):
    cup = two_legs()
    cup.patch(2, home="C")
    assert (cup.sides(1), cup.sides(2)) == (("A", "C"), ("C", "A"))
    cup.result(1, 3, 1)
    assert cup.patch(2, 409, home="B")["code"] == "side.has-result"
    cup.patch(2, home="A", away="C")
    assert (cup.sides(1), cup.fixture(1)["away_score"]) == (("C", "A"), 3)


def test_a_named_team_wins_over_its_slot_until_it_is_taken_out(cup):
    cup.result(1, 1, 0)
    named = cup.patch(4, home="E")
    assert (named["home_named"], codes(named["notes"])) == (True, ["bracket.named-against-results"])
    assert cup.patch(4, home=None)["home"] == "A"
    assert cup.patch(4, 422, away="A", home="A")["code"] == "fixture.plays-itself"
    assert cup.patch(2, 409, home="A")["code"] == "side.in-another-tie"
    swapped = cup.patch(4, home=None, away="A")
    assert (swapped["away"], swapped["home_from"]) == ("A", "Winner of match 2")


def test_a_result_for_teams_that_have_since_changed_is_refused(cup):
    cup.result(1, 1, 0), cup.result(2, 1, 0)
    seen = {"If-Match": f'"{cup.version()}"'}
    cup.result(3, 1, 0), cup.clear(3)
    cup.result(1, 0, 1)
    cup.result(4, 1, 0, status=412, headers=seen)
    assert cup.result(4, 1, 0, status=409, between=["A", "C"])["code"] == "side.not-these-teams"
    seen = {"If-Match": f'"{cup.version()}"'}
    cup.result(3, 1, 0)
    assert cup.result(4, 1, 0, headers=seen, between=["B", "C"])["winner"] == "B"


def test_a_team_that_withdraws_gives_up_its_next_tie(cup):
    cup.result(1, 1, 0), cup.result(2, 1, 0)
    cup.withdraw("A", "results_kept")
    assert (cup.fixture(4)["status"], cup.bracket()["champion"]) == ("cancelled", "C")
    cup.withdraw("A", "struck_out")
    assert (cup.sides(4), cup.fixture(4)["status"]) == (("B", "C"), "scheduled")
    assert cup.result(1, 5, 0, status=409)["code"] == "fixture.struck-out"
    cup.withdraw("A", None)
    assert cup.sides(4) == ("A", "C")


def test_nothing_is_deleted_from_under_a_slot(cup):
    assert cup.send("DELETE", "/fixtures/1", status=409)["code"] == "side.feeds-another"
    assert cup.send("PATCH", "", {"stages": [SEMIS]}, status=409)["code"] == "stage.has-fixtures"
    cup.send("PATCH", "", {"stages": [FINAL, SEMIS, THIRD]}, status=422)
    cup.send("DELETE", "/fixtures/3"), cup.send("DELETE", "/teams/5")
    assert cup.get("/log")["entries"][0]["home"] == "Loser of match 1"
    cup.send("PATCH", "", {"stages": [SEMIS | {"name": "Semis", "was": "Semi-finals"}, FINAL]})
    assert cup.fixture(1)["stage"] == "Semis"
    assert cup.drift() == []


@pytest.mark.parametrize(
    ("stages", "code"),
    [
        ([FINAL, FINAL | {"name": "final", "decides": None}], "stage.listed-twice"),
        ([FINAL, FINAL | {"name": "Replay"}], "stage.two-titles"),
        ([FINAL | {"away_goals": True}], "stage.away-goals-one-leg"),
        ([GROUPS | {"legs": 2}], "stage.not-for-table"),
        ([FINAL | {"rules": "premier-league"}], "stage.not-for-knockout"),
    ],
)
def test_stages_that_make_no_sense_are_refused(operator, slug, stages, code):
    refusal = operator.post("/seasons", {"id": slug, "stages": stages}, status=422)
    assert refusal["errors"][0]["code"] == code


def test_a_league_match_that_moves_into_a_stage_leaves_the_table(new_cup):
    cup = new_cup("AB", FINAL)
    fixture = cup.play("A", "B", 1, 0)
    assert cup.patch(fixture, stage="Final")["winner"] == "A"
    assert cup.drift() == []
    cup.patch(fixture, stage=None)
    assert cup.column("points") == {"A": 3, "B": 0}
