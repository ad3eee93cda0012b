"""A league of three divisions, as its secretary's sheet has it."""

from datetime import date, timedelta
from itertools import combinations

from tests.predictions.game import PASSWORD

# Each list is also the final table: a team beats all that come after it.
TEAMS = {
    "Division 2": ["Elm Park", "Fir Hill", "Gorse", "Hazel Grove"],
    "Premier Division": ["Ash", "Birch", "Cedar", "Damson"],
    "Division 3": ["Ivy", "Juniper", "Kapok", "Larch"],
}


def sheet(teams=TEAMS, played=6, start=date(2025, 9, 7), labelled=True):
    """Each pair meets once, a week apart. The first `played` matches of a division have a score."""
    lines = [f"{'Division,' * labelled}Date,Home,Away,Score"]
    for division, names in teams.items():
        for n, (home, away) in enumerate(combinations(names, 2)):
            row = f"{start + timedelta(weeks=n)},{home},{away},{'2-0' * (n < played)}"
            lines.append(f"{division},{row}" if labelled else row)
    return "\n".join(lines).encode()


def upload(who, league, content, status=200, **options):
    options = {"timezone": "Europe/London"} | options
    return who.post(f"/leagues/{league}/imports", data=content, params=options, status=status)


def new_league(operator, league, teams=TEAMS, **options):
    """The ids of its seasons, from the top."""
    return [part["season"] for part in upload(operator, league, sheet(teams, **options))["parts"]]


def new_secretary(operator, name, of):
    """`of` is the path of a league or a season."""
    token = operator.post("/accounts", {"name": name, "password": PASSWORD})["token"]
    operator.post(f"{of}/secretaries", {"name": name})
    return operator.using(token)


def teams_of(who, league, edition):
    [found] = [e for e in who.get(f"/leagues/{league}")["editions"] if e["edition"] == edition]
    return {
        s["name"]: sorted(who.get(f"/seasons/{s['season']}")["teams"]) for s in found["seasons"]
    }
