"""Small tournaments for pages and the command line to show."""

from itertools import combinations

from tests.predictions.game import score

GROUPS = {
    "A": ["Spain", "Wales", "Bosnia and Herzegovina"],
    "B": ["England", "Japan", "Switzerland"],
    "C": ["Brazil", "Ghana", "Northern Ireland"],
}


def place(group, number):
    return {"kind": "place", "stage": "Group stage", "group": group, "place": number}


def of(kind, fixture):
    return {"kind": kind, "fixture": fixture}


class Competition:
    def __init__(self, operator, slug, teams, stages):
        self.api, self.id, self.path = operator, slug, f"/seasons/{slug}"
        details = {"id": slug, "teams": teams, "timezone": "UTC", "stages": stages}
        operator.post("/seasons", details)

    def add(self, stage, round_, home, away, **more):
        """Each side is a name or a slot. Gives the fixture's id."""
        body = {"stage": stage, "round": round_, "kickoff": f"2020-06-{round_:02}T18:00Z", **more}
        for side, given in (("home", home), ("away", away)):
            body[side if isinstance(given, str) else f"{side}_slot"] = given
        return self.api.post(f"{self.path}/fixtures", body)["id"]

    def enter(self, fixture, home, away, **more):
        self.api.put(f"{self.path}/fixtures/{fixture}/result", score(home, away) | more)


class Nations(Competition):
    """Three groups. Their winners and the best runner-up play semi-finals."""

    def __init__(self, operator, slug):
        stages = [
            {"name": "Group stage", "kind": "table", "advance": 1, "best": 1},
            {"name": "Semi-finals", "kind": "knockout"},
            {"name": "Third place", "kind": "knockout", "decides": "third_place"},
            {"name": "Final", "kind": "knockout", "decides": "title"},
        ]
        teams = [team for group in GROUPS.values() for team in group]
        super().__init__(operator, slug, teams, stages)
        self.group_matches = [
            self.add("Group stage", number, *pair, group=name)
            for name, group in GROUPS.items()
            for number, pair in enumerate(combinations(group, 2), 1)
        ]
        best = {"kind": "best", "stage": "Group stage", "place": 2, "rank": 1}
        self.semis = [
            self.add("Semi-finals", 4, place("A", 1), best),
            self.add("Semi-finals", 4, place("B", 1), place("C", 1)),
        ]
        self.third = self.add("Third place", 5, *(of("loser", tie) for tie in self.semis))
        self.final = self.add("Final", 5, *(of("winner", tie) for tie in self.semis))

    def play_groups(self):
        """Each group ends in the order listed, and Ghana are the best runners-up."""
        for fixture in self.group_matches:
            self.enter(fixture, 5 if fixture == self.group_matches[-1] else 1, 0)

    def play_out(self):
        """Spain beat England in the final."""
        self.enter(self.semis[0], 1, 1, extra_time=score(2, 1))
        self.enter(self.semis[1], 2, 0)
        self.enter(self.third, 0, 1)
        self.enter(self.final, 2, 2, extra_time=score(3, 3), penalties=score(4, 2))


class Cup(Competition):
    """Three clubs. Monaco have a bye, and the other two play two legs."""

    def __init__(self, operator, slug, other="Birch"):
        stages = [
            {"name": "Semi-final", "kind": "knockout", "legs": 2},
            {"name": "Final", "kind": "knockout", "decides": "title"},
        ]
        super().__init__(operator, slug, ["Monaco", "Ash", other], stages)
        self.legs = [
            self.add("Semi-final", 1, "Ash", other),
            self.add("Semi-final", 2, other, "Ash"),
        ]
        self.final = self.add("Final", 3, "Monaco", of("winner", self.legs[0]))

    def play_semi_final(self):
        """Level at 3-3, and Ash lose the shoot-out 4-5."""
        self.enter(self.legs[0], 3, 1)
        self.enter(self.legs[1], 2, 0, extra_time=score(2, 0), penalties=score(5, 4))
