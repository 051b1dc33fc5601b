"""What the server and its commands print when things go wrong."""

import logging
import re
import signal
import sys

import pytest
from typer.testing import CliRunner

from server.cli import cli
from server.process.logs import PlainFormatter
from server.store.engine import open_engine
from tests.server.process import free_port
from tests.server.table_client import api_of, four_people, hold_request, in_play, new_id, play_until, refusal
from tests.support.cases import SAMPLES

PASSWORD = "hush-hush"
TIME = r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ"


def line_for(message, fault=None):
    return PlainFormatter().format(logging.LogRecord("any", logging.ERROR, "", 0, message, (), fault))


def test_a_fault_is_logged_by_place_and_kind_without_its_text():
    token, hand = new_id(), "9-9 " * 2
    try:
        try:
            {}[token]
        except KeyError:
            int(hand)
    except ValueError:
        text = line_for("A request failed", sys.exc_info())
    assert re.match(rf"{TIME} ERROR A request failed\nTraceback", text)
    assert re.findall(r"^\w+Error$", text, re.MULTILINE) == ["KeyError", "ValueError"]
    assert "int(hand)" in text
    assert token not in text
    assert "9-9" not in text


def test_a_message_is_one_plain_line():
    assert re.fullmatch(
        rf"{TIME} ERROR No \[2Jgood", line_for("No \x1b[2Jgood\nDETAIL: Failing row contains 9-9")
    )


@pytest.mark.postgresql
def test_a_failing_database_is_logged_with_no_password_token_id_or_hand(start_bones, postgres):
    url = postgres.new_database().replace("bones@", f"bones:{PASSWORD}@")
    bones, request_id = start_bones(BONES_DATABASE=url), new_id()
    with api_of(bones) as api:
        guests = four_people(api)
        guest = guests[play_until(guests, in_play)["awaited"][0]]
        view = guest.view()
        # Like PostgreSQL's own errors, this one quotes the row in its later lines.
        bones.sql(
            "CREATE FUNCTION fail() RETURNS trigger LANGUAGE plpgsql AS "
            "$$ BEGIN RAISE 'out of order' USING DETAIL = NEW; END $$"
        )
        bones.sql("CREATE TRIGGER fail BEFORE INSERT ON table_changes FOR EACH ROW EXECUTE FUNCTION fail()")
        assert refusal(guest.send(view["legal"][0], view["version"], request_id))[0] == 503
        with hold_request(bones, "GET", f"/tables/ {guest.token}", guest.headers) as garbled:
            assert garbled.recv(100).startswith(b"HTTP/1.1 400")
        postgres.stop()
        try:
            assert api.get(f"{bones.url}healthz").status_code == 503
            assert bones.ask_to_stop() == 0
        finally:
            postgres.start()
    _, log = bones.output.split("Press Ctrl+C to stop.\n")
    assert "ERROR The database failed: out of order\n" in log
    assert all(re.match(rf"{TIME} (INFO|WARNING|ERROR) [A-Z]", line) for line in log.splitlines()), log
    words = re.sub(TIME, "", bones.output)
    secrets = [PASSWORD, request_id, guest.code, *view["hand"], *(each.token for each in guests)]
    assert [secret for secret in secrets if secret in words] == []


@pytest.fixture
def own_logging_and_signals(monkeypatch):
    """A server that starts in this process changes both."""
    monkeypatch.setattr(logging.root, "handlers", [])
    handlers = {each: signal.getsignal(each) for each in (signal.SIGINT, signal.SIGTERM)}
    yield
    for each, handler in handlers.items():
        signal.signal(each, handler)


@pytest.mark.usefixtures("own_logging_and_signals")
@pytest.mark.parametrize("command", ["serve", "backup", "restore", "key"])
@pytest.mark.parametrize(
    ("url", "words"),
    [
        ("postgresql://bones:{password}@127.0.0.1:{closed}/bones", "Connection refused"),
        ("postgresql://127.0.0.1:{closed}/bones?password={password}", "Connection refused"),
        ("postgresql://bones:{password}@127.0.0.1:{open}/missing", "does not exist"),
        ("postgresql://bones:{password}@127.0.0.1:{open}/postgres?colour=red", "colour"),
        ("postgresql://bones:{password}@127.0.0.1:port/bones", "takes a URL"),
        ("postgresql://bones:{password}/bones", "takes a URL"),
        ("host=127.0.0.1 password={password}", "takes a URL"),
        ("mysql://bones:{password}@127.0.0.1:{closed}/bones", "isn't supported"),
    ],
)
def test_a_wrong_database_is_one_line_without_the_password(postgres, tmp_path, command, url, words):
    open_engine(None, tmp_path).dispose()
    arguments = {
        "serve": ["--no-browser", "--port", str(free_port())],
        "backup": ["backup", str(tmp_path / "new")],
        "restore": ["restore", str(SAMPLES / "backup-v4.sqlite3")],
        "key": ["key"],
    }[command]
    url = url.format(password=PASSWORD, closed=free_port(), open=postgres.port)
    env = {"BONES_DATABASE": url, "BONES_DATA": str(tmp_path)}
    result = CliRunner().invoke(cli, arguments, env=env, catch_exceptions=False)
    assert (result.exit_code, result.stderr.count("\n")) == (1, 1)
    assert words in result.stderr
    assert "hush" not in result.output
