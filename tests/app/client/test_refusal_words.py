"""Whatever a server can refuse, the app says in Spanish."""

import ast
import importlib
import json
import pkgutil
from string import Formatter

import pytest

import core
import server
from app import texts
from app.client.errors import RefusedError
from app.client.server import Server
from core.errors import Refusal
from scripts import translations
from server.api.replies import answer_error

pytestmark = pytest.mark.anyio


def kinds_of(base):
    return [kind for child in base.__subclasses__() for kind in (child, *kinds_of(child))]


def every_refusal():
    for package in (core, server):
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            if not module.name.endswith(("__main__", "migrations.env")):
                importlib.import_module(module.name)
    never_sent = ("server.cli.", "core.photo.", "app.device.")
    return [
        kind
        for kind in kinds_of(Refusal)
        if hasattr(kind, "code") and not kind.__module__.startswith(never_sent)
    ]


def example(kind):
    """With a value of its own in each gap, whatever its constructor takes."""
    refusal = kind.__new__(kind)
    Refusal.__init__(refusal, **{gap: f"<{gap}>" for _, gap, _, _ in Formatter().parse(kind.template) if gap})
    refusal.extra, refusal.headers, refusal.affected = {}, {}, ()
    return refusal


@pytest.fixture(autouse=True)
def spanish():
    texts.use_language("es")
    yield
    texts.use_language("en")


async def test_each_refusal_that_a_server_can_send_has_its_spanish():
    kinds = every_refusal()
    assert {"must_play", "open_quote", "would_affect", "not_real_table"} <= {kind.code for kind in kinds}
    for kind in kinds:
        refusal = example(kind)
        reply = await answer_error(None, refusal)
        refused = RefusedError(reply.status_code, json.loads(reply.body))
        texts.use_language("en")
        english = refused.explain()
        texts.use_language("es")
        assert refused.explain() not in (english, str(refusal)), kind
        if kind.__module__.startswith("core.") and kind.code not in ("unknown_match", "unknown_action"):
            assert refused.explain() == texts.explain(refusal)


def test_the_words_inside_a_refusal_are_all_marked_for_translation():
    unmarked = [
        f"{path.name}: {node.args[0].value}"
        for package in ("core", "server")
        for path in (translations.ROOT / package).rglob("*.py")
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.Call)
        and getattr(node.func, "attr", "") == "refuse"
        and isinstance(node.args[0], ast.Constant)
    ]
    assert unmarked == []


async def test_a_real_reply_is_spanish_down_to_its_details(bones):
    with pytest.raises(RefusedError) as refused:
        await Server(bones.url).call("POST", "tables", {"name": "\u202e"})
    assert "un nombre de 1 a 24 caracteres" in refused.value.explain()


@pytest.mark.parametrize(
    "body",
    [
        {"error": "newer_code"},
        {"error": ["odd"]},
        {"error": "unknown_team"},
        {"error": "unknown_team", "details": "odd"},
        {"error": "bad_field", "phrases": {"expected": {"template": "a list of {0}", "values": []}}},
    ],
    ids=str,
)
def test_what_the_app_cannot_put_in_its_own_words_keeps_the_servers(body):
    assert RefusedError(422, {**body, "message": "The server's words."}).explain() == "The server's words."
