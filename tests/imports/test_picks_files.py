"""From a file of picks to the season's fixtures."""

from datetime import date, time

import pytest

from scoreline_predictions.imports.listing import Given
from scoreline_predictions.imports.matching import match_fixtures
from scoreline_predictions.imports.readers.recognise import read_picks
from scoreline_predictions.seasons.models import FixtureCopy, SeasonCopy, SeasonDetails
from scoreline_shared.problems import InvalidInput
from scoreline_shared.snapshot import SnapshotTeam
from scoreline_shared.team_names import UnknownTeams
from tests.imports.workbooks import xlsx

ROUND_ONE = [
    ("Arsenal FC", "Tottenham Hotspur FC"),
    ("Manchester United FC", "Wolverhampton Wanderers FC"),
    ("Leeds United FC", "Manchester City FC"),
    ("1. FC Köln", "Schalke 04"),
    ("Brighton", "Hull City"),
]
ROUNDS = [ROUND_ONE, [pair[::-1] for pair in ROUND_ONE], [("Brighton", "Hull City")]]
TEAMS = [SnapshotTeam(name=name) for pair in ROUND_ONE for name in pair]
FIXTURES = [
    FixtureCopy(
        id=10 * number + place,
        uid="",
        round=number,
        home=home,
        away=away,
        status="scheduled",
    )
    for number, pairs in enumerate(ROUNDS, 1)
    for place, (home, away) in enumerate(pairs, 1)
]
SEASON = SeasonCopy("", SeasonDetails(teams=TEAMS), tuple(FIXTURES))


def picks(data, aliases=(), **options):
    """Each as predictor, fixture and score. Fixture 12 is the second of round 1."""
    listing = read_picks(data.encode() if isinstance(data, str) else data, Given(**options))
    fixtures = match_fixtures(listing, SEASON, list(aliases), {}).fixtures
    return [(pick.predictor, fixtures[pick.match].id, pick.score) for pick in listing.picks]


A, T = "Arsenal", "Tottenham Hotspur"


@pytest.mark.parametrize(
    "data",
    [
        f"predictor,home,away,home_score,away_score\nAnn,{A},{T},2,1\nKO,{A},{T},0,0\nKO,{T},{A},,\n",
        f"Player;Match;Result;Prediction\nAnn;{A} v {T};5-5;2-1\nKO;{A} v {T};5-5;0:0\n",
        f"Match,Ann,KO\n{A} v {T},2-1,0:0\n{T} v {A},,\nTotal,10,40\n",
        f"Our pool\n\nDate,Home,,Away,Ann,Pts,KO,Pts,Venue\n16/08,{A},1-1,{T},2-1,0,0-0,10,Home\n",
        f"Fixture,Actual score,Ann,,KO\nWeek 1\n{A} vs {T},1-1,2,1,0-0\n",
        pytest.param(
            xlsx(
                Rules=[["Ten points for the outcome"]],
                Week1=[
                    ["Date", "Time", "Match", "Result", "Ann", "KO"],
                    [date(2025, 8, 16), time(15), f"{A} - {T}", date(2025, 1, 2), "2-1", "0-0"],
                ],
            ),
            id="xlsx",
        ),
    ],
)
def test_plain_sheets_and_grids_give_the_same_picks(data):
    assert picks(data) == [("Ann", 11, (2, 1)), ("KO", 11, (0, 0))]


def test_a_grid_names_its_players_and_the_columns_set_aside():
    listing = read_picks(f"Match,Result,Ann,Bo,Sam (expert)\n{A} v {T},1-1,2-1,,0-0\n".encode())
    assert listing.players == {"Ann": None, "Bo": None, "Sam": "expert"}
    assert listing.set_aside == ["Result"]


def test_a_column_of_picks_is_a_player_whatever_else_its_heading_could_mean():
    grid = f"Match,Result,User,Fergie Time,Total\n{A} v {T},1-1,2-1,0-0,30\n"
    assert picks(grid) == [("User", 11, (2, 1)), ("Fergie Time", 11, (0, 0))]


