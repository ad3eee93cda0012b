"""Reasons, and where they show: the table, fixtures, the calendar and the log."""

from datetime import UTC, datetime

from icalendar import Calendar

WHEN, LATER = "2031-08-16T15:00:00Z", "2031-09-01T15:00:00Z"


def notes(league, **view):
    return [note["detail"] for note in league.get("/table", **view)["notes"]]


def calendar(league):
    return league.client.request("GET", f"{league.path}/fixtures.ics").content


def events(league):
    return Calendar.from_ical(calendar(league)).events


def test_a_reason_lasts_as_long_as_what_it_explains(new_league):
    league = new_league()
    path = f"/fixtures/{league.add('A', 'B', kickoff=WHEN)}"
    for body, reason in [
        ({"status": "postponed", "reason": "Frost"}, "Frost"),
        ({"round": 2}, "Frost"),
        ({"status": "cancelled", "reason": "Frost"}, "Frost"),
        ({"status": "scheduled"}, None),
        ({"kickoff": LATER, "reason": "Cup tie"}, "Cup tie"),
        ({"kickoff": WHEN}, None),
        ({"walkover": "home", "reason": "No team"}, "No team"),
        ({"walkover": "away"}, None),
    ]:
        assert league.send("PATCH", path, body)["reason"] == reason


def test_an_imported_result_ends_the_reason_for_a_postponement(new_league):
    league = new_league()
    path = f"/fixtures/{league.add('A', 'B')}"
    league.send("PATCH", path, {"status": "postponed", "reason": "Frost"})
    league.send("POST", "/imports?overwrite=true", data=b"home,away,home_score,away_score\nA,B,1,0")
    assert (league.get(path)["status"], league.get(path)["reason"]) == ("finished", None)
    assert [each["source"] for each in league.get("/log")["entries"]] == ["import", "person"]


def test_the_table_the_fixtures_and_the_calendar_say_why(new_league):
    league = new_league(name="Valley")
    for number, (home, away) in enumerate(["AB", "BC", "CD"], 1):
        league.add(home, away, kickoff=WHEN, round=number)
    league.send("PUT", "/fixtures/1/result", {"walkover": "away", "reason": "No team"})
    league.send("PATCH", "/fixtures/2", {"status": "postponed", "reason": "Frost"})
    league.send("PATCH", "/teams/4", {"reason": "Folded"}, status=422)
    league.send("PATCH", "/teams/4", {"withdrawn": "struck_out", "reason": "Folded"})
    assert notes(league) == [
        "D withdrew and is struck out. Its results count for nobody. Reason: Folded",
        "A v B was a walkover for B. Reason: No team",
        "B v C is postponed. Reason: Frost",
    ]
    assert notes(league, round=1) == notes(league)[:2]
    assert league.get("/fixtures/3")["withdrawal"] == {"team": "D", "reason": "Folded"}
    assert [event["description"] for event in events(league)] == [
        "Valley, round 1\nNo team",
        "Valley, round 2\nFrost",
        "Valley, round 3\nD withdrew: Folded",
    ]
    assert league.send("PATCH", "/teams/4", {"withdrawn": None})["reason"] is None
    assert (len(notes(league)), league.get("/fixtures/3")["withdrawal"]) == (2, None)


def test_a_calendar_event_is_stamped_again_only_when_it_changes(new_league, redis):
    league = new_league()
    league.add("A", "B", kickoff=WHEN)
    league.add("C", "D", kickoff=WHEN)
    # As release 0.1.0 stored them.
    for number in (1, 2):
        redis.hdel(f"season:{{{league.id}}}:fixture:{number}", "edited_at")
    league.send("PATCH", "", {"name": "Read afresh"})
    long_ago = datetime(2000, 1, 1, tzinfo=UTC)
    assert [(event.sequence, event["dtstamp"].dt) for event in events(league)] == [
        (0, long_ago)
    ] * 2

    for sequence, (path, body) in enumerate(
        [
            ("/fixtures/1", {"kickoff": LATER}),
            ("/teams/1", {"name": "Ash"}),
            ("/teams/2", {"withdrawn": "results_kept"}),
            ("/fixtures/1", {"walkover": "home"}),
        ],
        1,
    ):
        league.send("PATCH", path, body)
        changed, other = events(league)
        assert (changed.sequence, other.sequence, other["dtstamp"].dt) == (sequence, 0, long_ago)
        assert changed["dtstamp"].dt > long_ago
    before = calendar(league)
    league.send("POST", "/teams/1/aliases", {"name": "Embers"})
    league.send("PATCH", "/fixtures/1", {"kickoff": LATER})
    assert calendar(league) == before


def test_the_log_has_all_that_was_done_and_the_history_only_results(new_league, stranger):
    league = new_league()
    league.add("A", "B", kickoff=WHEN)
    league.play("C", "D", 1, 0)
    league.send("PATCH", "/fixtures/1", {"kickoff": LATER})
    league.send("PATCH", "/fixtures/1", {"status": "postponed", "reason": "Frost"})
    league.adjust("A", -3)
    league.send("DELETE", "/adjustments/1")
    league.send("PATCH", "/teams/4", {"withdrawn": "struck_out", "reason": "Folded"})
    league.send("DELETE", "/fixtures/2")
    league.send("DELETE", "/teams/4")

    entries = league.get("/log")["entries"]
    deleted, withdrew, lifted, deducted, postponed, moved = entries
    assert {entry["by"] for entry in entries} == {"operator"}
    assert (deleted["kind"], deleted["away"], deleted["old"]["home_score"]) == ("deletion", "D", 1)
    assert (withdrew["team"], withdrew["new"]["reason"]) == ("D", "Folded")
    assert (lifted["new"], lifted["old"], deducted["old"]) == (None, deducted["new"], None)
    assert (deducted["new"]["team"], deducted["new"]["points"]) == ("A", -3)
    assert (postponed["new"]["status"], postponed["new"]["reason"]) == ("postponed", "Frost")
    assert (moved["old"]["kickoff"], moved["new"]["kickoff"]) == (WHEN, LATER)
    assert league.get("/log", fixture=1, offset=1) == {"total": 2, "entries": [moved]}
    assert [each["at"] for each in league.get("/history")["changes"]] == [postponed["at"]]
    stranger.get(f"{league.path}/log", status=401)
