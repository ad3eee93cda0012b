"""Real things for a request to name, so that it can succeed."""

import itertools
from pathlib import PurePosixPath

from scoreline_predictions.keys import AccountKeys
from tests.cli.mock_feeds import broken_feed
from tests.harness.mail import new_address
from tests.harness.push import new_device

PASSWORD = "a long password"
_SCORE = {"home_score": 2, "away_score": 1}
_ADJUSTMENT = {"team": "Ash", "points": -3, "reason": "An unregistered player"}
_QUESTION = {"text": "Who will win?", "kind": "champion", "points": 10}
_numbers = itertools.count(1)


class World:
    """A season, and a public pool whose organiser is also the season's secretary.

    `values` is what to send for a parameter or field of that name. An operation that needs
    something else has a method of its own name, which prepares for it and gives the difference.
    """

    def __init__(self, stack):
        number = next(_numbers)
        self.id = f"world-{number}"
        self.season, self.pool = f"/seasons/{self.id}", f"/pools/{self.id}"
        # Wrong guesses are counted by address, and one world's must not shut out the next.
        self.headers = {"X-Forwarded-For": f"2001:db8:{number:x}::1"}
        self.operator, self.mailbox = stack.operator, stack.mailbox
        self._redis = stack.predictions_redis
        self.token = self._new_account(self.id)
        self.player = stack.stranger.using(self.token)
        self.values = {
            "id": f"{self.id}-new",
            "name": f"{self.id} new",
            "password": PASSWORD,
            "new_password": "another password",
            "service": "table",
            "open": False,
            "all_pools": True,
            "starting_points": 5,
        }
        self.values |= self._fill_season()
        self.values |= self._fill_pool()

    def _new_account(self, name):
        return self.operator.post("/accounts", {"name": name, "password": PASSWORD})["token"]

    def _fill_season(self):
        post, season = self.operator.post, self.season
        post("/seasons", {"id": self.id, "teams": ["Ash", "Birch"], "timezone": "Europe/London"})
        played = {"home": "Ash", "away": "Birch", "round": 1, "kickoff": "2020-08-01T15:00:00Z"}
        self.played = post(f"{season}/fixtures", played)["id"]
        self.operator.put(f"{season}/fixtures/{self.played}/result", _SCORE)
        coming = {"home": "Birch", "away": "Ash", "round": 2, "kickoff": "2190-08-08"}
        return (
            _ADJUSTMENT
            | _SCORE
            | {
                "season": self.id,
                "home": "Ash",
                "away": "Cedar",
                "round": 1,
                "number": 1,
                "tie_orders": [{"teams": ["Birch", "Ash"], "reason": "Play-off"}],
                "fixture": post(f"{season}/fixtures", coming)["id"],
                "team_id": post(f"{season}/teams", {"name": "Cedar"})["id"],
                "adjustment": post(f"{season}/adjustments", _ADJUSTMENT | {"points": -1})["id"],
                "secretary": post(f"{season}/secretaries", {"name": self.id})["secretaries"][0][
                    "id"
                ],
            }
        )

    def _fill_pool(self):
        settings = {"id": self.id, "season": self.id, "visibility": "public", "joker": True}
        invite = self.player.post("/pools", settings)["invite"]
        predictor = self.player.post(f"{self.pool}/predictors", {"name": "Sam", "kind": "user"})
        late = _SCORE | {"predictor": "Sam", "late": True}
        self.player.put(f"{self.pool}/picks/{self.played}", late)
        pick = _SCORE | {"fixture": self.values["fixture"]}
        self.player.put(f"{self.pool}/picks", {"picks": [pick]})
        question = self.player.post(f"{self.pool}/questions", _QUESTION)["id"]
        self.player.put(f"{self.pool}/questions/{question}/answer", {"answer": "Ash"})
        return {
            "pool": self.id,
            "invite": invite,
            "predictor": "Sam",
            "predictor_id": predictor["id"],
            "picks": [pick],
            "question": question,
            "answer": "Birch",
        }

    def for_operation(self, name):
        """The values that this operation must be sent, whether or not they are required."""
        return getattr(self, name, dict)()

    def forget_pool_alias(self):
        sheet, options = b"match,Sam\nBirches v Ash,1-0\n", {"alias": "Birches=Birch"}
        self.player.post(f"{self.pool}/imports", data=sheet, params=options)
        return {"name": "Birches", "of": "team"}

    def import_fixtures(self):
        return {"upload": b"home,away,home_score,away_score\nAsh,Cedar,1,1\nAsh,Birch,0,0\n"}

    def read_league(self):
        self.operator.patch(self.season, {"league": self.id, "edition": "2026", "tier": 1})
        return {"league": self.id}

    list_league_secretaries = dismiss_league_secretary = add_division = read_league

    def appoint_league_secretary(self):
        return self.read_league() | {"name": self.id}

    def import_divisions(self):
        return self.read_league() | self.import_fixtures()

    def roll_league_over(self):
        return self.read_league() | {"edition": "2027", "checked": True}

    def import_picks(self):
        return {"upload": b"predictor,home,away,home_score,away_score\nKim,Birch,Ash,1,0\n"}

    def set_feed(self):
        feed = {"url": broken_feed(), "every_seconds": 86400}
        self.operator.put(f"{self.season}/feed", feed)
        return feed

    read_feed = refresh_feed = remove_feed = list_feeds = set_feed

    def make_key(self):
        return {"pool": self.id}

    def delete_key(self):
        return {"key": self.player.post("/keys", {"name": "Bot", "pool": self.id})["id"]}

    def report_score(self):
        """Birch's captain, on a match that has kicked off."""
        link = self.operator.post(f"{self.season}/teams/2/captain-link?replace=true")
        self.captain = link["token"]
        begun = {"home": "Ash", "away": "Birch", "kickoff": "2020-09-01T15:00:00Z"}
        return {"fixture": self.operator.post(f"{self.season}/fixtures", begun)["id"]}

    withdraw_report = list_captains_matches = report_score

    def read_lock_calendar(self):
        return {"calendar": PurePosixPath(self.player.post("/me/calendar")["path"]).stem}

    def add_question(self):
        return _QUESTION

    def create_fixture(self):
        return {"home": "Ash", "away": "Cedar"}

    def set_result(self):
        return _SCORE

    def show_what_if(self):
        return {"results": [_SCORE | {"fixture": self.played}]}

    def read_tally(self):
        return {"fixture": self.played}

    admit_pick = read_tally

    def generate_fixtures(self):
        empty = self.values["id"]
        self.operator.post("/seasons", {"id": empty, "teams": ["Ash", "Birch"]})
        self.operator.post(f"/seasons/{empty}/secretaries", {"name": self.id})
        return {"season": empty}

    make_tournament = undo_round_robin = generate_fixtures

    def remove_alias(self):
        self.operator.post(f"{self.season}/teams/{self.values['team_id']}/aliases", {"name": "C"})
        return {"name": "C"}

    def sign_up(self):
        return {"invite": self.values["invite"]}

    def sign_in(self):
        return {"name": self.id}

    issue_reset = appoint_secretary = sign_in

    def reset_password(self):
        return {"reset": self.operator.post("/password-resets", {"name": self.id})["reset"]}

    check_reset = reset_password

    def set_my_email(self):
        return {"email": new_address()}

    send_test_mail = request_reset = set_my_email

    def confirm_email(self):
        pending = self.player.put("/me/email", self.set_my_email())["pending"]
        return {"code": self.mailbox.wait_for(pending).code}

    def set_my_subscription(self):
        self.mailbox.confirm(self.player)
        return {"subscribed": False}

    def unsubscribe(self):
        self.mailbox.confirm(self.player)
        account = AccountKeys(self.token.partition(".")[0]).account
        return {"code": self._redis.client.hget(account, "unsubscribe")}

    def subscribe_to_push(self):
        return new_device().subscribe(self.player).subscription

    def send_test_push(self):
        self.subscribe_to_push()
        return {}

    def join_pool(self):
        self.token = self._new_account(self.values["name"])
        return {}

    delete_account = join_pool

    def roll_pool_over(self):
        self.operator.post("/seasons", {"id": self.values["id"], "teams": ["Ash", "Birch"]})
        return {"season": self.values["id"]}

    def release_claim(self):
        row = f"{self.pool}/predictors/{self.values['predictor_id']}"
        self.player.post(f"{self.pool}/members", self.player.post(f"{row}/invite"))
        return {}

    def let_member_back(self):
        return {"account": self.values["secretary"]}

    def set_starting_points(self):
        return {"starting_points": 5}

    def read_rebuild(self):
        return {"id": self.operator.post("/admin/rebuild", {"season": self.id})["id"]}

    def start_rebuild(self):
        return {"season": self.id}

    check_drift = start_rebuild
