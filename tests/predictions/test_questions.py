"""Bonus questions: asking, answering, locking and settling."""

import csv
import io

import pytest

from scoreline_predictions.keys import PoolKeys
from tests.harness.waiting import eventually
from tests.predictions.crowd import fill
from tests.predictions.game import PASSWORD, Season, from_now, score, unique


class Question:
    def __init__(self, pool, kind="custom", points=10, **more):
        self.pool = pool
        body = {"text": f"A {kind} question?", "kind": kind, "points": points} | more
        self.made = pool.organiser.post(f"{pool.path}/questions", body, status=201)
        self.id = self.made["id"]
        self.path = f"{pool.path}/questions/{self.id}"

    def answer(self, who, answer, status=200, **more):
        if isinstance(who, str):
            who, more = self.pool.organiser, more | {"predictor": who}
        return who.put(f"{self.path}/answer", {"answer": answer, **more}, status=status)

    def settle(self, answer):
        return self.pool.organiser.put(f"{self.path}/result", {"answer": answer})

    def change(self, status=200, **fields):
        return self.pool.organiser.patch(self.path, fields, status=status)

    def read(self):
        return self.pool.organiser.get(self.path)

    def seen_by(self, who):
        rows = who.get(f"{self.pool.path}/answers")["predictors"]
        return {
            row["predictor"]: each["answer"]
            for row in rows
            for each in row["answers"]
            if each["question"] == self.id
        }


def sheet(who, path):
    return list(csv.reader(io.StringIO(who.request("GET", path).content.decode("utf-8-sig"))))


def play_out(season, order):
    """Each team beats those that come after it in `order`."""
    for each in season.operator.get(f"{season.path}/fixtures")["fixtures"]:
        home_wins = order.index(each["home"]) < order.index(each["away"])
        season.result(each["id"], int(home_wins), int(not home_wins))


@pytest.fixture
def league(operator):
    season = Season(operator, teams=4)
    operator.patch(season.path, {"relegation": 2})
    operator.post(f"{season.path}/round-robin", {"start": from_now(days=1)})
    return season


def test_champion_and_relegated_follow_the_results_and_their_corrections(league):
    pool, (first, second, third, fourth) = league.pool(), league.teams
    champion, relegated = Question(pool, "champion", 100), Question(pool, "relegated", 7)
    ann, _ = pool.sign_up(), pool.add("Bob")
    champion.answer(ann, first.upper())
    champion.answer("Bob", second)
    relegated.answer(ann, [fourth, third])
    relegated.answer("Bob", [first, fourth])

    play_out(league, league.teams)
    assert pool.points() == {ann.name: 114, "Bob": 7}
    assert relegated.read()["right"] in ([third, fourth], [fourth, third])
    assert [(row["bonus_points"], row["round_wins"]) for row in pool.rows()] == [(114, 0), (7, 0)]
    assert set(pool.points(round=1).values()) == {0}

    league.operator.patch(f"{league.path}/teams/1", {"name": "Renamed"})
    assert (champion.read()["right"], champion.seen_by(ann)[ann.name]) == (["Renamed"], "Renamed")
    assert pool.points() == {ann.name: 114, "Bob": 7}
    assert pool.events().count("question_decided") == 2

    play_out(league, [second, third, fourth, "Renamed"])
    assert pool.points() == {ann.name: 7, "Bob": 114}
    champion.settle("Renamed")
    assert pool.points() == {ann.name: 107, "Bob": 14}
    league.operator.delete(f"{champion.path}/result")
    assert pool.points() == {ann.name: 7, "Bob": 114}

    for each in league.operator.get(f"{league.path}/fixtures")["fixtures"][1:]:
        league.clear(each["id"])
    assert pool.points() == {ann.name: 0, "Bob": 0}
    assert (champion.read()["right"], champion.read()["open"]) == (None, False)
    assert "question_undecided" in pool.events()
    assert league.drift() == []


