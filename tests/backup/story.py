"""A small invented site that has every kind of record. format-1.backup was taken of it."""

from tests.cli.mock_feeds import broken_feed
from tests.harness.push import new_device
from tests.harness.waiting import eventually
from tests.predictions.game import PASSWORD, score

SEASON, POOL = "/seasons/valley", "/pools/office"
# Far enough off that the picks on it stay open for as long as the tests are run.
KICKOFF = "2099-08-01T15:00:00Z"


def sign_in(operator, name):
    answer = operator.using(None).post("/tokens", {"name": name, "password": PASSWORD})
    return operator.using(answer["token"])


def sign_up(operator, name, invite=None):
    body = {"name": name, "password": PASSWORD, "invite": invite}
    return operator.using(operator.using(None).post("/accounts", body)["token"])


def play(operator):
    """Returns Ann, who organises the office pool and is the season's secretary."""
    make_season(operator, "valley")
    operator.put("/sign-up", {"open": True})
    ann = sign_up(operator, "Ann")
    operator.post(f"{SEASON}/secretaries", {"name": "Ann"})
    operator.post(f"{SEASON}/teams/1/aliases", {"name": "The Embers"})
    operator.patch(f"{SEASON}/teams/1", {"ground": "The Rec"})
    operator.patch(f"{SEASON}/fixtures/2", {"venue": "Town Stadium"})
    operator.post(f"{SEASON}/adjustments", {"team": "Oak", "points": -2, "reason": "Late kit"})
    operator.put(
        f"{SEASON}/tie-orders", {"tie_orders": [{"teams": ["Yew", "Elm"], "reason": "Lots"}]}
    )

    operator.put(f"{SEASON}/feed", {"url": broken_feed(), "every_seconds": 86400})
    eventually(lambda: operator.get(f"{SEASON}/feed")["last_error"])

    invite = ann.post("/pools", {"id": "office", "season": "valley", "joker": True})["invite"]
    zoe = sign_up(operator, "Zoë", invite)
    new_device().subscribe(zoe)
    operator.post("/password-resets", {"name": "Zoë"})
    ann.put(f"{POOL}/picks/1", score(2, 1, joker=True))
    ann.put("/me/settings", {"all_pools": True, "recaps": True})
    ann.post("/me/calendar")
    ann.put(f"{POOL}/picks/3", score(0, 3))
    zoe.put(f"{POOL}/picks/1", score(1, 0))
    sheet = """predictor,kind,home,away,home_score,away_score
Pundit,expert,Ash,Elm,0,0
Guest One,guest,Ash,Elm,2,1
Guest Two,guest,Ash,Elm,3,0
Bob,user,Acorns,Yew,1,1
"""
    ann.post(f"{POOL}/imports", data=sheet.encode(), params={"alias": "Acorns=Oak"})
    ids = {row["name"]: row["id"] for row in ann.get(f"{POOL}/predictors")["predictors"]}
    ann.patch(f"{POOL}/predictors/{ids['Bob']}", {"starting_points": 5})
    ann.post(f"{POOL}/predictors/{ids['Bob']}/invite")
    gone = add_row(ann, "Gone")
    ann.delete(f"{POOL}/predictors/{gone}")
    personal = ann.post(f"{POOL}/predictors/{add_row(ann, 'Cyril')}/invite")["invite"]
    sign_up(operator, "Cy", personal).patch(f"{POOL}/membership", {"organiser_may_pick": True})
    removed = sign_up(operator, "Di", invite).get(POOL)["my_id"]
    ann.delete(f"{POOL}/predictors/{removed}")
    ann.post(f"{POOL}/questions", {"text": "Top scorer?", "kind": "custom", "points": 7})
    for who in ({}, {"predictor": "Guest One"}):
        ann.put(f"{POOL}/questions/1/answer", {"answer": "Åsa", **who})
    ann.put(f"{POOL}/questions/1/result", {"answer": "åsa"})

    operator.put(f"{SEASON}/fixtures/1/result", score(0, 1))
    ann.put(f"{SEASON}/fixtures/1/result", score(2, 1))
    operator.put(f"{SEASON}/fixtures/2/result", score(1, 1))
    ann.put(f"{POOL}/picks/2", score(0, 0, predictor="Pundit", late=True))
    ann.post(f"{POOL}/predictors", {"name": "The Crowd", "kind": "crowd"})

    ann.post("/keys", {"name": "Ann's bot", "pool": "office"})
    ann.post(f"{SEASON}/teams/1/captain-link")

    # More than one bucket of predictors, on a season that is then deleted.
    make_season(operator, "folded")
    operator.post("/pools", {"id": "readers", "season": "folded", "visibility": "public"})
    import_crowd(operator, "readers", 120)
    operator.put("/seasons/folded/fixtures/1/result", score(2, 0))
    operator.delete("/seasons/folded")
    return ann


def add_row(organiser, name):
    return organiser.post(f"{POOL}/predictors", {"name": name})["id"]


def import_crowd(operator, pool, size):
    """Reader N picks Ash to score N % 3 against Elm, who score none."""
    lines = (f"Reader {n},Ash,Elm,{n % 3},0\n" for n in range(size))
    sheet = "predictor,home,away,home_score,away_score\n" + "".join(lines)
    operator.post(f"/pools/{pool}/imports", data=sheet.encode())


def make_season(operator, season):
    operator.post(
        "/seasons", {"id": season, "teams": ["Ash", "Elm", "Oak", "Yew"], "timezone": "UTC"}
    )
    for home, away, round_ in [("Ash", "Elm", 1), ("Oak", "Yew", 1), ("Elm", "Oak", 2)]:
        fixture = {"home": home, "away": away, "round": round_, "kickoff": KICKOFF}
        operator.post(f"/seasons/{season}/fixtures", fixture)
