"""Every later release must open this file and give these answers. Never take it again.

It is the story's site with a league of two divisions, a cup, the office pool's next season, and a
season from which an imported match was deleted.
"""

from pathlib import Path

from tests.backup.story import POOL, SEASON, sign_in
from tests.backup.test_format_1 import columns
from tests.predictions.game import score

PREMIER, FIRST = "/seasons/sunday-premier-2025-26", "/seasons/sunday-first-2025-26"
# Secrets of that invented site.
BOXS_CAPTAIN = "captain_2.v8IuYXvpJfH6deQPmlgVydjlIVXeaSlYuva3eOyHxU8"
SCOREBOARD = "key_00708ee2a7be83e2.OBbVSZkgBB2PVQRhl6XfPhY1Z9K02JfjCRHmukY-7Sk"
CALENDAR = "/calendars/00708ee2a7be83e2-6f906ddeef3c37f818580a04335c5531.ics"
PUSH_KEY = "BNXnZVx1xOx4qy1WOgh8QKqqba3HzU77GSER9Xr1jyujkyOKaswjCYAjbdZlZA7XOBBUCYDwBdjh0ZQxn2uQ7JY"


def test_a_backup_in_format_2_restores(site, scoreline):
    scoreline("restore", Path(__file__).with_name("format-2.backup"))
    operator = site.operator
    ann = sign_in(operator, "Ann")
    assert operator.get("/admin/drift")["drift"] == []

    table = operator.get(f"{SEASON}/table")["rows"]
    assert columns(table, "team", "points") == [("Ash", 3), ("Yew", 1), ("Elm", 0), ("Oak", -1)]
    fixtures = operator.get(f"{SEASON}/fixtures")["fixtures"]
    assert columns(fixtures, "venue") == [("The Rec",), ("Town Stadium",), (None,)]
    assert operator.get(f"{SEASON}/feed")["every_seconds"] == 86400
    assert columns(operator.get(f"{FIRST}/table")["rows"], "lost") == [(1,), (1,)]
    assert columns([operator.get(FIRST)], "league_id", "edition", "tier") == [
        ("sunday", "2025/26", 2)
    ]
    assert operator.get("/seasons/cup")["previous"] == "valley"
    assert operator.get("/seasons/cup/fixtures/3")["home"] == "Elm", "it won on penalties"

    # Beside format 1's points, Ann and the guests have 7 for the top scorer.
    assert columns(ann.get(f"{POOL}/leaderboard")["rows"], "predictor", "points") == [
        ("Ann", 87), ("The Crowd", 80), ("Bob", 45), ("Guests", 32), ("Pundit", 10), ("Zoë", 10),
        ("Cy", 0),
    ]  # fmt: skip
    assert columns(ann.get(f"{POOL}/consents")["predictors"], "name") == [("Cy",)]
    rows = ann.get("/pools/office-cup/leaderboard")["rows"]
    assert (columns(rows, "predictor", "points")[0], len(rows)) == (("AI", 40), 8)
    assert columns(ann.get("/pools/office-cup/champions")["seasons"], "pool") == [("office",)]

    assert ann.get("/me/email")["email"] == "ann@players.example"
    assert ann.get("/me/settings")["recaps"] is True
    assert ann.get("/me/push")["key"] == PUSH_KEY
    assert site.stranger.request("GET", CALENDAR).text.startswith("BEGIN:VCALENDAR")

    # And play goes on: with the other captain's report, the key and the columns from before.
    report = operator.using(BOXS_CAPTAIN).put(f"{PREMIER}/fixtures/2/report", score(0, 3))
    assert report["fixture"]["status"] == "finished"
    operator.using(SCOREBOARD).put(f"{SEASON}/fixtures/3/result", score(0, 3))
    assert ann.get(f"{POOL}/leaderboard")["rows"][0]["points"] == 127
    sheet = b"Wanneer,Wij,Zij,Score\n2025-09-21,Fig,Bay,1-0\n"
    operator.post(f"{FIRST}/imports", data=sheet)
    assert operator.get(f"{FIRST}/table")["rows"][0]["team"] == "Fig"
    again = operator.post("/seasons/friendly/imports", data=b"home,away\nOak,Elm\nElm,Oak\n")
    assert (again["added"], again["skipped"]) == (0, 1)