def test_group_winners_are_offered_and_a_final_gives_the_champion(operator):
    season = Season(operator, teams=4)
    stages = [
        {"name": "Groups", "kind": "table", "advance": 1},
        {"name": "Final", "kind": "knockout", "decides": "title"},
    ]
    operator.patch(season.path, {"stages": stages})
    a, b = (
        season.fixture(stage="Groups", group=group, home=f"Team {n}", away=f"Team {n + 1}")
        for group, n in (("A", 0), ("B", 2))
    )
    slots = {
        f"{side}_slot": {"kind": "place", "stage": "Groups", "group": group, "place": 1}
        for side, group in (("home", "A"), ("away", "B"))
    }
    final = {"stage": "Final", "round": 2, "kickoff": from_now(days=2), **slots}
    final = operator.post(f"{season.path}/fixtures", final)["id"]
    pool = season.pool(scoring="3/1")
    champion, in_a, _ = (Question(pool, **offer) for offer in pool.get("/questions")["offers"])
    assert pool.get("/questions")["offers"] == []
    ann = pool.sign_up()
    assert in_a.answer(ann, "Team 2", status=422)["code"] == "answer.not-a-choice"
    in_a.answer(ann, "Team 1")
    champion.answer(ann, "Team 2")

    season.result(a, 0, 1)
    assert pool.points() == {ann.name: 3}
    season.result(b, 1, 0)
    season.result(final, 1, 1, penalties=score(3, 4))
    assert pool.points() == {ann.name: 12}
    season.result(final, 1, 1, penalties=score(4, 3))
    assert pool.points() == {ann.name: 3}


def test_the_lock_is_the_first_kickoff_still_to_come_wherever_it_moves(season, pool):
    season.fixture(kickoff=from_now(hours=-1))
    season.result(season.fixture(kickoff=from_now(hours=1)), 1, 0)
    first, second = (season.fixture(kickoff=from_now(days=days)) for days in (1, 2))
    question, ann, bob = Question(pool), pool.sign_up(), pool.sign_up()

    def lock_is_kickoff_of(fixture):
        return question.read()["locks_at"] == pool.get(f"/picks/{fixture}")["fixture"]["kickoff"]

    assert lock_is_kickoff_of(first)
    season.fixture(kickoff=from_now(days=-9))
    season.change(first, status="postponed")
    assert lock_is_kickoff_of(second)
    added = season.fixture(kickoff=from_now(hours=5))
    assert lock_is_kickoff_of(added)
    question.answer(ann, "Kane")
    assert question.seen_by(ann) == {ann.name: "Kane"}
    assert question.seen_by(bob) == question.seen_by(pool.organiser) == {}
    assert "Kane" not in str(pool.get("/questions", predictor=ann.name))
    assert len(sheet(pool.organiser, f"{pool.path}/answers.csv")) == 1
    question.answer(ann.name, "Kane", status=403, late=True)

    season.change(second, kickoff=from_now(hours=-2))
    assert question.answer(ann, "Son", status=409)["code"] == "answer.locked"
    ann.delete(f"{question.path}/answer", status=409)
    question.answer(ann, "Son", status=403, late=True)
    assert question.change(locks_at=None)["open"] is False
    assert question.seen_by(bob) == {ann.name: "Kane"}

    season.change(second, kickoff=from_now(days=2))
    assert (question.seen_by(bob), pool.events()[-1]) == ({}, "answers_reopened")
    season.result(added, 0, 0)
    question.answer(ann, "Son", status=409)


def test_a_lock_by_the_clock_needs_no_write_to_fall(season, pool):
    fixture = season.fixture()
    question, ann = Question(pool, "number"), pool.sign_up()
    question.answer(ann, 0)
    season.kick_off(fixture)
    question.answer(ann, 4, status=409)
    assert question.seen_by(pool.organiser) == {ann.name: 0}
    body = {"text": "Next?", "kind": "team", "points": 1}
    refusal = pool.organiser.post(f"{pool.path}/questions", body, status=422)
    assert refusal["code"] == "question.no-kickoff"


