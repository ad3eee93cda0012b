"""The secretary's forms, without scripts: stale tabs, all that was typed, and likely slips."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from scoreline_gateway.pages.operate import doubts
from tests.browser.seasons import Season
from tests.browser.tabs import Tab

FAR_OFF = {"kickoff": "2199-01-09T15:00"}
OFFENCE = {"team": "Ash", "points": "1", "reason": "Late team sheet"}


@pytest.fixture
def season(operator, slug):
    return Season(operator, slug)


def tab(season, path):
    return Tab(season.api, season.operate + path)


def change(season, path, **fields):
    season.api.patch(season.path + path, fields)


def holds(season, path, **fields):
    stored = season.api.get(season.path + path)
    assert {name: stored[name] for name in fields} == fields


def test_moving_a_match_leaves_the_result_that_was_entered_meanwhile(season):
    stale = tab(season, "/fixtures/1")
    season.enter({"id": 1}, 2, 1)
    assert stale.submit("match", date="2020-08-02").status == 303
    holds(season, "/fixtures/1", date="2020-08-02", status="finished", home_score=2)


def test_postponing_a_match_that_was_played_meanwhile_is_a_clash(season):
    stale = tab(season, "/fixtures/1")
    season.enter({"id": 1}, 2, 1)
    clash = stale.submit("match", outcome="postponed")
    assert ": 2\N{EN DASH}1” meanwhile" in clash.text
    holds(season, "/fixtures/1", home_score=2)
    clash.submit("match")
    holds(season, "/fixtures/1", status="postponed", home_score=None)


@pytest.mark.parametrize(
    ("status", "typed", "saved"),
    [
        ("scheduled", {"home_score": "2", "away_score": "1"}, {"status": "finished"}),
        ("postponed", {"home_score": "2", "away_score": "1"}, {"home_score": 2, "reason": None}),
        ("postponed", {"date": "2020-09-09"}, {"status": "scheduled", "date": "2020-09-09"}),
        ("postponed", {"outcome": "cancelled"}, {"status": "cancelled", "reason": "Snow"}),
        ("postponed", {"reason": "Ice"}, {"status": "postponed", "reason": "Ice"}),
        ("cancelled", {"outcome": "away", "reason": "No"}, {"walkover": "away", "reason": "No"}),
        (
            "scheduled",
            {"outcome": "postponed", "date": "2020-09-09", "round": "3", "reason": "Ice"},
            {"status": "postponed", "date": "2020-09-09", "round": 3, "reason": "Ice"},
        ),
    ],
)
def test_the_match_page_saves_all_that_was_typed(season, status, typed, saved):
    change(season, "/fixtures/1", status=status, reason="Snow")
    assert tab(season, "/fixtures/1").submit("match", **typed).status == 303
    holds(season, "/fixtures/1", **saved)


@pytest.mark.parametrize(
    ("status", "outcome"),
    [("cancelled", "cancelled"), ("scheduled", "postponed"), ("scheduled", "home")],
)
def test_a_score_that_the_outcome_would_drop_is_refused(season, status, outcome):
    change(season, "/fixtures/1", status=status)
    typed = {"outcome": outcome, "home_score": "2", "away_score": "1", "date": "2020-09-09"}
    answer = tab(season, "/fixtures/1").submit("match", **typed)
    assert "choose Played or Awarded" in answer.text
    assert answer.form("match")["date"] == ["2020-09-09"]
    holds(season, "/fixtures/1", status=status, date="2020-08-01")


def test_a_withdrawn_teams_match_is_not_said_to_be_on_again(season):
    change(season, "/teams/1", withdrawn="results_kept")
    page = tab(season, f"/fixtures/{season.fixture('Ash', 'Birch')['id']}")
    assert "so this match stays cancelled" in page.submit("match", outcome="scheduled").text


@pytest.mark.parametrize(
    ("typed", "question"),
    [
        ({"home_score": "2", "away_score": "1"}, "has not kicked off yet"),
        ({"outcome": "home"}, "has not kicked off yet"),
        ({"date": "2019-01-09"}, "9 Jan 2019, 15:00 GMT has passed"),
        ({"round": "66"}, "last round is 6"),
    ],
)
def test_the_match_page_asks_before_a_likely_slip(season, typed, question):
    change(season, "/fixtures/1", **FAR_OFF)
    before = season.fixtures()
    asked = tab(season, "/fixtures/1").submit("match", **typed)
    assert question in asked.text
    assert season.fixtures() == before
    assert asked.say_yes("match").status == 303
    assert season.fixtures() != before


def test_a_result_with_the_day_on_which_it_was_played_needs_no_question(season):
    change(season, "/fixtures/1", **FAR_OFF)
    tab(season, "/fixtures/1").submit("match", home_score="2", away_score="1", date="2020-08-01")
    holds(season, "/fixtures/1", home_score=2, date="2020-08-01")


def test_a_score_is_not_saved_unseen_for_other_teams(season):
    fixture = season.fixture("Ash", "Birch")
    path, uid = f"/fixtures/{fixture['id']}", fixture["uid"]
    match, sheet = tab(season, path), tab(season, f"?round={fixture['round']}")
    change(season, "/teams/1", name="Rowan")
    assert "“Rowan v Birch: Not played”" in match.submit("match", home_score=2, away_score=1).text
    refused = sheet.submit("results", **{f"home-{uid}": 2, f"away-{uid}": 1})
    assert "became Rowan v Birch" in refused.text
    holds(season, path, home_score=None)
    refused.submit("results")
    holds(season, path, home_score=2)


def test_a_match_that_changed_unseen_is_not_deleted(season):
    stale = tab(season, "/fixtures/1")
    season.enter({"id": 1}, 2, 1)
    refused = stale.submit("delete")
    assert "Nothing was done" in refused.text
    season.enter({"id": 2}, 0, 0)
    assert refused.submit("delete").status == 303


def test_of_two_results_saved_at_one_instant_only_one_is_called_saved(season):
    for fixture in season.fixtures()[:4]:
        path, uid = f"?round={fixture['round']}", fixture["uid"]

        def save(sheet, goals, uid=uid):
            return sheet.submit("results", **{f"home-{uid}": goals, f"away-{uid}": "0"}).status

        with ThreadPoolExecutor(2) as threads:
            statuses = list(threads.map(save, [tab(season, path), tab(season, path)], "01"))
        assert sorted(statuses) == [303, 422]
        holds(season, f"/fixtures/{fixture['id']}", home_score=statuses.index(303))


def test_renaming_a_team_leaves_its_withdrawal_and_its_new_alias(season):
    stale = tab(season, "/teams")
    tab(season, "/teams").submit("change", 1, withdrawn="struck_out", reason="Folded", aliases="A")
    stale.submit("change", 1, name="Rowan")
    holds(season, "/teams/1", withdrawn="struck_out", reason="Folded", aliases=["A", "Ash"])
    tab(season, "/teams").submit("change", 1, aliases="Ash", withdrawn="")
    holds(season, "/teams/1", name="Rowan", withdrawn=None, reason=None, aliases=["Ash"])


def test_two_people_change_different_rules_and_clash_on_the_same(season):
    first, second, third = (tab(season, "/rules") for _ in range(3))
    title = {"zone-2": "title", "first-2": "1", "last-2": "1"}
    first.submit("rules", **title, **{"step-2": "wins", "step-3": "away_goals"})
    assert second.submit("rules", win="2").status == 303
    rules = season.api.get(season.path)["rules"]
    assert (rules["points"]["win"], rules["steps"][2:]) == (2, ["wins", "away_goals"])
    assert [zone["name"] for zone in rules["zones"]] == ["relegation", "title"]
    clash = third.submit("rules", **{"last-1": "2"})
    assert "“Zones: relegation 1 from the bottom, title 1”" in clash.text
    assert "Nothing was done" in third.submit("preset", rules="default").text
    holds(season, "", rules=rules)


def test_a_second_offence_is_asked_about_and_then_deducted(season):
    def points():
        return [each["points"] for each in season.table()["adjustments"]]

    tab(season, "/rulings").submit("adjust", **OFFENCE)
    asked = tab(season, "/rulings").submit("adjust", **OFFENCE)
    assert ("Is this another one?" in asked.text, points()) == (True, [-1])
    asked.say_yes("adjust")
    asked.say_yes("adjust")
    assert points() == [-1, -1]
    assert tab(season, "/rulings").submit("amend", 2).status == 303

    stale = tab(season, "/rulings")
    change(season, "/adjustments/2", points=-3)
    stale.submit("amend", 2, reason="Very late")
    holds(season, "/adjustments/2", points=-3, reason="Very late")


def test_a_tie_order_that_has_changed_is_not_said_to_be_removed(season):
    tab(season, "/rulings").submit("order", teams="Ash\nBirch", reason="Lots")
    stale = tab(season, "/rulings")
    change(season, "/teams/1", name="Rowan")
    assert "nothing was removed" in stale.submit("drop-order", 1).text


def test_nine_relegated_of_three_is_asked_about(operator, slug):
    typed = {"name": slug, "teams": "A\nB\nC", "timezone": "UTC", "relegation": "9"}
    asked = Tab(operator, "/operate/new").submit("create", **typed)
    assert "needs 9 places, but there are only 3 teams" in asked.text
    operator.get(f"/seasons/{slug}", status=404)
    assert asked.say_yes("create").status == 303
    # Once it is settled, it does not stand in the way of other changes.
    assert Tab(operator, f"/operate/seasons/{slug}/rules").submit("rules", win="2").status == 303


def zone(name, first, last):
    return {"name": name, "first": first, "last": last}


@pytest.mark.parametrize(
    ("rules", "expected"),
    [
        ({"zones": [zone("title", 1, 1), zone("cup", 1, 3), zone("relegation", -1, -1)]}, None),
        ({"zones": [zone("promotion", 1, 3), zone("relegation", -2, -1)]}, "doubt.zones-meet"),
        ({"zones": [zone("relegation", -4, -1)]}, "doubt.all-relegated"),
        ({"zones": [zone("play-offs", 3, 5)]}, "doubt.zone-too-large"),
        ({"points": {"win": 1, "draw": 1, "loss": 0}}, "doubt.win-worth-no-more"),
        ({"points": {"win": 3, "draw": 0, "loss": 1}}, "doubt.loss-worth-more"),
        ({"split": {"after_games": 6, "top": 3}}, None),
        ({"split": {"after_games": 6, "top": 4}}, "doubt.split-too-wide"),
        ({"split": {"after_games": 7, "top": 2}}, "doubt.split-too-late"),
    ],
)
def test_rules_that_make_no_sense_for_four_teams(rules, expected):
    usual = {"points": {"win": 3, "draw": 1, "loss": 0}, "zones": [], "split": None, "meetings": 2}
    found = [doubt.code for doubt in doubts.about_rules(usual | rules, 4)]
    assert found == ([expected] if expected else [])


def test_next_season_keeps_its_secretaries(season, stranger):
    secretary = stranger.using(season.secretary())
    made = season.api.post(f"{season.path}/roll-over", {"id": f"{season.id}-2", "relegated": []})
    assert made["secretaries"] == [secretary.get("/me")["name"]]
    tab(season, "/roll-over").submit("roll-over", name=f"{season.id}-3")
    for number in (2, 3):
        secretary.post(f"{season.path}-{number}/teams", {"name": "Elm"}, status=201)


def test_secretaries_that_could_not_be_carried_over_are_not_passed_over_in_silence(own_stack):
    season = Season(own_stack.operator, "last")
    own_stack.predictions.kill()
    answer = tab(season, "/roll-over").submit("roll-over", name="next")
    assert "could%20not%20be%20carried%20over" in answer.response.cookies["scoreline_notice"]


def test_a_new_time_from_a_stale_tab_does_not_undo_a_postponement(season):
    stale = tab(season, "/fixtures/1")
    change(season, "/fixtures/1", status="postponed", reason="Ice")
    clash = stale.submit("match", time="14:00")
    assert "15:00 postponed” meanwhile" in clash.text
    holds(season, "/fixtures/1", status="postponed", reason="Ice")
    clash.submit("match")
    holds(season, "/fixtures/1", status="scheduled", kickoff="2020-08-01T13:00:00Z")


@pytest.mark.parametrize("when", [{"round": "7"}, {"date": "2021-01-09"}, {}])
def test_adding_a_match_that_a_colleague_has_just_added_is_asked_about(season, when):
    mine, theirs = tab(season, "/fixtures"), tab(season, "/fixtures")
    match = {"home": "Ash", "away": "Birch", "round": "", **when}
    assert theirs.submit("add", **match).status == 303
    asked = mine.submit("add", **match)
    assert "already has Ash v Birch" in asked.text
    assert len(season.fixtures()) == 13
    answer = asked.say_yes("add")
    if when.get("date"):
        assert "also plays" in answer.text
        answer.say_yes("add")
    assert len(season.fixtures()) == 14


def test_the_teams_of_a_league_match_are_corrected_on_its_page(season):
    first = season.api.get(f"{season.path}/fixtures/1")
    home, away = first["home"], first["away"]
    other = next(team for team in ("Ash", "Birch", "Cedar") if team not in (home, away))
    # It has another match that day.
    assert tab(season, "/fixtures/1").submit("sides", away=other).say_yes("sides").status == 303
    season.enter(first, 2, 1)
    tab(season, "/fixtures/1").submit("sides", home=other, away=home)
    holds(season, "/fixtures/1", uid=first["uid"], home=other, away=home, home_score=1)
    assert "has a result" in tab(season, "/fixtures/1").submit("sides", home=away).text
    holds(season, "/fixtures/1", home=other)
