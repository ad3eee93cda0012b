"""Leagues of several divisions, through the gateway."""

import re
from concurrent.futures import ThreadPoolExecutor
from datetime import date

import pytest

from scoreline_shared.names import league_id
from scoreline_table.imports.listing import Listing
from scoreline_table.leagues.placing import place_parts
from scoreline_table.records.leagues import next_label
from tests.table.divisions import TEAMS, new_league, new_secretary, sheet, teams_of, upload

NEXT = {"edition": "2026/27"}
ONE_UP_ONE_DOWN = {
    "Premier Division": ["Ash", "Birch", "Cedar", "Elm Park"],
    "Division 2": ["Damson", "Fir Hill", "Gorse", "Ivy"],
    "Division 3": ["Hazel Grove", "Juniper", "Kapok", "Larch"],
}


@pytest.fixture
def operator(stack):
    return stack.operator


def played(who, season):
    return sum(row["played"] for row in who.get(f"/seasons/{season}/table")["rows"]) // 2


def is_past(who, season):
    return next(each["past"] for each in who.get("/seasons")["seasons"] if each["id"] == season)


def moves(plan):
    names = {each["season"]: each["name"] for each in plan["divisions"]}
    return {
        team["team"]: names.get(team["to"])
        for each in plan["divisions"]
        for team in each["teams"]
        if team["to"] != each["season"]
    }


def propose(who, league, **body):
    return who.post(f"/leagues/{league}/roll-over?dry_run=true", body)


@pytest.mark.parametrize(
    "tiers",
    [
        {"Division 10": "3", "Division 2": "2", "Premier": "1", "League Cup": "cup"},
        {"Div Two North": "2", "Div Two South": "2", "First Division": "1"},
        {"Gold": "1", "Silver North": "2", "Silver South": "2", "Bronze": "3"},
        {"North": "1", "South": "1"},
    ],
)
def test_a_first_file_gives_tiers_by_its_labels(tiers):
    assert place_parts(dict.fromkeys(tiers, Listing("sheet")), [], []) == tiers


def test_labels_and_ids():
    labels = {"2026/27": "2027/28", "2098-99": "2099-00", "Spring 2026": "Spring 2027", "A": None}
    assert {label: next_label(label) for label in labels} == labels
    assert league_id("St Mary's Sunday  League") == "st-marys-sunday-league"
    assert league_id("Λίγκα 1") != league_id("Κύπελλο 1")
    assert league_id(league_id("Λίγκα")) == league_id("Λίγκα")


def test_one_file_makes_the_league_and_brings_every_week(operator, slug):
    assert upload(operator, slug, sheet(), dry_run=True)["edition"] == "2025/26"
    operator.get(f"/leagues/{slug}", status=404)
    seasons = new_league(operator, slug, played=1)
    [edition] = operator.get(f"/leagues/{slug}")["editions"]
    assert [(each["name"], each["tier"]) for each in edition["seasons"]] == [
        ("Premier Division", 1),
        ("Division 2", 2),
        ("Division 3", 3),
    ]
    secretary = new_secretary(operator, slug, f"/leagues/{slug}")
    relabelled = sheet(played=2).replace(b"Division 2", b"Div. Two")
    for week, content in enumerate([relabelled, sheet(played=3, labelled=False)], 2):
        reports = [part["report"] for part in upload(secretary, slug, content)["parts"]]
        assert [(each["added"], each["changed"]) for each in reports] == [(0, 1)] * 3
        assert [played(operator, season) for season in seasons] == [week] * 3