def test_own_questions_are_settled_corrected_changed_and_deleted_and_all_is_logged(pool, redis):
    scorer = Question(pool, choices=["Kaen", "Son", "Salah"])
    goals = Question(pool, "number", 3, within=2)
    for name, choice, number in (("Ann", "kaen", 170), ("Bob", "Son", "173"), ("Cy", "Salah", -1)):
        pool.add(name)
        scorer.answer(name, choice)
        goals.answer(name, number)
    scorer.change(choices=["Son", {"text": "Kane", "was": "Kaen"}, "Haaland"])
    assert scorer.seen_by(pool.organiser) == {"Ann": "Kane", "Bob": "Son", "Cy": "(withdrawn)"}
    assert [row["unanswered"] for row in pool.get("/answers")["predictors"]] == [[], [], [1]]

    assert scorer.settle("Kane") == scorer.settle("Kane")
    goals.settle(172)
    assert pool.points() == {"Ann": 13, "Bob": 3, "Cy": 0}
    scorer.settle(["Son", "Haaland"])
    scorer.change(choices=["Kane", "Haaland"], status=409)
    goals.change(within=1, points=5)
    scorer.answer("Cy", "Haaland", status=409)
    scorer.answer("Cy", "Haaland", late=True)
    assert pool.points() == {"Ann": 0, "Bob": 15, "Cy": 10}
    assert sheet(pool.organiser, f"{pool.path}/answers.csv")[-2][1:] == [
        "Cy", "user", "Haaland", "10", "yes",
    ]  # fmt: skip
    assert [row[-1] for row in sheet(pool.organiser, f"{pool.path}/leaderboard.csv")] == [
        "bonus_points", "15", "10", "0",
    ]  # fmt: skip

    pool.organiser.delete(f"{scorer.path}/result")
    assert (pool.points()["Bob"], scorer.read()["open"]) == (5, False)
    for question in (scorer, goals):
        pool.organiser.delete(question.path)
    assert set(pool.points().values()) == {0}
    assert "bonus_points" not in pool.rows()[0]
    assert not redis.exists(PoolKeys(pool.id).answers(0))
    assert Question(pool).id == 3
    assert [event.removeprefix("question_") for event in pool.events()] == [
        "added", "added", "changed", "settled", "settled", "corrected", "changed", "late_answer",
        "unsettled", "deleted", "deleted", "added",
    ]  # fmt: skip


def test_a_write_to_a_question_that_has_changed_since_it_was_read_is_refused(pool):
    question = Question(pool)
    stale = {"If-Match": pool.organiser.request("GET", question.path).headers["ETag"]}
    pool.organiser.patch(question.path, {"points": 2}, headers=stale)
    pool.organiser.put(f"{question.path}/result", {"answer": "x"}, headers=stale, status=412)
    pool.organiser.delete(question.path, headers=stale, status=412)


def test_bad_questions_and_answers_are_refused_with_their_cause(pool):
    for fields, code in [
        ({"kind": "relegated"}, "question.no-relegation"),
        ({"kind": "group_winner", "group": "A"}, "question.no-groups"),
        ({"choices": ["Yes", "YES"]}, "question.few-choices"),
        ({"kind": "team", "choices": ["A", "B"]}, "question.field-of-kind"),
        ({"locks_at": "0001-01-01T00:00:00+05:00"}, "request.invalid"),
        ({"points": 0}, "request.invalid"),
    ]:
        body = {"text": "Why?", "kind": "custom", "points": 1} | fields
        assert pool.organiser.post(f"{pool.path}/questions", body, status=422)["code"] == code
    team, number, ann = Question(pool, "team"), Question(pool, "number"), pool.sign_up()
    for question, answer, code in [
        (team, "Nobody FC", "answer.not-a-team"),
        (team, ["Team 1", "Team 2"], "answer.how-many"),
        (team, ["Team 1", "team 1"], "answer.twice"),
        (team, [], "answer.how-many"),
        (team, " ", "value.empty"),
        (number, "1.5", "answer.not-number"),
        (number, 10**12, "answer.not-number"),
    ]:
        assert question.answer(ann, answer, status=422)["code"] == code
    for _ in range(4):
        Question(pool, points=1000)
    assert team.change(points=1000, status=422)["code"] == "question.too-many-points"


