"""Whatever a page is asked with, it answers without a fault, and HTML always has a security policy."""

import httpx
import pytest

from server.pages.routes import pages as router
from tests.support.evenings import Evening

pytestmark = pytest.mark.sqlite  # Nothing here depends on the kind of database.

ODD_PARTS = ["%00", "AAAAA%00", "%ED%A0%80", "%3Cu%3E", "9" * 5000]
ODD_HEADERS = [
    {"Host": "h" * 5000},
    {"Host": '["><u>'},
    {"Authorization": b"Bearer \xff"},
    {"Accept-Language": "es;q=nan,en;q=1e999", "Accept-Encoding": "gzip;q=;q="},
]


def test_each_page_and_each_refusal_has_a_policy(common_bones):
    evening = Evening(common_bones, ["A", "B", "C"])
    good = {"code": evening.code, "team": "t1", "nonce": "a1", "sign_up": "a1"}
    statuses = set()
    # From the routes themselves, so that no new page is missed.
    pages = [f"/t{route.path}" for route in router.routes]
    with httpx.Client(base_url=common_bones.url, trust_env=False, timeout=30) as client:
        for path in ["/", "/index.html", *pages]:
            right = path.format(**good)
            wrong = {path.format(**good | {key: odd}) for key in good for odd in ODD_PARTS}
            replies = [client.get(url) for url in (right, *wrong, f"{right}?lang=%00%ED%A0%80")]
            replies += [client.get(right, headers=headers) for headers in ODD_HEADERS]
            assert replies[0].status_code == 200
            for reply in replies:
                statuses.add(reply.status_code)
                assert reply.headers["Content-Type"].startswith("text/html"), (reply.url, reply.text)
                assert "<u>" not in reply.text
                policy = dict(
                    rule.split(maxsplit=1) for rule in reply.headers["Content-Security-Policy"].split(";")
                )
                assert policy["script-src"] in ("'self'", "'self' 'wasm-unsafe-eval'")
                assert (policy["base-uri"], "frame-ancestors" in policy) == ("'none'", True)
        # What no page answers is not HTML, and so needs no policy.
        for reply in (
            client.get("/t/x/y/<u>"),
            client.post("/"),
            client.get("/docs"),
            client.get("/api/<u>"),
        ):
            assert (reply.is_client_error, "html" in reply.headers["Content-Type"]) == (True, False)
    assert statuses == {200, 401, 404}