def test_a_fault_in_the_last_division_leaves_the_first_unwritten(operator, slug):
    faulty = sheet() + b"\nDivision 3,2026-01-04,Ivy,Ivy,1-0"
    assert "Ivy" in upload(operator, slug, faulty, 422)["detail"]
    operator.get(f"/leagues/{slug}", status=404)
    seasons = new_league(operator, slug, played=1)
    slips = sheet().replace(b"Gorse,Hazel Grove", b"Gorse,Hazels").replace(b"Kapok,L", b"Kapoc,L")
    refusal = upload(operator, slug, slips, 422)
    assert [each["name"] for each in refusal["unknown"]] == ["Hazels", "Kapoc"]
    assert [played(operator, season) for season in seasons] == [1, 1, 1]
    upload(operator, slug, slips, alias=["Hazels=Hazel Grove", "Kapoc=Kapok"])
    assert [played(operator, season) for season in seasons] == [6, 6, 6]


def test_a_question_about_the_last_division_leaves_the_first_unwritten(operator, slug):
    seasons = new_league(operator, slug, played=2)
    lacking_a_result = sheet().replace(b"Ivy,Juniper,2-0", b"Ivy,Juniper,")
    lacking_a_result = re.sub(rb"(Larch|Juniper,Kapok),2-0", rb"\1,1-1", lacking_a_result)
    assert upload(operator, slug, lacking_a_result, 409)["detail"].startswith("Division 3: ")
    assert [played(operator, season) for season in seasons] == [2, 2, 2]


def test_a_roll_over_that_is_wrong_in_the_last_division_makes_none(operator, slug):
    new_league(operator, slug, TEAMS | {"Division 4": ["Juniper", "Oak"]})
    refusal = operator.post(f"/leagues/{slug}/roll-over", NEXT, status=422)
    assert refusal["detail"].startswith("Division 3 would have two teams")
    assert len(operator.get(f"/leagues/{slug}")["editions"]) == 1


def test_a_later_file_makes_no_division_unasked(operator, slug):
    new_league(operator, slug)
    secretary = new_secretary(operator, slug, f"/leagues/{slug}")
    more = sheet(TEAMS | {"Veterans": ["Oak", "Pine"]})
    assert upload(secretary, slug, more, 422)["code"] == "league.which-division"
    assert upload(secretary, slug, more, division="Veterans=skip")["left_out"] == ["Veterans"]
    for _ in range(2):
        parts = upload(secretary, slug, more, division="Veterans=4")["parts"]
    assert teams_of(secretary, slug, "2025/26").keys() == {*TEAMS, "Veterans"}
    secretary.patch(f"/seasons/{parts[-1]['season']}", {"relegation": 0})
    stray = b"Home,Away,Score\nAsh,Ivy,1-0"
    assert upload(secretary, slug, stray, 422)["code"] == "league.stray-match"


def test_a_secretary_cannot_reach_into_another_league(operator, slug):
    top, second, _ = new_league(operator, slug)
    own, league = f"/seasons/{slug}", f"/leagues/{slug}"
    operator.post("/seasons", {"id": slug, "teams": ["Oak", "Pine"]})
    outsider = new_secretary(operator, slug, own)
    for place in ({"tier": 4}, {"edition": "2030"}, {"league": slug.upper().replace("-", " ")}):
        outsider.patch(own, {"league": slug} | place, status=403)
    operator.post(f"/seasons/{second}/secretaries", {"name": slug})
    outsider.patch(f"/seasons/{second}", {"tier": 1}, status=403)
    outsider.patch(f"/seasons/{second}", {"league": None}, status=403)
    outsider.post(f"{league}/roll-over", NEXT, status=403)
    outsider.post(f"{league}/seasons", {"name": "Cup"}, status=403)
    outsider.post(f"{league}/secretaries", {"name": slug}, status=403)
    upload(outsider, slug, sheet(), 403)
    upload(outsider, f"{slug}-new", sheet(), 403)
    # Naming a division as the season before does not put the league away either.
    outsider.patch(own, {"previous": top})
    assert not is_past(operator, top)

    operator.post(f"{league}/secretaries", {"name": slug})
    refusal = outsider.patch(own, {"league": slug, "tier": 4}, status=422)
    assert refusal["code"] == "league.same-edition"
    joined = outsider.patch(own, {"league": slug.upper(), "tier": 4, "previous": None})
    assert (joined["league"], joined["edition"]) == (slug, "2025/26")


