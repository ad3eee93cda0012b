"""What follows from the results in real files."""

import json

from tests.predictions.game import score


def test_the_2026_bracket_fills_itself_from_scores_and_a_few_thirds(new_cup, real_data):
    folder, cup = real_data / "tournaments" / "world-cup-2026", new_cup("")
    cup.send("POST", "/imports", data=(folder / "2-before-kickoff.json").read_bytes())
    played = json.loads((folder / "5-final.json").read_text())["matches"]
    fixtures = cup.get("/fixtures")["fixtures"]
    by_teams = {(each["home"], each["away"]): each["id"] for each in fixtures}
    by_number = {each["number"]: each["id"] for each in fixtures if each["number"]}
    by_number |= {103: fixtures[-2]["id"], 104: fixtures[-1]["id"]}
    ties = {by_number[match["num"]]: match for match in played if "group" not in match}

    def enter(fixture, match):
        goals = match["score"]
        more = {
            name: score(*goals[key])
            for name, key in (("extra_time", "et"), ("penalties", "p"))
            if key in goals
        }
        cup.result(fixture, *goals["ft"], between=[match["team1"], match["team2"]], **more)

    for match in played:
        if "group" in match:
            enter(by_teams[match["team1"], match["team2"]], match)
    waiting = cup.bracket()["waiting"]
    assert all(ties[each["fixture"]]["team2"] in each["candidates"] for each in waiting)
    assert 0 < len(waiting) <= 8
    named = 0
    while waiting := cup.bracket()["waiting"]:
        fixture, named = waiting[0]["fixture"], named + 1
        cup.patch(fixture, away=ties[fixture]["team2"])
    assert named < 8, "the last of the thirds follow from the others"

    for fixture, match in sorted(ties.items(), key=lambda tie: tie[1]["num"]):
        enter(fixture, match)
    bracket = cup.bracket()
    assert (bracket["champion"], bracket["notes"]) == ("Spain", [])


def test_a_split_league_has_a_champion_once_its_top_group_is_over(new_cup, real_data):
    """The file has results only, and lacks one of the middle group's."""
    league, rows = new_cup(""), (real_data / "phases" / "B1-2023-24.csv").read_bytes().splitlines()
    for played, champion in ((240, None), (len(rows) - 3, None), (len(rows), "Club Brugge")):
        league.send("POST", "/imports", data=b"\n".join(rows[: played + 1]))
        assert league.bracket()["champion"] == champion