def test_guests_earn_their_average_and_only_so_many_may_answer(pool):
    question = Question(pool)
    ids = [pool.add(f"Guest {n}", "guest") for n in range(13)]
    for n in range(12):
        question.answer(f"Guest {n}", "Yes" if n < 4 else "No")
    question.answer("Guest 12", "Yes", status=422)
    question.answer("Guests", "Yes", status=422)
    sam = pool.add("Sam")
    question.answer("Sam", "No")
    pool.organiser.patch(f"{pool.path}/predictors/{sam}", {"kind": "guest"}, status=422)
    question.settle("yes")
    assert pool.points() == {"Guests": 3.33, "Sam": 0}
    pool.organiser.delete(f"{pool.path}/predictors/{ids[11]}")
    pool.organiser.patch(f"{pool.path}/predictors/{ids[0]}", {"kind": "user"})
    assert pool.points() == {"Guests": 3, "Guest 0": 10, "Sam": 0}


def test_neither_a_released_claim_nor_a_change_of_kind_shows_a_secret_answer(season):
    pool = season.pool(show_public_picks=True)
    question, row, ann = Question(pool), pool.add("Row"), pool.sign_up()
    question.answer("Row", "Entered")
    row_path = f"{pool.path}/predictors/{row}"
    refusal = pool.organiser.patch(row_path, {"kind": "expert"}, status=409)
    assert refusal["code"] == "answer.kind-reveals"
    pool.change(show_public_picks=False)
    pool.organiser.patch(row_path, {"kind": "expert"})
    pool.organiser.patch(pool.path, {"show_public_picks": True}, status=409)
    pool.organiser.patch(row_path, {"kind": "user"})
    ann.post(f"{pool.path}/members", pool.organiser.post(f"{row_path}/invite"))
    assert question.seen_by(ann) == {ann.name: "Entered"}
    question.answer(ann, "Secret")
    pool.organiser.post(f"{row_path}/release")
    assert question.seen_by(pool.organiser) == {"Row": "Entered"}
    assert question.seen_by(ann) == {ann.name: "Secret"}


def test_answers_are_in_a_players_export_and_go_with_the_account_and_the_pool(pool, redis):
    question, ann, words = Question(pool), pool.sign_up(), unique("=Words")
    question.answer(ann, words)
    question.settle("Other")
    [exported] = ann.get("/me/export")["pools"][0]["questions"]
    assert (exported["text"], exported["answer"]["answer"]) == (question.made["text"], words)
    assert sheet(ann, f"{pool.path}/answers.csv")[1][3] == f"'{words}"
    ann.delete("/me", {"password": PASSWORD})
    assert not redis.exists(PoolKeys(pool.id).answers(0))
    for name, kind in (("Guest", "guest"), ("Bob", "user")):
        pool.add(name, kind)
        question.answer(name, "Other", late=True)
    pool.organiser.delete(pool.path)
    assert redis.keys(f"{PoolKeys(pool.id).pool}*") == []


def test_a_pool_of_many_buckets_is_scored_and_a_rebuild_mends_its_bonus_points(season, pool, redis):
    fill(season, pool, 320)
    question, keys = Question(pool, "number"), PoolKeys(pool.id)
    names = {row["id"]: row["predictor"] for row in pool.rows(limit=1000)}
    for id_ in (1, 99, 100, 250, 319, 320):
        question.answer(names[id_], id_ % 2)
    question.settle(0)

    def scorers():
        rows = pool.rows(limit=1000)
        return {r["id"] for r in rows if r["points"] or r["bonus_points"]}, rows[0]["points"]

    assert scorers() == ({100, 250, 320}, 10)
    assert len(sheet(pool.organiser, f"{pool.path}/answers.csv")) == 7
    redis.delete(keys.bonus_points(2))
    assert [(each["predictor"], each["field"]) for each in season.drift()] == [
        (names[250], "bonus points")
    ]
    redis.set(keys.bonus_points(3), "damaged")
    season.operator.post("/admin/rebuild", {"season": season.id})
    eventually(lambda: season.drift() == [])
    question.settle(1)
    assert scorers() == ({1, 99, 319}, 10)