def test_a_roll_over_promotes_relegates_and_carries_everything(operator, slug):
    top, second, _ = new_league(operator, slug)
    operator.patch(f"/seasons/{top}", {"rules": {"points": {"win": 2}}})
    operator.patch(f"/seasons/{second}/teams/1", {"ground": "The Rec", "aliases": ["Elms"]})
    colours = {n: look["colour"] for n, look in operator.get(f"/seasons/{second}")["looks"].items()}
    secretary = new_secretary(operator, slug, f"/leagues/{slug}")
    assert propose(secretary, slug)["edition"] == "2026/27"
    made = secretary.post(f"/leagues/{slug}/roll-over", NEXT)
    assert made["secretaries"] == [slug]
    assert teams_of(secretary, slug, "2026/27") == ONE_UP_ONE_DOWN
    path = f"/seasons/{made['divisions'][0]['next_season']}"
    new = secretary.patch(path, {"timezone": "UTC"})
    assert (new["previous"], new["rules"]["points"]["win"], new["tier"]) == (top, 2, 1)
    assert new["looks"]["Elm Park"]["colour"] == colours["Elm Park"]
    elm = secretary.get(f"{path}/teams")["teams"][-1]
    assert (elm["name"], elm["ground"], elm["aliases"]) == ("Elm Park", "The Rec", ["Elms"])
    assert is_past(operator, top)
    assert operator.get(f"/leagues/{slug}")["current"] == "2026/27"
    upload(secretary, slug, sheet(ONE_UP_ONE_DOWN, 0, date(2026, 9, 6)))


def test_a_roll_over_can_be_repeated_finished_and_corrected(operator, slug):
    top, _, third = new_league(operator, slug)
    path = f"/leagues/{slug}/roll-over"
    body = NEXT | {
        "moves": [{"team": "Larch", "to": None}, {"team": "Ivy", "to": top}],
        "newcomers": [{"team": "Oak", "to": third}],
    }
    expected = {
        "Premier Division": ["Ash", "Birch", "Cedar", "Elm Park", "Ivy"],
        "Division 2": ["Damson", "Fir Hill", "Gorse"],
        "Division 3": ["Hazel Grove", "Juniper", "Kapok", "Oak"],
    }
    with ThreadPoolExecutor() as taps:
        made = [*taps.map(lambda _: operator.post(path, body), range(3))][-1]
    assert teams_of(operator, slug, "2026/27") == expected
    # As if it had broken off after the first division.
    for each in made["divisions"][1:]:
        operator.delete(f"/seasons/{each['next_season']}")
    operator.post(path, body)
    operator.post(path, NEXT)
    assert teams_of(operator, slug, "2026/27") == expected
    again = {"edition": "2026", "after": "2025/26"}
    assert operator.post(path, again, status=409)["code"] == "league.rolled-over"

    back = NEXT | {"moves": [{"team": "Larch", "to": third}]}
    assert operator.post(path, back, status=409)["code"] == "league.made-otherwise"
    operator.post(path, back | {"redo": True})
    assert teams_of(operator, slug, "2026/27")["Division 3"][-2:] == ["Larch", "Oak"]
    operator.post(f"/seasons/{made['divisions'][2]['next_season']}/round-robin", {})
    assert operator.post(path, body | {"redo": True}, status=409)["code"] == "league.has-fixtures"


def test_last_years_secretary_does_not_return_by_a_repeat(operator, slug):
    new_league(operator, slug)
    former = new_secretary(operator, slug, f"/leagues/{slug}")
    [account] = operator.get(f"/leagues/{slug}/secretaries")["secretaries"]
    new_secretary(operator, f"{slug} too", f"/leagues/{slug}")
    new = former.post(f"/leagues/{slug}/roll-over", NEXT)["divisions"][0]["next_season"]
    operator.delete(f"/seasons/{new}/secretaries/{account['id']}")
    former.post(f"/leagues/{slug}/roll-over", NEXT)
    former.patch(f"/seasons/{new}", {"name": "Mine"}, status=403)
    redo = {"moves": [{"team": "Ash", "to": None}], "redo": True}
    former.post(f"/leagues/{slug}/roll-over", NEXT | redo, status=403)


