"""A season with stages, driven through the API."""

from itertools import combinations

from tests.predictions.game import score
from tests.table.league import League


def knockout(name, **more):
    return {"name": name, "kind": "knockout", **more}


def winner(fixture):
    return {"kind": "winner", "fixture": fixture}


def loser(fixture):
    return {"kind": "loser", "fixture": fixture}


def place(number, group=None, stage="Groups"):
    return {"kind": "place", "stage": stage, "group": group, "place": number}


GROUPS = {"name": "Groups", "kind": "table"}
SEMIS, FINAL = knockout("Semi-finals"), knockout("Final", decides="title")
THIRD = knockout("Third place", decides="third_place")


class Cup(League):
    def match(self, stage, home=None, away=None, status=None, **fields):
        """A side is a team's name or a slot. Returns the id, or the refusal."""
        for side, given in (("home", home), ("away", away)):
            fields[f"{side}_slot" if isinstance(given, dict) else side] = given
        answer = self.send("POST", "/fixtures", {"stage": stage, **fields}, status=status)
        return answer if status else answer["id"]

    def group(self, name, teams):
        return [self.match("Groups", *pair, group=name) for pair in combinations(teams, 2)]

    def result(self, fixture, home, away, status=None, headers=None, **more):
        more = {k: score(*v) if isinstance(v, tuple) else v for k, v in more.items()}
        path, body = f"/fixtures/{fixture}/result", score(home, away) | more
        return self.send("PUT", path, body, status=status, headers=headers)

    def clear(self, fixture):
        return self.send("DELETE", f"/fixtures/{fixture}/result")

    def patch(self, fixture, /, status=None, **body):
        return self.send("PATCH", f"/fixtures/{fixture}", body, status=status)

    def fixture(self, fixture):
        return self.get(f"/fixtures/{fixture}")

    def sides(self, fixture):
        found = self.fixture(fixture)
        return found["home"], found["away"]

    def bracket(self):
        return self.get("/bracket")

    def withdraw(self, team, how):
        self.send("PATCH", f"/teams/{self.teams.index(team) + 1}", {"withdrawn": how})

    def drift(self):
        return self.client.get("/admin/drift", params={"season": self.id})["drift"]