def test_a_pair_that_meets_twice_is_told_apart_by_round_or_by_a_whole_grid():
    assert picks("round,match,Ann\n3,Brighton v Hull City,1-0\n") == [("Ann", 31, (1, 0))]
    both = picks("match,Ann\nBrighton v Hull City,\nBrighton v Hull City,1-0\n")
    assert both == [("Ann", 31, (1, 0))]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (xlsx(Pool=[["Match", "Ann"], [f"{A} v {T}", date(2025, 1, 2)]]), "cell B2.*into a date"),
        (f"Match,Ann,Bo\n{A} v {T},2-1,02-Jan\n", "cell C2.*into a date"),
        (f"Match,Ann\n{A} v {T},2-1\n{T} v {A},win\n", "cell B3.*not a score"),
        (f"Match,Ann,ANN\n{A} v {T},2-1,1-1\n", "cell C1.*two columns"),
        (f"Match,Ann,\n{A} v {T},2-1,1-1\n", "cell C1.*no player's name"),
        (f"Match,Ann\n{A},2-1\n", "cell A2.*not a match"),
        (f"predictor,kind,home,away,pick\nAnn,robot,{A},{T},1-0\n", "cell B2.*not a kind"),
        (f"predictor,home,away,pick\n,{A},{T},1-0\n", "cell A2.*predictor is missing"),
        (f"round,match,Ann\n1,{T} v {A},1-0\n", "line 2.*home team first"),
        (f"match,Ann\n{A} v Brighton,1-0\n", "line 2.*no fixture"),
        ("match,Ann\nBrighton v Hull City,1-0\n", "line 2.*rounds 1 and 3"),
        (f"match,Ann\n{A} v Spurs,1-0\n", '--alias "Spurs=Tottenham Hotspur FC"'),
        (f"home,away,home_score,away_score\n{A},{T},1,0\n", "players' names"),
        ("Arsenal 2-1 Spurs\n", "--predictor"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "xlsx",
)
def test_a_refusal_names_the_place_and_the_cause(data, cause):
    with pytest.raises(InvalidInput, match=cause):
        picks(data)


@pytest.mark.parametrize(
    ("line", "fixture"),
    [
        ("Arsenal 2-1 Spurs", 11),
        ("Spurs 2 \u2013 1 the Gunners", 21),
        ("3. Man Utd v Wolves: 2-1", 12),
        ("\u2022 Man U 2 Wolves 1", 12),
        ("15:00 Leeds 2:1 Man City", 13),
        ("Leeds 2-1 City", 13),
        ("1. FC Köln 2-1 Schalke 04", 14),
        ("Schalke 04 2-1 Cologne", 24),
        ("Round 3\nSaturday 1 November\n\nBrighton & Hove Albion 2-1 Hull", 31),
    ],
)
def test_pasted_lines_are_read_with_their_short_names(line, fixture):
    assert picks(line, predictor="Sam") == [("Sam", fixture, (2, 1))]


def test_a_name_that_fits_two_fixtures_is_never_guessed():
    with pytest.raises(UnknownTeams):
        picks("Manchester 2-1 Wanderers\nManchester 1-1 Leeds", predictor="Sam")


def test_a_swapped_line_is_not_taken_for_the_return_match():
    text = "Arsenal 1-0 Spurs\nMan Utd 1-0 Wolves\nKöln 1-0 Schalke\nMan City 1-0 Leeds"
    with pytest.raises(InvalidInput, match=r"line 4.*home team first"):
        picks(text, predictor="Sam")


def test_nor_is_a_swapped_question_of_a_form():
    matches = [f"{home} v {away}" for home, away in [*ROUND_ONE[:3], ROUND_ONE[3][::-1]]]
    with pytest.raises(InvalidInput, match=r"round 1 has 1. FC Köln v Schalke 04"):
        picks(f"Name,{','.join(matches)}\nAnn,1-0,1-0,1-0,1-0\n")


def test_the_round_proposes_a_team_for_a_name_that_nothing_else_explains():
    with pytest.raises(UnknownTeams, match='--alias "Lilywhites=Tottenham Hotspur FC"'):
        picks("Arsenal 2-1 Lilywhites", predictor="Sam", round=1)
    aliases = ["Lilywhites=Tottenham Hotspur"]
    assert picks("Arsenal 2-1 Lilywhites", aliases, predictor="Sam") == [("Sam", 11, (2, 1))]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Spurs 1-2 Arsenal", "round 1 has Arsenal FC v Tottenham"),
        ("Leeds 0-0 Man City\nArsenal 2 Spurs", "line 2.*not one pick"),
        ("Arsenal 2-1 Spurs, Leeds 0-0 Man City", "not one pick"),
    ],
)
def test_a_pasted_line_that_does_not_fit_is_refused(text, cause):
    with pytest.raises(InvalidInput, match=cause):
        picks(text, predictor="Sam", round=1)
