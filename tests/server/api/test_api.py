"""What all routes share: CORS, the form of a refusal, OpenAPI and the manual."""

import re
import subprocess
import sys

import pytest

import server.application  # noqa: F401 - it imports each part that defines a refusal
from core.messages.table_actions import UnknownAction
from server.api.refusals import ApiRefusal, DiskFull
from server.site.build import ROOT
from tests.server.table_client import Guest, api_of, four_people, ok, play_until, refusal

pytestmark = pytest.mark.sqlite  # Nothing here depends on the kind of database.

MANUAL = (ROOT / "docs" / "api.md").read_text("utf-8")


def test_info_gives_the_address_for_links(api, start_bones):
    info = ok(api.get("/info"))
    assert len(info.pop("id")) == 32
    assert info == {"name": "bones", "version": "0.1.0", "public_url": None, "app_url": None}
    with api_of(start_bones("--public-url", "https://bones.example/club")) as other:
        assert ok(other.get("/info"))["public_url"] == "https://bones.example/club/"


def test_any_origin_may_call_with_a_token_and_no_credentials(api):
    host = Guest.create(api)
    api.headers["Origin"] = "https://bones.example"
    asked = {"Access-Control-Request-Method": "PUT", "Access-Control-Request-Private-Network": "true"}
    preflight = api.options("/scores/AAAAAA", headers=asked)
    assert preflight.status_code == 204
    assert "Authorization" in preflight.headers["Access-Control-Allow-Headers"]
    assert "PUT" in preflight.headers["Access-Control-Allow-Methods"]
    assert preflight.headers["Access-Control-Allow-Private-Network"] == "true"
    refused = [api.get("/nowhere"), api.put("/info"), api.post("/tables", content=b" " * 9000)]
    for response in (preflight, host.get(), host.stream().response, *refused):
        assert response.headers["Access-Control-Allow-Origin"] == "*"
        assert "Access-Control-Allow-Credentials" not in response.headers
        assert response.headers["Cache-Control"] == "no-store"


@pytest.mark.parametrize("path", ["/nowhere", "/tables/", "/tables/AAAAAA/nothing", "/../v2/info"])
def test_an_unknown_route_is_refused_in_the_usual_form(api, path):
    assert refusal(api.get(path)) == (404, "unknown_route")


def test_a_wrong_method_says_which_are_right(api):
    response = api.post("/scores/AAAAAA")
    assert (refusal(response), response.headers["Allow"]) == ((405, "wrong_method"), "GET, PUT, DELETE")
    response = api.get("/tables/AAAAAA/actions")
    assert (refusal(response), response.headers["Allow"]) == ((405, "wrong_method"), "POST")


def test_openapi_and_the_manual_list_the_same_routes(api):
    paths = ok(api.get("/openapi.json"))["paths"]
    described = {(method.upper(), path.removeprefix("/api/v1")) for path in paths for method in paths[path]}
    assert ("POST", "/tables/{code}/actions") in described
    assert set(re.findall(r"^\| `([A-Z]+) (/\S+)`", MANUAL, re.MULTILINE)) == described


def test_openapi_and_the_manual_name_each_key_of_a_view(api):
    schemas = ok(api.get("/openapi.json"))["components"]["schemas"]
    view = play_until(four_people(api), lambda view: view["last"])
    assert view.keys() == schemas["PublicTable"]["properties"].keys()
    assert view["last"].keys() == schemas["LastGame"]["properties"].keys()
    assert [key for key in view if f"`{key}`" not in MANUAL] == []


def test_the_manual_lists_each_refusal_with_its_status():
    rows = re.findall(r"^\| (\d{3}) \|(.*)", MANUAL, re.MULTILINE)
    listed = {(status, code) for status, codes in rows for code in re.findall(r"`(\w+)`", codes)}
    kinds = {(str(kind.status), kind.code) for kind in (*ApiRefusal.__subclasses__(), DiskFull)}
    assert listed == kinds | {("422", UnknownAction.code)}


def test_the_manuals_bot_plays_a_match(common_bones):
    (program,) = re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL)
    command = [sys.executable, "-c", program, common_bones.url]
    output = subprocess.run(command, capture_output=True, text=True, timeout=120, check=True).stdout
    assert re.fullmatch(r"Team [01] won: \[\d+, \d+\]\n", output)


@pytest.mark.parametrize("kind", ["application/x-www-form-urlencoded", "text/plain", "application/json"])
def test_a_body_is_read_as_json_whatever_its_content_type(api, kind):
    made = api.post("/tables", content='{"name": "Ana"}', headers={"Content-Type": kind})
    assert made.status_code == 201
    repeated_key = api.post("/tables", content='{"name": "A", "name": "B"}', headers={"Content-Type": kind})
    assert refusal(repeated_key) == (422, "bad_json")
