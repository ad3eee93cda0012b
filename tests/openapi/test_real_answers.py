"""Schemathesis holds real answers to the document.

Each operation gets one request that must succeed, and then generated ones, both sound and unsound.
A new route is covered by itself. If its first request fails, give World the values that it needs.
For a longer search, set OPENAPI_EXAMPLES=100.
"""

import io
import os

import pytest
import requests
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

from scoreline_gateway.api.forwarding import ROUTE_LISTS
from scoreline_gateway.api.openapi import shape
from scoreline_shared.backup.file import batches, verify
from tests.harness.stack import Stack
from tests.harness.waiting import eventually
from tests.openapi.world import World

EXAMPLES = int(os.environ.get("OPENAPI_EXAMPLES", 5))
CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_headers_conformance,
    checks.response_schema_conformance,
]
LISTED = [f"{route.method} {shape(route.path)}" for rs in ROUTE_LISTS.values() for route in rs]
# These shut the stores, so they have a test of their own.
RESTORING = {"begin_restore", "load_records", "finish_restore"}
# A generated value of these fields would name nothing, so every other case gets a real one.
NAMING = {"season", "team", "home", "away", "predictor", "invite", "password", "id"}
# The server would call a generated address. Such a field gets a mock's, in every case.
CALLED = {"url", "email"}


@pytest.fixture(scope="module")
def site(tmp_path_factory, mailbox):
    """Not the shared stack, as generated requests change the whole site's settings."""
    folder = tmp_path_factory.mktemp("site")
    with Stack(folder, mailbox=mailbox, SCORELINE_TRUSTED_PROXIES="127.0.0.1") as stack:
        yield stack


@pytest.fixture(scope="module")
def described(site):
    schema = schemathesis.openapi.from_url(f"{site.gateway.url}/api/v1/openapi.json")
    operations = [result.ok() for result in schema.get_all_operations()]
    return {operation.definition.raw["operationId"]: operation for operation in operations}


@pytest.fixture(scope="module")
def unchanging_world(site):
    return World(site)


def send(case, token=None, **headers):
    if token:
        headers["Authorization"] = f"Bearer {token}"
    with requests.Session() as session:
        return case.call_and_validate(session=session, headers=headers, checks=CHECKS)


def body_schema(operation):
    content = operation.definition.raw.get("requestBody", {}).get("content", {})
    if "application/json" not in content:
        return None
    name = content["application/json"]["schema"]["$ref"].rpartition("/")[2]
    return operation.schema.raw_schema["components"]["schemas"][name]


def real_request(operation, world):
    """The arguments of a Case that gives what is required, and what the world adds."""
    own = world.for_operation(operation.definition.raw["operationId"])
    values = world.values | own
    request = {"path_parameters": {}, "query": {}}
    for parameter in operation.definition.raw["parameters"]:
        name = parameter["name"]
        if parameter["in"] == "path":  # A body names a team, where a path has its id.
            request["path_parameters"][name] = values.get(f"{name}_id", values[name])
        elif parameter["in"] == "query" and (parameter["required"] or name in own):
            request["query"][name] = values[name]
    if schema := body_schema(operation):
        assert CALLED & schema["properties"].keys() <= own.keys()
        names = {*schema.get("required", ()), *(own.keys() & schema["properties"].keys())}
        request |= {"body": {n: values[n] for n in names}, "media_type": "application/json"}
    elif "upload" in own:
        request |= {"body": own["upload"], "media_type": "application/octet-stream"}
    return request


def generated_cases(operation, path_parameters):
    """Drawn first and sent later: a write changes the world, so Hypothesis could not replay it."""
    cases = []
    raw = operation.definition.raw
    has_input = "requestBody" in raw or any(p["in"] == "query" for p in raw["parameters"])
    modes = [GenerationMode.POSITIVE] if has_input else []
    for mode in [*modes, GenerationMode.NEGATIVE] if body_schema(operation) else modes:

        @settings(max_examples=EXAMPLES, phases=[Phase.generate], suppress_health_check=HealthCheck)
        @given(operation.as_strategy(mode, path_parameters=path_parameters))
        def draw(case):
            cases.append(case)

        draw()
    return cases


def hold_to_the_document(operation, world):
    raw = operation.definition.raw
    request = real_request(operation, world)
    token = world.operator.token if raw["x-access"] == "operator" else world.token
    if raw["x-access"] == "captain":
        token = world.captain
    if {"bearer": []} in raw["security"] and {} not in raw["security"]:
        assert send(operation.Case(**request), **world.headers).status_code == 401
        caller = token
    else:
        caller = None
    answer = send(operation.Case(**request), caller, **world.headers)
    assert answer.status_code < 300, f"{operation.label}: {answer.text}"

    assert ("etag" in answer.headers) == ("304" in raw["responses"]), "declare it `conditional`"
    for etag in answer.headers.get("etag", ()):
        assert send(operation.Case(**request), caller, **{"If-None-Match": etag}).status_code == 304

    for number, case in enumerate(generated_cases(operation, request["path_parameters"])):
        for part in (case.query, case.body):
            if number % 2 and isinstance(part, dict):
                part.update({name: world.values[name] for name in NAMING & part.keys()})
        if isinstance(case.body, dict) and isinstance(real := request.get("body"), dict):
            case.body.update({name: real[name] for name in CALLED & real.keys()})
        send(case, token, **world.headers)


@pytest.mark.parametrize("route", LISTED)
def test_a_services_route(route, described, site, unchanging_world):
    [operation] = [each for each in described.values() if shape(each.label) == route]
    hold_to_the_document(operation, unchanging_world if route.startswith("GET") else World(site))


def test_the_gateways_own_routes(described, site):
    world = World(site)
    for name, operation in described.items():
        if name == "follow_live":  # Its success is a WebSocket.
            assert send(operation.Case()).status_code == 400
        elif operation.tags == ["gateway"] and name not in RESTORING:
            hold_to_the_document(operation, world)


def test_a_restore(described, site, unchanging_world):
    def step(name, **request):
        return send(described[name].Case(**request), site.token)

    file = io.BytesIO(step("download_backup").content)
    body = {"header": verify(file).model_dump(mode="json"), "replace": True}
    path = {"restore_id": step("begin_restore", body=body).json()["id"]}
    for service, entries in batches(file):
        at = path | {"service": service}
        assert step("load_records", path_parameters=at, body=entries).status_code == 204
    eventually(lambda: step("finish_restore", path_parameters=path).status_code == 200, 120)
    assert site.stranger.get(unchanging_world.pool)["id"] == unchanging_world.id


def test_a_second_status_of_success(described, site):
    world = World(site)

    def status_of(name):
        operation = described[name]
        return send(operation.Case(**real_request(operation, world)), site.token).status_code

    assert [status_of("create_adjustment") for _ in range(2)] == [201, 200]
    with site.predictions.down():
        assert status_of("set_result") == 202
