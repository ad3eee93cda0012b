"""Grounds and venues, what is booked twice, and the double forfeit."""

import pytest
from icalendar import Calendar

from tests.table.league import League

SATURDAY = "2031-08-16"


@pytest.fixture
def league(new_league):
    league = new_league("ABCD", timezone="Europe/London")
    for team, ground in enumerate(["The Rec", "Mill Lane", "the  rec."], 1):
        league.send("PATCH", f"/teams/{team}", {"ground": ground})
    return league


def event(league):
    sheet = league.client.request("GET", f"{league.path}/fixtures.ics").content
    (only,) = Calendar.from_ical(sheet).walk("VEVENT")
    return only.get("location"), only["sequence"]


def test_a_match_is_at_the_home_ground_until_it_has_a_venue_of_its_own(league):
    path = f"/fixtures/{league.add('A', 'B', kickoff=SATURDAY)}"
    seen = [event(league)]
    for where, change in [
        (path, {"home": "B", "away": "A"}),
        ("/teams/2", {"ground": "Mill Lane, Leeds; pitch 2"}),
        (path, {"venue": "Town Stadium"}),
        (path, {"home": "A", "away": "B"}),
        (path, {"venue": None}),
        ("/teams/1", {"ground": None}),
    ]:
        league.send("PATCH", where, change)
        seen.append(event(league))
        assert league.get(path)["venue"] == seen[-1][0]
    own, town = "Mill Lane, Leeds; pitch 2", "Town Stadium"
    assert seen == list(
        zip(["The Rec", "Mill Lane", own, town, town, "The Rec", None], range(7), strict=True)
    )
    logged = [entry["new"]["venue"] for entry in league.get("/log")["entries"]]
    assert logged == [None, town, town, None]
    league.send("PATCH", path, {"venue": "x" * 201}, status=422)


@pytest.mark.parametrize(
    ("match", "warned"),
    [
        ({"home": "C", "away": "D", "kickoff": f"{SATURDAY}T11:59"}, ["clash.pitch"]),
        ({"home": "C", "away": "D", "kickoff": f"{SATURDAY}T12:00"}, []),
        ({"home": "C", "away": "D", "kickoff": SATURDAY}, ["clash.pitch"]),
        ({"home": "D", "away": "C", "kickoff": SATURDAY}, []),
        ({"home": "D", "away": "C", "kickoff": SATURDAY, "venue": "THE REC"}, ["clash.pitch"]),
        ({"home": "D", "away": "B", "kickoff": f"{SATURDAY}T18:00"}, ["clash.team"]),
        ({"home": "A", "away": "D", "kickoff": "2031-08-17T10:00"}, []),
    ],
)
def test_a_match_that_books_something_twice_is_added_with_a_warning(league, match, warned):
    league.add("A", "B", kickoff=f"{SATURDAY}T10:00")
    version = league.version()
    tried = league.send("POST", "/fixtures?dry_run=true", match, status=200)
    assert league.version() == version
    added = league.send("POST", "/fixtures", match, status=201)
    assert [each["code"] for each in added["warnings"]] == warned
    assert tried["warnings"] == added["warnings"]


def test_a_move_warns_of_matches_that_are_on_but_not_of_itself(league):
    first = league.add("A", "B", kickoff=f"{SATURDAY}T10:00")
    path = f"/fixtures/{league.add('C', 'D', kickoff='2031-08-23')}"
    move = {"kickoff": f"{SATURDAY}T10:30"}
    (warning,) = league.send("PATCH", f"{path}?dry_run=true", move)["warnings"]
    assert warning["detail"] == f"the rec. is also booked for A v B at 10:00 on {SATURDAY}."
    assert league.get(path)["date"] == "2031-08-23"
    league.send("PATCH", f"/fixtures/{first}", {"status": "postponed"})
    assert league.send("PATCH", path, move)["warnings"] == []
    assert league.send("PATCH", path, {"kickoff": f"{SATURDAY}T11:00"})["warnings"] == []
    assert league.send("PATCH", f"/fixtures/{first}", {"status": "scheduled"})["warnings"]


def test_the_divisions_of_a_league_share_its_pitches(league, operator):
    league.send("PATCH", "", {"league": league.id, "tier": 1})
    settings = {"timezone": "Europe/London", "league": league.id, "tier": 2}
    lower = League(operator, f"{league.id}-2", "EFGH", **settings)
    lower.send("PATCH", "/teams/1", {"ground": "Mill Lane"})
    lower.send("PATCH", "/teams/2", {"ground": "Top Field"})
    league.send("PATCH", "/teams/4", {"ground": "Top Field"})
    both = [it.send("POST", "/round-robin", {"start": SATURDAY}) for it in (league, lower)]
    booked = [(it["date"], it["venue"]) for each in both for it in each["fixtures"] if it["venue"]]
    assert (len(booked), len(set(booked)), both[1]["warnings"]) == (18, 18, [])
    (warning,) = lower.send("PATCH", "/fixtures/1", {"venue": "The Rec"})["warnings"]
    assert f"({league.id})" in warning["detail"]
    lower.send("DELETE", "")


