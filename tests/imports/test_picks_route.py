import random
from itertools import permutations

import pytest

from tests.harness.waiting import eventually
from tests.imports.uploading import counts, upload
from tests.imports.workbooks import xlsx

FIXTURES = """round,kickoff,home,away,score
1,2020-08-16T14:00Z,Arsenal,Tottenham Hotspur,2-1
1,2020-08-16T14:00Z,Leeds United,Stoke City,0-0
2,2099-08-23T14:00Z,Tottenham Hotspur,Leeds United,
2,2099-08-23T14:00Z,Stoke City,Arsenal,
"""
HEADER = "predictor,kind,home,away,home_score,away_score\n"
OPEN = "Stoke City,Arsenal"
PASSWORD = "a long enough password"


@pytest.fixture
def season(operator, slug):
    upload(operator, f"/seasons/{slug}", FIXTURES)
    return slug


@pytest.fixture
def pool(slug):
    return f"/pools/{slug}"


@pytest.fixture
def sign_up(operator, stranger, season):
    invite = operator.post("/pools", {"id": f"{season}-door", "season": season})["invite"]

    def sign_up(name):
        account = {"name": f"{name} {season}", "password": PASSWORD}
        stranger.post("/accounts", account | {"invite": invite})
        return stranger.using(stranger.post("/tokens", account)["token"])

    return sign_up


def points(client, pool, **query):
    rows = client.get(f"{pool}/leaderboard", params={"limit": 1000} | query)["rows"]
    return {row["predictor"]: row["points"] for row in rows}


def test_the_bbc_sheet_fills_in_an_automatic_ais_past(operator, slug, pool, real_data):
    upload(operator, f"/seasons/{slug}", real_data / "openfootball-json/en.1-2025-26.json")
    operator.post("/pools", {"id": slug, "season": slug})
    operator.post(f"{pool}/predictors", {"name": "The AI", "kind": "ai", "automatic": True})
    upload(operator, pool, real_data / "picks/bbc-2025-26.csv", late="true", player="AI=The AI")
    assert points(operator, pool) == {"Expert": 340, "The AI": 320, "Guests": 225}


def test_the_bbc_sheet_gives_the_published_figures(operator, slug, pool, real_data):
    upload(operator, f"/seasons/{slug}", real_data / "openfootball-json/en.1-2025-26.json")
    sheet = real_data / "picks/bbc-2025-26.csv"
    assert counts(upload(operator, pool, sheet, season=slug, late="true")) == (100, 0, 0, 0)
    board = operator.get(f"{pool}/leaderboard")
    columns = ("predictor", "points", "correct_scores", "correct_results", "round_wins")
    assert [tuple(row[column] for column in columns) for row in board["rows"]] == [
        ("Expert", 340, 5, 14, 1),
        ("AI", 320, 5, 12, 1),
        ("Guests", 225, None, None, 0),
    ]
    assert [points(operator, pool, round=number) for number in (10, 11, 12)] == [
        {"Expert": 140, "AI": 90, "Guests": 55},
        {"Expert": 60, "AI": 80, "Guests": 80},
        {"Expert": 140, "AI": 150, "Guests": 90},
    ]
    assert counts(upload(operator, pool, sheet)) == (0, 0, 100, 0)
    assert operator.get(f"{pool}/leaderboard") == board

    export = operator.request("GET", f"{pool}/picks.csv").content
    upload(operator, f"{pool}-copy", export, season=slug, late="true")
    assert points(operator, f"{pool}-copy") == {"Expert": 340, "AI": 320, "Guests": 225}


def test_a_grid_makes_a_row_for_each_player_even_with_no_pick(operator, season, pool):
    grid = xlsx(
        Pool=[
            ["Match", "Result", "Ann", "Bo", "Cy"],
            ["Arsenal v Tottenham Hotspur", "2-1", "2-1", "1:0"],
            ["Leeds United v Stoke City", "0-0", None, "1-1"],
        ]
    )
    assert upload(operator, pool, grid, season=season, late="true")["late"] == 3
    assert points(operator, pool) == {"Ann": 40, "Bo": 20, "Cy": 0}


def test_pasted_text_names_a_new_guest_and_says_how_it_was_read(operator, season, pool):
    options = {"season": season, "predictor": "Sam", "kind": "guest", "round": 2}
    report = upload(operator, pool, "Spurs 2-1 Leeds\nStoke 0-3 Arsenal", **options)
    assert (report["new_predictors"], report["read_as"]["Spurs"]) == (["Sam"], "Tottenham Hotspur")
    [pick] = operator.get(f"{pool}/picks/4")["picks"]
    assert (pick["kind"], pick["away_score"], pick["late"]) == ("guest", 3, False)


