"""No request gets a 5xx: neither what Schemathesis makes of our OpenAPI document, nor awkward values."""

import json
from dataclasses import replace
from urllib.parse import quote

import pytest
import schemathesis
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.specs.openapi.checks import response_schema_conformance, status_code_conformance

from tests.server.good_calls import GOOD_CALLS
from tests.server.table_client import ok
from tests.support.mutations import AWKWARD_NUMBERS, AWKWARD_TEXTS, places, replaced, seeded

pytestmark = pytest.mark.slow
each_scene = pytest.mark.parametrize(
    ("name", "make"),
    [
        pytest.param(name, make, id=f"{name}-{number}")
        for name, makers in GOOD_CALLS.items()
        for number, make in enumerate(makers)
    ],
)
# Only PostgreSQL chokes on some of these. SQLite, which is quicker, gets all the other awkward values.
FOR_POSTGRESQL = ["a\x00b", "a\ud800", 2**31, 10**15 - 1, float("inf")]


@pytest.fixture(scope="module")
def operations(common_bones_on):
    url = f"{common_bones_on('sqlite').url}api/v1/openapi.json"
    document = schemathesis.openapi.from_url(url, config=schemathesis.Config.from_dict({}))
    found = (result.ok() for result in document.get_all_operations())
    every = {operation.definition.raw["operationId"]: operation for operation in found}
    # Schemathesis leaves out the route that its document came from.
    return every | {"describe": document["/api/v1/openapi.json"]["GET"]}


def escaped(text):
    return quote(str(text), safe="", errors="surrogatepass")


class Scene:
    """Sends variations of a good call. Once one has changed what it acts on, it starts afresh."""

    def __init__(self, api, operation, make):
        self.api, self.operation, self.make = api, operation, make
        self.good = make(api)

    def send(self, call):
        path = self.operation.path.format(**{key: escaped(value) for key, value in call.path.items()})
        query = "&".join(f"{escaped(key)}={escaped(value)}" for key, value in call.query.items())
        body = call.body if isinstance(call.body, bytes | None) else json.dumps(call.body, default=repr)
        url = path.removeprefix("/api/v1") + (query and f"?{query}")
        headers = {"Authorization": f"Bearer {call.token}"} if call.token else {}
        with self.api.stream(self.operation.method, url, content=body, headers=headers) as response:
            if response.headers.get("content-type", "").startswith("text/event-stream"):
                assert any(line.startswith("data: ") for line in response.iter_lines())
                return response.status_code
            response.read()
        assert response.status_code < 500, (url, body, response.text)
        case = self.operation.Case(path_parameters=call.path)
        if response.is_error:
            assert response.json()["error"]
        else:
            case.validate_response(response, checks=[status_code_conformance, response_schema_conformance])
        if response.is_success and self.operation.method != "get":
            self.good = self.make(self.api)
        return response.status_code


@pytest.mark.sqlite
def test_each_operation_has_a_good_call(api):
    paths = ok(api.get("/openapi.json"))["paths"]
    assert {each["operationId"] for path in paths.values() for each in path.values()} == set(GOOD_CALLS)


@pytest.mark.sqlite
@each_scene
def test_schemathesis_finds_no_server_error(api, operations, name, make):
    operation = operations[name]
    scene = Scene(api, operation, make)
    modes = list(GenerationMode) if operation.body else [GenerationMode.POSITIVE]

    # Shrinking would need a server that forgets.
    @settings(seeded(6 if operation.body else 2), phases=[Phase.generate])
    @given(st.one_of(operation.as_strategy(mode) for mode in modes), st.randoms(use_true_random=True))
    def send(case, random):
        good = scene.good
        body = getattr(case.body, "data", case.body) if operation.body else None
        # Made-up codes, ids and versions are refused at the door, so some of the real ones are kept.
        if isinstance(body, dict) and isinstance(good.body, dict) and random.random() < 0.7:
            body = body | {key: value for key, value in good.body.items() if random.random() < 0.5}
        path = good.path if random.random() < 0.9 else good.path | (case.path_parameters or {})
        scene.send(replace(good, path=path, query=case.query or {}, body=body))

    send()
    assert scene.send(make(api)) < 300


@each_scene
def test_what_a_database_cannot_hold_is_refused_or_kept_safely(api, database_kind, operations, name, make):
    scene = Scene(api, operations[name], make)
    is_postgresql = database_kind == "postgresql"
    texts, numbers = (
        [value for value in values if (value in FOR_POSTGRESQL) == is_postgresql]
        for values in (AWKWARD_TEXTS, AWKWARD_NUMBERS)
    )
    for part in ("path", "query", "body"):
        for path, old in list(places(getattr(scene.good, part))):
            odd = texts if isinstance(old, str) else numbers if type(old) is int else []
            # One that is as long as a code passes the check of its length.
            for new in [*odd, *([old[:-1] + "\x00"] if is_postgresql and isinstance(old, str) else [])]:
                if path in dict(places(good := getattr(scene.good, part))):
                    scene.send(replace(scene.good, **{part: replaced(good, path, new)}))
    assert scene.send(scene.good) < 300