def test_a_team_is_the_same_in_its_cup_under_a_new_name_but_not_in_another_division(
    league, operator
):
    league.send("PATCH", "", {"league": league.id, "tier": 1})
    settings = {"timezone": "Europe/London", "league": league.id}
    lower = League(operator, f"{league.id}-2", "DE", tier=2, **settings)
    cup = League(operator, f"{league.id}-cup", "BF", **settings)
    cup.add("F", "B", kickoff=SATURDAY)
    lower.add("E", "D", kickoff=SATURDAY)
    league.send("PATCH", "/teams/2", {"name": "Bees"})
    match = {"home": "D", "away": "Bees", "kickoff": SATURDAY}
    (warning,) = league.send("POST", "/fixtures?dry_run=true", match)["warnings"]
    assert warning["detail"].startswith("Bees also plays in F v B")
    (warning,) = league.send("POST", "/round-robin?dry_run=true", {"start": SATURDAY})["warnings"]
    assert warning["values"] == {"days": [SATURDAY]}
    for each in (lower, cup):
        each.send("DELETE", "")


def test_a_draw_that_puts_two_teams_of_one_ground_at_home_says_so(league):
    def warnings(teams):
        wanted = {"teams": list(teams), "order": "listed", "start": SATURDAY}
        return league.send("POST", "/tournament?dry_run=true", wanted)["warnings"]

    assert warnings("ABDC") == []
    (warning,) = warnings("ABCD")
    assert warning["detail"].startswith("A and C share The Rec")


def test_the_odd_team_out_rests_also_in_rounds_worked_out_from_dates(new_league):
    league = new_league("ABCDE", timezone="UTC")
    days = {"2031-08-16": ["A,B", "C,D"], "2031-08-23": ["E,A", "B,C"], "2031-08-30": ["D,E"]}
    rows = [f"{day},{match}" for day, matches in days.items() for match in matches]
    league.client.post(f"{league.path}/imports", data="\n".join(["Date,Home,Away", *rows]).encode())
    assert league.get("/fixtures")["resting"] == {"1": ["E"], "2": ["D"]}


def test_a_double_forfeit_is_a_loss_each_however_the_table_is_worked_out(league):
    league.play("A", "C", 1, 0, round=1)
    path = f"/fixtures/{league.add('A', 'B', round=2)}"
    league.send("PUT", f"{path}/result", {"walkover": "home"})
    ruled = league.send("PUT", f"{path}/result", {"walkover": "neither", "reason": "No show"})
    assert (ruled["status"], ruled["walkover"], ruled["home_score"]) == ("awarded", "neither", None)
    assert league.send("PATCH", path, {"home": "B", "away": "A"})["walkover"] == "neither"
    for view in ({}, {"round": 2}):
        figures = {row[1]: row[2:] for row in league.figures(**view)}
        assert (figures["A"], figures["B"]) == ((2, 1, 0, 1, 1, 0, 3), (1, 0, 0, 1, 0, 0, 0))
    assert "".join(league.column("form")["A"]) == "WL"
    assert "forfeited by both" in league.get("/table")["notes"][0]["detail"]
    assert league.get(f"{path}/history")["changes"][0]["new"]["walkover"] == "neither"
    before = league.figures()
    league.client.post("/admin/rebuild", {"season": league.id})
    assert league.figures() == before
    league.send("DELETE", f"{path}/result")
    assert league.column("played") == {"A": 1, "B": 0, "C": 1, "D": 0}


def test_a_double_forfeit_is_no_draw_in_a_head_to_head(new_league):
    league = new_league("ABC", rules={"steps": ["head_to_head_points"]})
    league.play("A", "B", 1, 0)
    league.play("B", "C", 1, 0)
    league.play("C", "A", 1, 0)
    league.send("PUT", f"/fixtures/{league.add('B', 'A')}/result", {"walkover": "neither"})
    assert league.column("position") == {"A": 1, "B": 1, "C": 1}


def test_a_knock_out_match_cannot_be_forfeited_by_both(new_league):
    cup = new_league("AB")
    cup.send("POST", "/tournament", {})
    refusal = cup.send("PUT", "/fixtures/1/result", {"walkover": "neither"}, status=422)
    assert refusal["code"] == "tie.double-forfeit"