def test_a_pool_remembers_an_alias_until_another_replaces_it(operator, season, pool):
    upload(operator, pool, HEADER + "Ann,,Us,Arsenal,1,0\n", season=season, alias="Us=Stoke City")
    assert upload(operator, pool, HEADER + "Ann,,Us,Arsenal,2,0\n")["changed"] == 1
    other = HEADER + "Ann,,Stoke City,Us,2,0\n"
    assert upload(operator, pool, other, alias="Us=Arsenal")["unchanged"] == 1
    assert upload(operator, pool, other)["unchanged"] == 1


@pytest.mark.parametrize(
    ("rows", "status", "cause"),
    [
        ("Bo,,Arsenal,Tottenham Hotspur,1,0", 409, "--late"),
        (f"ANN,,{OPEN},3,3", 422, "already has a pick on Stoke City v Arsenal (line 2)"),
        ("Ann,ai,Tottenham Hotspur,Leeds United,1,0", 422, "of kind user"),
        (f"guests,,{OPEN},1,0", 422, "average"),
        ("Bo,,Stoke,Arsenal,1,0", 422, "Stoke=Stoke City"),
        ("\n".join(f"G{n},guest,{OPEN},1,0" for n in range(13)), 422, "12 guests"),
    ],
    ids=["locked", "twice", "kind", "guests", "team", "limit"],
)
def test_a_refused_sheet_makes_no_pool(operator, season, pool, rows, status, cause):
    sheet = f"{HEADER}Ann,user,{OPEN},1,0\n{rows}\n"
    detail = upload(operator, pool, sheet, status, season=season)["detail"]
    assert cause in detail
    assert "line" in detail
    operator.get(pool, status=404)


def test_a_dry_run_makes_no_pool(operator, season, pool):
    report = upload(operator, pool, f"{HEADER}Ann,,{OPEN},1,0\n", season=season, dry_run="true")
    assert (report["added"], report["new_pool"]) == (1, True)
    operator.get(pool, status=404)


def test_a_pool_is_made_only_given_its_season(operator, season, pool):
    sheet = f"{HEADER}Ann,,{OPEN},1,0\n"
    assert "--season" in upload(operator, pool, sheet, 404)["detail"]
    upload(operator, pool, sheet, season=season)
    upload(operator, pool, sheet, 422, season="another")


def test_an_organiser_enters_their_own_picks_but_no_other_accounts(stranger, season, pool, sign_up):
    ann, bo = sign_up("Ann"), sign_up("Bo")
    own = f"{HEADER}Ann {season},,{OPEN},1,0\n"
    upload(stranger, pool, own, 401, season=season)
    assert upload(ann, pool, own, season=season)["new_predictors"] == []
    assert [pick["home_score"] for pick in ann.get(f"{pool}/picks/4")["picks"]] == [1]
    upload(bo, pool, own, 404, season=season)
    bo.post(f"{pool}/members", {"invite": ann.get(pool)["invite"]})
    upload(bo, pool, own, 403)
    bo.put(f"{pool}/picks/4", {"home_score": 1, "away_score": 0})
    for options in ({}, {"late": "true"}, {"dry_run": "true"}):
        assert counts(upload(ann, pool, own.replace("Ann", "Bo"), **options)) == (0, 0, 0, 1)


def test_picks_can_follow_their_fixtures_at_once(operator, season, pool):
    operator.post("/pools", {"id": season, "season": season})
    upload(operator, f"/seasons/{season}", "home,away\nArsenal,Leeds United\n")
    assert upload(operator, pool, HEADER + "Ann,,Arsenal,Leeds United,1,0\n")["added"] == 1


def test_thousands_of_picks_score_as_a_plain_calculation_does(operator, slug, pool):
    chance = random.Random(7)
    results = {
        pair: (chance.randrange(3), chance.randrange(3)) for pair in permutations("ABCDE", 2)
    }
    sheet = "".join(f"{h},{a},{x}-{y}\n" for (h, a), (x, y) in results.items())
    upload(operator, f"/seasons/{slug}", "home,away,score\n" + sheet)
    for _ in range(2):  # The second sheet changes most of the first one's picks.
        rows, expected = [], {}
        for name in (f"Player {n}" for n in range(250)):
            expected[name] = 0
            for (home, away), (x, y) in results.items():
                h, a = chance.randrange(3), chance.randrange(3)
                rows.append(f"{name},,{home},{away},{h},{a}\n")
                same_outcome = (h > a, h < a) == (x > y, x < y)
                expected[name] += 40 if (h, a) == (x, y) else 10 * same_outcome
        report = upload(operator, pool, HEADER + "".join(rows), season=slug, late="true")
        assert sum(counts(report)) == 5_000
        eventually(lambda expected=expected: points(operator, pool) == expected)