def test_level_teams_and_unfinished_divisions_are_pointed_out(operator, slug):
    top, *_ = new_league(operator, slug, played=5)
    plan = propose(operator, slug)
    assert [each["team"] for each in plan["divisions"][0]["teams"] if each["level"]] == [
        "Cedar",
        "Damson",
    ]
    assert plan["doubts"][0]["detail"] == "Premier Division has 1 match still to play."
    assert operator.post(f"/leagues/{slug}/roll-over", NEXT, status=409)["code"] == "league.doubts"
    new = operator.post(f"/leagues/{slug}/roll-over", NEXT | {"checked": True})["divisions"][0]
    assert not is_past(operator, top)
    assert operator.get(f"/leagues/{slug}")["current"] == "2025/26"
    assert upload(operator, slug, sheet(), 422)["code"] == "league.which-edition"
    opening = b"Date,Home,Away,Score\n2026-09-06,Ash,Birch,1-1"
    upload(operator, slug, opening, edition="2026-27")
    assert played(operator, new["next_season"]) == 1
    assert is_past(operator, top)


def test_zones_say_how_many_move_and_parallel_divisions_share_them(operator, slug):
    labels = ("Division 1", "Division 2 North", "Division 2 South")
    _, north, _ = new_league(operator, slug, dict(zip(labels, TEAMS.values(), strict=True)))
    assert moves(propose(operator, slug)) == {
        "Hazel Grove": "Division 2 North",
        "Gorse": "Division 2 South",
        "Ash": "Division 1",
        "Ivy": "Division 1",
    }
    zones = [{"name": "promotion", "first": 1, "last": 2}]
    operator.patch(f"/seasons/{north}", {"rules": {"zones": zones}})
    operator.patch(f"/seasons/{north}/teams/1", {"withdrawn": "results_kept"})
    found = moves(propose(operator, slug))
    assert (found["Ash"], found["Birch"], found["Cedar"]) == (None, "Division 1", "Division 1")


def test_a_cup_draws_on_every_division(operator, slug):
    new_league(operator, slug, TEAMS | {"Division 4": ["Ash", "Oak"]})
    secretary = new_secretary(operator, slug, f"/leagues/{slug}")
    cup = secretary.post(f"/leagues/{slug}/seasons", {"name": "League Cup"})
    assert len(cup["teams"]) == 14
    assert {"Ash (Premier Division)", "Ash (Division 4)"} < set(cup["teams"])
    secretary.post(f"/seasons/{cup['season']}/tournament", {})
    secretary.post(f"/leagues/{slug}/seasons", {"name": "league cup"}, status=409)
    assert len(propose(secretary, slug)["divisions"]) == 4


def test_a_lone_season_is_past_once_it_is_followed_and_played_out(operator, slug):
    operator.post("/seasons", {"id": slug, "teams": ["Ash", "Birch"], "league": slug, "tier": 1})
    [match] = operator.post(f"/seasons/{slug}/round-robin", {"meetings": 1})["fixtures"]
    assert operator.post(f"/seasons/{slug}/roll-over", {"id": f"{slug}-2"})["league"] is None
    operator.patch(f"/seasons/{slug}", {"league": None})
    assert not is_past(operator, slug)
    operator.put(f"/seasons/{slug}/fixtures/{match['id']}/result", {"walkover": "home"})
    assert (is_past(operator, slug), is_past(operator, f"{slug}-2")) == (True, False)


def test_a_division_cannot_follow_one_that_is_played_alongside_it(operator, slug):
    top, second, _ = new_league(operator, slug)
    refusal = operator.patch(f"/seasons/{top}", {"previous": second}, status=422)
    assert refusal["code"] == "league.same-edition"
    assert operator.get(f"/seasons/{top}")["previous"] is None
