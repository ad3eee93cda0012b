import contextlib
import http.client
import json
import re
import threading
import time

import pytest
import requests

from scoreline_gateway.api.forwarding import ROUTE_LISTS, Call
from scoreline_gateway.limits import SLOW_SECONDS
from scoreline_shared.call import CLOCK_SKEW_SECONDS
from scoreline_shared.limits import MAX_JSON_BYTES, MAX_UPLOAD_BYTES

RESULT = "/seasons/s/fixtures/1/result"
SCORE = {"home_score": 2, "away_score": 1}


def connect(stack, source="127.0.0.1"):
    return contextlib.closing(
        http.client.HTTPConnection("127.0.0.1", stack.gateway.port, 30, (source, 0))
    )


def signs_in(name):
    return lambda exchange: exchange.answer({"name": name, "season_uids": ["u1"]})


def test_only_listed_headers_pass_each_way(scripted):
    scripted.predictions.scripts["/api/v1/pools"] = lambda exchange: exchange.answer(
        {}, 201, Set_Cookie="a=b", X_Internal="1", Retry_After="7"
    )
    forged = {"Scoreline-Deadline": "99999999999999", "Scoreline-Client": "1.2.3.4 proof"}
    sent = forged | {"Cookie": "other=1", "X-Odd": "1", "X-Request-ID": "trace-1"}
    response = scripted.operator.request("POST", "/pools", json={}, headers=sent)

    [received] = scripted.predictions.received
    assert not {"Cookie", "X-Odd"} & set(received.headers)
    assert received.headers["X-Request-ID"] == response.headers["X-Request-ID"] == "trace-1"
    assert received.headers["Scoreline-Client"].startswith("127.0.0.1 ")
    assert int(received.headers["Scoreline-Deadline"]) <= (time.time() + 2 * SLOW_SECONDS) * 1000
    assert (response.status_code, response.headers["Retry-After"]) == (201, "7")
    assert not {"Set-Cookie", "X-Internal"} & set(response.headers)


def test_an_upload_arrives_whole_with_its_query_and_a_later_deadline(scripted):
    sheet = bytes(range(256)) * 8192
    query = "alias=M%C3%BCnchen%3DBayern&alias=A%26B%3DC"
    scripted.operator.post(f"/seasons/s/imports?{query}", data=sheet)
    [received] = scripted.table.to("/api/v1/seasons/s/imports")
    assert (received.body, received.query) == (sheet, query)
    assert int(received.headers["Scoreline-Deadline"]) > (time.time() + SLOW_SECONDS / 2) * 1000


@pytest.mark.parametrize(
    ("path", "limit"), [("/pools", MAX_JSON_BYTES), ("/seasons/s/imports", MAX_UPLOAD_BYTES)]
)
def test_an_oversized_body_is_refused_before_it_is_sent(scripted, path, limit):
    headers = {"Authorization": f"Bearer {scripted.token}", "Content-Length": str(limit + 2)}
    with connect(scripted) as connection:
        connection.request("POST", f"/api/v1{path}", headers=headers)
        response = connection.getresponse()
        assert response.status == 413
        assert f"{limit // 2**20} MB" in json.load(response)["detail"]
    assert not scripted.table.received + scripted.predictions.received


def test_a_chunked_body_meets_the_same_limit(scripted):
    pieces = (b" " * 1024 for _ in range(1025))
    scripted.operator.post("/pools", data=pieces, status=413)
    assert not scripted.predictions.received


def test_a_client_that_sends_all_of_an_oversized_body_still_hears_the_refusal(scripted):
    scripted.operator.post("/seasons/s/imports", data=bytes(MAX_UPLOAD_BYTES + 1024), status=413)


def test_a_strangers_upload_is_refused_unread(scripted):
    with connect(scripted) as connection:
        connection.request("POST", "/api/v1/pools/p/imports", headers={"Content-Length": "9999"})
        assert connection.getresponse().status == 401


@pytest.mark.parametrize(
    "path",
    [
        "/internal/seasons",
        "/api/v1/internal/seasons",
        "/api/v1/../../internal/seasons",
        "/api/v1/seasons/%2e%2e/%2e%2e/%2e%2e/internal/seasons",
        "/api/v1/seasons/..%2f..%2f..%2finternal%2fseasons",
    ],
)
def test_internal_routes_cannot_be_reached(scripted, path):
    with connect(scripted) as connection:
        connection.request("GET", path, headers={"Authorization": f"Bearer {scripted.token}"})
        assert connection.getresponse().status == 404
    assert not scripted.table.received


@pytest.mark.parametrize("ending", ["hangs up", "is cut off by a proxy", "stays silent"])
def test_a_write_with_no_answer_is_refused_only_once_it_cannot_land(scripted, ending):
    scripted.table.scripts[f"/api/v1{RESULT}"] = {
        "hangs up": lambda exchange: exchange.hang_up(),
        "is cut off by a proxy": lambda exchange: exchange.answer(None, 502),
        "stays silent": lambda exchange: None,
    }[ending]
    scripted.operator.put(RESULT, SCORE, status=503)
    [received] = scripted.table.received
    deadline = int(received.headers["Scoreline-Deadline"]) / 1000
    assert time.time() >= deadline + CLOCK_SKEW_SECONDS - 0.01


