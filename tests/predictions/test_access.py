"""Every route of the API, called by every kind of caller."""

import re
from pathlib import PurePosixPath

import pytest

from scoreline_gateway.api import predictions_routes, table_routes
from tests.predictions.game import Season, from_now

# The status of those who are turned away. Anyone not named gets past the access check.
ON_PRIVATE_POOL = {
    "anyone": {},
    "account": {"stranger": 401},
    "reader": {"stranger": 401, "outsider": 404},
    "member": {"stranger": 401, "outsider": 404},
    "picker": {"stranger": 401, "outsider": 404},
    "organiser": {"stranger": 401, "outsider": 404, "member": 403},
    "operator": {"stranger": 401, "outsider": 403, "member": 403, "organiser": 403},
}
ON_PUBLIC_POOL = ON_PRIVATE_POOL | {
    "reader": {},
    "member": {"stranger": 401, "outsider": 403},
    "picker": {"stranger": 401, "outsider": 403},
    "organiser": {"stranger": 401, "outsider": 403, "member": 403},
}
# The operator has no account and no picks.
FOR_ACCOUNTS_ONLY = re.compile(r"^(GET .*pool>/picks|\w+ /me/.+|DELETE /me|.*/current|.*/members)$")

QUESTION = {
    "text": "Who scores first?",
    "kind": "custom",
    "points": 5,
    "locks_at": from_now(days=1),
}
ADMIN = [("POST", "/admin/rebuild"), ("GET", "/admin/rebuild"), ("GET", "/admin/drift")]


@pytest.mark.parametrize("direct", [False, True], ids=["gateway", "service"])
@pytest.mark.parametrize("visibility", ["private", "public"])
def test_each_pool_and_account_route_admits_only_those_it_declares(stack, visibility, direct):
    season = Season(stack.operator)
    fixture, elsewhere = season.fixture(), season.pool()
    outsider, organiser = elsewhere.sign_up(), elsewhere.sign_up()
    pool = season.pool(organiser, visibility=visibility)
    member = pool.sign_up()
    season.kick_off(fixture)
    tokens = {
        "stranger": None,
        "outsider": outsider.token,
        "member": member.token,
        "organiser": organiser.token,
        "operator": stack.token,
    }
    base = stack.direct("predictions") if direct else stack.stranger
    values = {"pool": pool.id, "season": season.id, "fixture": fixture, "number": 1}
    values |= {
        "predictor": pool.add("Pundit", "expert"),
        "secretary": "nobody",
        "calendar": PurePosixPath(pool.sign_up().post("/me/calendar")["path"]).stem,
        "account": "nobody",
        "key": "nothing",
        "question": organiser.post(f"{pool.path}/questions", QUESTION)["id"],
    }
    refused = ON_PUBLIC_POOL if visibility == "public" else ON_PRIVATE_POOL

    for route in predictions_routes.ROUTES:
        path = re.sub(r"<\w+:(\w+)>", lambda name: str(values[name[1]]), route.path)
        for caller, token in tokens.items():
            expected = refused[route.access].get(caller)
            if caller == "operator" and FOR_ACCOUNTS_ONLY.match(f"{route.method} {route.path}"):
                expected = 403
            if expected is None and route.method == "DELETE":
                continue  # What it would delete, the rest of the walk needs.
            # A body that no route takes, so that a caller who is let in changes nothing.
            body = None if route.method == "GET" else {"unknown": 1}
            response = base.using(token).request(route.method, path, json=body)
            allowed = (200,) if route.method == "GET" else (200, 422)
            if route.path == "/me/push/test":
                allowed = (409,)  # It takes no body, and nobody here has subscribed.
            assert response.status_code in ((expected,) if expected else allowed), (caller, route)


def test_no_account_that_is_not_its_secretary_can_write_to_a_season(stack):
    season = Season(stack.operator)
    season.fixture()
    organiser = season.pool().sign_up()
    member = season.pool(organiser).sign_up()
    before = stack.operator.get(f"{season.path}/table")["version"]
    routes = [(r.method, r.path) for r in table_routes.ROUTES if r.access != "anyone"]
    for_captains = {r.path for r in table_routes.ROUTES if r.access == "captain"}
    open_to_all = [r for r in table_routes.ROUTES if r.access == "anyone"]
    # A what-if stores nothing. It is a POST only because its scores would not fit in an address.
    assert {r.method for r in open_to_all if not r.path.endswith("/what-if")} == {"GET"}
    for method, rule in routes + ADMIN:
        path = re.sub(r"<\w+:\w+>", "1", rule.replace("<slug:season>", season.id))
        for client, status in [(stack.stranger, 401), (member, 403), (organiser, 403)]:
            expected = 401 if rule in for_captains else status
            assert client.request(method, path).status_code == expected, (method, rule)
    assert stack.operator.get(f"{season.path}/table")["version"] == before
