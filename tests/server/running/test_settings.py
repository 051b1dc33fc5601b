"""Each setting by flag or by variable."""

import re
import socket
from pathlib import Path

import httpx
import pytest
from typer.main import get_command
from typer.testing import CliRunner

from server.cli import cli, launch
from server.process.addresses import player_urls, save_sharing
from server.process.settings import ServerSettings
from tests.server.process import COMMAND, free_port, spawn
from tests.server.table_client import eventually


@pytest.fixture
def run(monkeypatch):
    """Gives the settings that the server would start with, or else what was printed."""
    started = []
    monkeypatch.setattr(
        launch,
        "launch",
        lambda settings, open_browser: started.append(
            vars(settings) | {"browser": open_browser, "host": settings.host}
        ),
    )

    def invoke(*flags, **env):
        result = CliRunner().invoke(cli, flags, env={"COLUMNS": "200", **env})
        return started.pop() if result.exit_code == 0 else result.output

    return invoke


@pytest.mark.parametrize(
    ("name", "variable", "from_variable", "flags", "from_flags"),
    [
        ("port", "BONES_PORT=9000", 9000, "--port 9001", 9001),
        ("host", "BONES_HOST=::", "::", "--host localhost", "127.0.0.1"),
        ("host", "BONES_HOST=::1", "::1", "--lan", "0.0.0.0"),
        ("host", "BONES_LAN=on", "0.0.0.0", "--host 127.0.0.2", "127.0.0.2"),
        ("lan", "BONES_LAN=1", True, "--no-lan", False),
        ("share", "BONES_SHARE=on", True, "--no-share", False),
        ("data_dir", "BONES_DATA=a", Path("a"), "--data b", Path("b")),
        ("cache_dir", "BONES_CACHE_DIR=a", Path("a"), "--cache-dir b", Path("b")),
        ("database", "BONES_DATABASE=sqlite:///a", "sqlite:///a", "--database sqlite:///b", "sqlite:///b"),
        ("public_url", "BONES_PUBLIC_URL=http://a", "http://a", "--public-url http://b", "http://b"),
        (
            "trusted_proxies",
            "BONES_TRUSTED_PROXY=::1, 10.0.0.0/8,10.1.1.1",
            ("::1", "10.0.0.0/8", "10.1.1.1"),
            "--trusted-proxy 127.0.0.1 --trusted-proxy 127.0.0.2",
            ("127.0.0.1", "127.0.0.2"),
        ),
        ("browser", "BONES_BROWSER=off", False, "--browser", True),
        ("log_level", "BONES_LOG_LEVEL=ERROR", "error", "--log-level warning", "warning"),
        ("rate_limits", "BONES_RATE_LIMIT=off", False, "--rate-limit", True),
        ("bot_pause", "BONES_BOT_PAUSE=0", 0, "--bot-pause 1.5", 1.5),
        ("idle_seconds", "BONES_IDLE_SECONDS=60", 60, "--idle-seconds 90", 90),
    ],
)
def test_a_variable_sets_it_and_a_flag_wins(run, name, variable, from_variable, flags, from_flags):
    key, value = variable.split("=")
    assert run(**{key: value})[name] == from_variable
    assert run(*flags.split(), **{key: value})[name] == from_flags
    assert run(**{key: ""})[name] != from_variable


def test_sharing_is_as_last_time_unless_a_flag_or_a_variable_speaks_of_it(run, tmp_path):
    def sharing(*flags, **env):
        settings = run("--data", str(tmp_path), *flags, **env)
        return [name for name in ("lan", "share", "is_remembered") if settings[name]]

    assert sharing() == []
    save_sharing(ServerSettings(lan=True, data_dir=tmp_path), share=True)
    assert sharing() == sharing("--port", "9000", BONES_LAN="") == ["lan", "share", "is_remembered"]
    assert (sharing("--lan"), sharing(BONES_SHARE="on"), sharing(BONES_LAN="off")) == (["lan"], ["share"], [])
    for flags in ("--no-lan", "--no-share", "--host ::1", "--public-url http://a", "--trusted-proxy ::1"):
        assert sharing(*flags.split()) == []
    (tmp_path / "addresses.json").write_text('{"lan": "no", "share": 1}')
    assert sharing() == []


def test_each_flag_has_a_variable_and_both_are_in_the_manual():
    manual = (Path(__file__).parents[3] / "docs" / "hosts.md").read_text("utf-8")
    for option in get_command(cli).params:
        assert re.search(rf"`--(no-)?{option.opts[0][2:]}\b.*`{option.envvar}\b", manual), option.name


@pytest.mark.parametrize(
    ("env", "words"),
    [
        ({"BONES_PORT": "http"}, "BONES_PORT"),
        ({"BONES_LAN": "perhaps"}, "BONES_LAN"),
        ({"BONES_LAN": "on", "BONES_HOST": "::1"}, "not both"),
        ({"BONES_HOST": "bones.test"}, "(BONES_HOST) takes an IP address"),
        ({"BONES_TRUSTED_PROXY": "*"}, "takes an IP address or a network"),
        ({"BONES_TRUSTED_PROXY": "10.0.0.1/8"}, "takes an IP address or a network"),
        ({"BONES_BOT_PAUSE": "nan"}, "(BONES_BOT_PAUSE) must be a number of seconds"),
        ({"BONES_IDLE_SECONDS": "-1"}, "(BONES_IDLE_SECONDS) must be a number of seconds"),
        ({"BONES_TLS_CERT": "cert.pem"}, "both --tls-cert and --tls-key"),
        ({"BONES_TLS_KEY": "key.pem"}, "both --tls-cert and --tls-key"),
    ],
)
def test_a_wrong_variable_is_named(run, env, words):
    assert words in run(**env)


def test_a_database_named_before_the_command_is_not_ignored(run, tmp_path):
    assert run("--data", str(tmp_path), "key") == "Put --data after `key`, not before it.\n"
    assert f"There is no database at {tmp_path}" in run("key", BONES_DATA=str(tmp_path))


def test_listening_everywhere_guesses_no_address_for_links():
    """A container's own address is of no use to a phone."""
    assert player_urls(ServerSettings(chosen_host="0.0.0.0")) == ["http://127.0.0.1:8150/"]
    assert player_urls(ServerSettings(chosen_host="::")) == ["http://[::1]:8150/"]


@pytest.mark.systems("linux", "win32")  # macOS has no 127.0.0.2.
def test_a_server_runs_on_variables_alone(tmp_path):
    port = free_port()
    env = {
        "BONES_PORT": str(port),
        "BONES_HOST": "127.0.0.2",
        "BONES_DATA": str(tmp_path),
        "BONES_BROWSER": "off",
    }
    output = tmp_path / "output.txt"
    server = spawn(COMMAND, tmp_path, env, (output, output))
    try:
        eventually(lambda: f"http://127.0.0.2:{port}/".encode() in output.read_bytes())
        info = httpx.get(f"http://127.0.0.2:{port}/api/v1/info", trust_env=False)
        with pytest.raises(ConnectionRefusedError):
            socket.create_connection(("127.0.0.1", port))
    finally:
        server.kill()
        server.wait()
    assert info.json()["public_url"] is None
    assert "server" not in info.headers
    assert (tmp_path / "bones.sqlite3").exists()
