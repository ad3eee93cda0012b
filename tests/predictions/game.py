"""Set up seasons, pools and players through the API."""

import secrets
from datetime import UTC, datetime, timedelta

from tests.harness.waiting import eventually

PASSWORD = "a long password"


def from_now(**span):
    return (datetime.now(UTC) + timedelta(**span)).replace(microsecond=0).isoformat()


def unique(name):
    return f"{name}-{secrets.token_hex(4)}"


def score(home, away, **more):
    return {"home_score": home, "away_score": away, **more}


class Season:
    def __init__(self, operator, teams=10):
        self.operator, self.id = operator, unique("season")
        self.path = f"/seasons/{self.id}"
        self.teams = [f"Team {number}" for number in range(teams)]
        self._pairs = iter([(h, a) for h in self.teams for a in self.teams if h != a])
        operator.post("/seasons", {"id": self.id, "teams": self.teams, "timezone": "UTC"})

    def fixture(self, round=1, **fields):
        home, away = next(self._pairs)
        body = {"home": home, "away": away, "round": round, "kickoff": from_now(days=1)} | fields
        return self.operator.post(f"{self.path}/fixtures", body)["id"]

    def change(self, fixture, **fields):
        self.operator.patch(f"{self.path}/fixtures/{fixture}", fields)

    def kick_off(self, fixture):
        """Move the kickoff to a moment that has just passed, and is after every pick so far."""
        kickoff = from_now(seconds=1)
        self.change(fixture, kickoff=kickoff)
        eventually(lambda: from_now() >= kickoff)

    def result(self, fixture, home, away, **more):
        self.operator.put(f"{self.path}/fixtures/{fixture}/result", score(home, away, **more))

    def live(self, fixture, *goals, status=200, **more):
        """With no goals, take the live score away."""
        path = f"{self.path}/fixtures/{fixture}/live"
        if not goals:
            return self.operator.delete(path)
        return self.operator.put(path, score(*goals, **more), status=status)

    def clear(self, fixture):
        self.operator.delete(f"{self.path}/fixtures/{fixture}/result")

    def drift(self):
        return self.operator.get("/admin/drift", params={"season": self.id})["drift"]

    def pool(self, organiser=None, **settings):
        return Pool(self, organiser or self.operator, **settings)


class Pool:
    def __init__(self, season, organiser, **settings):
        self.organiser, self.id = organiser, unique("pool")
        self.path = f"/pools/{self.id}"
        made = organiser.post("/pools", {"id": self.id, "season": season.id, **settings})
        self.invite = made["invite"]

    def sign_up(self, name="player", invite=None):
        """A client for a new account, which also has its `name`."""
        body = {"name": unique(name), "password": PASSWORD, "invite": invite or self.invite}
        answer = self.organiser.using(None).post("/accounts", body, status=201)
        player = self.organiser.using(answer["token"])
        player.name = answer["name"]
        return player

    def add(self, name, kind="user"):
        return self.organiser.post(f"{self.path}/predictors", {"name": name, "kind": kind})["id"]

    def pick(self, who, fixture, home, away, status=200, **more):
        """`who` is a player's client, or the name of someone whose picks the organiser enters."""
        if isinstance(who, str):
            who, more = self.organiser, more | {"predictor": who}
        return who.put(f"{self.path}/picks/{fixture}", score(home, away, **more), status=status)

    def get(self, path, **params):
        return self.organiser.get(self.path + path, params=params)

    def change(self, **settings):
        return self.organiser.patch(self.path, settings)

    def rows(self, **params):
        return self.get("/leaderboard", **params)["rows"]

    def points(self, **params):
        return {row["predictor"]: row["points"] for row in self.rows(**params)}

    def events(self):
        return [entry["event"] for entry in reversed(self.get("/log")["entries"])]