@pytest.mark.parametrize(
    ("query", "is_dry_run"),
    [
        ("", False),
        ("dry_run=True", True),
        ("late=true&dry_run=1", True),
        ("dry_run=yes&dry_run=", True),
        ("dry_run=true&dry_run=false", False),
        ("dry_run=perhaps", False),
        ("alias=dry_run=true", False),
    ],
)
def test_a_dry_run_is_known_as_the_service_would_read_it(query, is_dry_run):
    call = Call(f"/api/v1/pools/p/imports?{query}", {}, caller=None, headers={})
    assert call.is_dry_run is is_dry_run


def test_a_read_whose_connection_breaks_is_tried_once_more(scripted):
    endings = [lambda exchange: exchange.answer({"ok": 1}), lambda exchange: exchange.hang_up()]
    scripted.table.scripts["/api/v1/seasons"] = lambda exchange: endings.pop()(exchange)
    assert scripted.stranger.get("/seasons") == {"ok": 1}


@pytest.mark.parametrize(("followed", "status"), [(200, 200), (202, 202), (503, 202)])
def test_a_result_is_200_only_once_every_pool_is_scored(scripted, followed, status):
    scripted.predictions.scripts["/internal/follow"] = lambda e: e.answer({}, followed)
    scripted.operator.put(RESULT, SCORE, status=status)
    scripted.operator.patch("/seasons/s/fixtures/1", {"round": 2}, status=200)
    follows = scripted.predictions.to("/internal/follow")
    assert [json.loads(follow.body) for follow in follows] == [{"season": "s"}] * 2


def test_the_table_service_never_sees_an_accounts_token(scripted):
    scripted.predictions.scripts["/internal/identify"] = signs_in("Ann")
    scripted.operator.using("anns-token").put(RESULT, SCORE)
    [identify] = scripted.predictions.to("/internal/identify")
    assert json.loads(identify.body) == {"token": "anns-token"}
    credentials = scripted.table.received[0].headers["Authorization"]
    assert "anns-token" not in credentials
    assert scripted.token not in credentials


def test_a_dead_token_is_401_for_a_write_and_no_obstacle_to_an_open_read(scripted):
    scripted.predictions.scripts["/internal/identify"] = lambda e: e.refuse(404, "not-found")
    caller = scripted.operator.using("dead")
    caller.put(RESULT, SCORE, status=401)
    assert not scripted.table.received
    caller.get("/seasons/s/table", status=200)


@pytest.mark.parametrize(
    ("peer", "forwarded_for", "client"),
    [
        ("127.0.0.1", "198.51.100.1", "127.0.0.1"),
        ("127.0.0.2", "198.51.100.1", "198.51.100.1"),
        ("127.0.0.2", "192.0.2.66, 198.51.100.1, 10.1.2.3", "198.51.100.1"),
        ("127.0.0.2", "nonsense", "127.0.0.2"),
    ],
)
def test_the_clients_address_comes_only_from_a_named_proxy(scripted, peer, forwarded_for, client):
    with connect(scripted, peer) as connection:
        connection.request("POST", "/api/v1/tokens", "{}", {"X-Forwarded-For": forwarded_for})
        connection.getresponse().read()
    assert scripted.predictions.received[0].headers["Scoreline-Client"].split()[0] == client


@pytest.fixture
def streamed(scripted):
    """A service, and a path that the gateway streams from it."""
    name, route = next((n, r) for n, routes in ROUTE_LISTS.items() for r in routes if r.streamed)
    return getattr(scripted, name), re.sub(r"<[^>]+>", "1", route.path)


def test_a_streamed_answer_is_passed_on_as_it_comes(scripted, streamed):
    service, path = streamed
    first_has_arrived = threading.Event()

    def export(exchange):
        exchange.begin(Transfer_Encoding="chunked")
        exchange.chunk(b"first")
        exchange.chunk(b"second" if first_has_arrived.wait(10) else b"held back")
        exchange.chunk(b"")

    service.scripts[f"/api/v1{path}"] = export
    with scripted.operator.request("GET", path, stream=True) as response:
        pieces = response.iter_content(None)
        assert next(pieces) == b"first"
        first_has_arrived.set()
        assert b"".join(pieces) == b"second"


def test_a_stream_that_breaks_off_does_not_look_whole(scripted, streamed):
    service, path = streamed

    def export(exchange):
        exchange.begin(Transfer_Encoding="chunked")
        exchange.chunk(b"first")
        exchange.hang_up()

    service.scripts[f"/api/v1{path}"] = export
    with pytest.raises(requests.exceptions.ChunkedEncodingError):
        scripted.operator.request("GET", path)
