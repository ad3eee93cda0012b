"""Every page of the site, filled with names as long as real ones, for those who may open it."""

import re
import secrets

from scoreline_gateway.pages.site import SUBJECTS
from tests.browser.pools import fetch, new_account
from tests.predictions.game import PASSWORD, from_now, score, unique

TEAMS = ["Wolverhampton Wanderers", "Borussia Mönchengladbach", "Middlesbrough", "Bournemouth"]
_ARGUMENT = re.compile(r"<(?:\w+:)?(\w+)>")
# Not pages to look at: a file, a part of a page, and a way to another.
_NOT_SEEN = ("/account/export", "/seasons/<slug:season>/parts/<slug:part>", "/pools/<slug:pool>")
_NOT_SEEN += ("/manifest.webmanifest", "/service-worker.js", "/play")


def tour(operator):
    """Gives (who, address) pairs. A page that nobody here can open fails the test."""
    values, people = _world(operator)
    stops = []
    for page in (page for subject in SUBJECTS for page in subject):
        if page.path not in _NOT_SEEN:
            address = _ARGUMENT.sub(lambda name: str(values[name[1]]), page.path)
            able = [who for who in people if fetch(who, address).status_code == 200]
            assert able, f"nobody can open {address}"
            # The least and the most that anyone sees there.
            stops += [(who, address) for who in dict.fromkeys([able[0], able[-1]])]
    pool = f"/pools/{values['pool']}"
    more = ["picks?round=1", "picks?round=2", "leaderboard", "about", "bonus", "grid?round=1"]
    return stops + [(people[1], f"{pool}/{part}") for part in more]


def _surnamed(name):
    return f"{name} {secrets.token_hex(3)}"


def _captain(operator, season, fixture):
    """The token of a captain who has reported this match."""
    team, match = TEAMS.index(fixture["home"]) + 1, f"{season}/fixtures/{fixture['id']}"
    token = operator.post(f"{season}/teams/{team}/captain-link")["token"]
    operator.patch(match, {"kickoff": from_now(hours=-2)})
    operator.using(token).put(f"{match}/report", score(2, 1))
    return token


def _world(operator):
    season, pool = unique("season"), unique("pool")
    path = f"/seasons/{season}"
    details = {"name": "Northumberland Championship", "timezone": "UTC", "relegation": 1}
    operator.post("/seasons", {"id": season, "teams": TEAMS, **details})
    fixtures = operator.post(f"{path}/round-robin", {"start": from_now(days=1)})["fixtures"]
    organiser = new_account(operator, _surnamed("Christopher"))
    rules = {"name": "Accounts department", "joker": True, "visibility": "public"}
    invite = organiser.post("/pools", {"id": pool, "season": season, **rules})["invite"]
    name = _surnamed("Alexandra")
    player = operator.post("/accounts", {"name": name, "password": PASSWORD, "invite": invite})
    player = operator.using(player["token"])
    organiser.post(f"/pools/{pool}/predictors", {"name": "Commentator", "kind": "expert"})
    asked = [
        {"kind": "custom", "text": "Who will be top scorer?", "choices": ["Lewandowski", "Kane"]},
        {"kind": "champion", "text": "Who will be champion?", "locks_at": from_now(days=9)},
    ]
    for question, answer in zip(asked, ["Lewandowski", TEAMS[1]], strict=True):
        made = organiser.post(f"/pools/{pool}/questions", question | {"points": 120})
        player.put(f"/pools/{pool}/questions/{made['id']}/answer", {"answer": answer})
    organiser.put(f"/pools/{pool}/questions/1/result", {"answer": "Lewandowski"})
    for fixture in fixtures[:3]:
        player.put(f"/pools/{pool}/picks/{fixture['id']}", score(2, 1))
    for fixture in fixtures[:2]:
        operator.put(f"{path}/fixtures/{fixture['id']}/result", score(2, 1))
    operator.patch(f"{path}/fixtures/{fixtures[3]['id']}", {"status": "postponed"})
    deduction = {"team": TEAMS[0], "points": -3, "reason": "Entered administration"}
    operator.post(f"{path}/adjustments", deduction)
    values = {"season": season, "pool": pool, "invite": invite, "question": 1, "team": 1}
    values |= {"fixture": fixtures[0]["id"], "number": player.get(f"/pools/{pool}")["my_id"]}
    values["token"] = _captain(operator, path, fixtures[4])
    player.post("/keys", {"name": "Spreadsheet", "pool": pool})
    values["league"] = unique("league")
    operator.patch(path, {"league": values["league"], "tier": 1})
    lower = {
        "name": "Northumberland Conference",
        "tier": 2,
        "teams": ["Peterborough", "Scunthorpe"],
    }
    operator.post(f"/leagues/{values['league']}/seasons", lower)
    values["code"] = operator.post("/password-resets", {"name": name})["reset"]
    return values, [operator.using(None), player, organiser, operator]
