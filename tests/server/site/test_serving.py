"""What a real `bones` process answers and prints."""

import re
import socket
import ssl

import httpx
import pytest
import trustme

from server.site.archives import LOADER
from tests.server.process import Bones, after, run_bones


def get(url, **options):
    with httpx.Client(trust_env=False, verify=options.pop("verify", False), timeout=30) as client:
        return client.get(url, **options)


def refusal(*arguments):
    result = run_bones(*arguments, check=False)
    assert result.returncode == 1
    assert len(result.stderr.splitlines()) == 1
    return result.stderr


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    running = Bones(tmp_path_factory.mktemp("bones"))
    running.start()
    yield running
    running.stop()


@pytest.fixture
def script_url(server):
    return server.url + re.search(r'src="(static/[^"]+)"', get(server.url).text)[1]


def test_it_reports_its_health_and_address(server):
    assert get(server.url + "healthz").status_code == 200
    assert server.url in server.output


@pytest.mark.parametrize("path", ["", "index.html", "sw.js", "manifest.json"])
def test_files_with_fixed_names_are_checked_each_time(server, path):
    first = get(server.url + path)
    assert first.headers["Cache-Control"] == "no-cache"
    assert get(server.url + path, headers={"If-None-Match": first.headers["ETag"]}).status_code == 304


def test_files_with_hashed_names_are_immutable(script_url):
    assert "immutable" in get(script_url).headers["Cache-Control"]


@pytest.mark.parametrize(
    ("accepted", "coding"),
    [("gzip, deflate, br", "br"), ("gzip, deflate", "gzip"), ("br;q=0.0, gzip;q=0.5", "gzip"), ("", None)],
)
def test_each_client_gets_a_coding_that_it_takes(script_url, accepted, coding):
    response = get(script_url, headers={"Accept-Encoding": accepted})
    assert response.headers.get("Content-Encoding") == coding
    assert response.headers["Vary"] == "Accept-Encoding"
    assert response.content == (LOADER / script_url.rpartition("/")[2]).read_bytes()


@pytest.mark.parametrize("path", ["nothing", "static/", "static/%2e%2e/main.py", "docs"])
def test_other_paths_are_not_found(server, path):
    assert get(server.url + path).status_code == 404


def test_a_first_start_runs_no_pip_and_connects_nowhere(tmp_path, monkeypatch):
    monkeypatch.setenv("BONES_CACHE_DIR", str(tmp_path / "empty"))
    watched = """
import os, sys
def stop(event, details):
    runs_pip = event == "subprocess.Popen" and {"pip", "uv"} & {os.path.basename(word) for word in details[1]}
    connects = event in ("socket.connect", "socket.sendto") and details[1][0] != "127.0.0.1"
    if runs_pip or connects:
        print(event, details, flush=True)
        os._exit(9)
sys.addaudithook(stop)
# Compressing is most of a first start, and has tests of its own.
from server.site import compression
compression.ENCODERS.clear()
"""
    server = Bones(tmp_path, command=after(watched), fresh=True)
    server.start()
    try:
        assert get(server.url).status_code == 200
    finally:
        server.stop()


def test_a_changed_address_gets_a_warning(start_bones):
    server = start_bones("--public-url", "https://old.test")
    assert "https://old.test/" in server.output
    assert "Warning" not in server.output
    server.stop()
    server.flags = ["--public-url", "https://new.test/"]
    server.start()
    assert "Warning: last time the address was https://old.test/" in server.output


def test_it_serves_https(start_bones, tmp_path):
    authority = trustme.CA()
    certificate = authority.issue_cert("127.0.0.1")
    certificate.cert_chain_pems[0].write_to_path(tmp_path / "cert.pem")
    certificate.private_key_pem.write_to_path(tmp_path / "key.pem")
    trust = ssl.create_default_context()
    authority.configure_trust(trust)
    server = start_bones("--tls-cert", str(tmp_path / "cert.pem"), "--tls-key", str(tmp_path / "key.pem"))
    url = f"https://127.0.0.1:{server.port}/"
    assert url in server.output
    assert get(url + "healthz", verify=trust).status_code == 200


def test_a_port_in_use_is_explained(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is in use" in refusal("--port", port, "--data", tmp_path, "--no-browser")


@pytest.mark.parametrize(
    ("flags", "advice"),
    [
        (["--tls-cert", "cert.pem"], "both --tls-cert and --tls-key"),
        (["--tls-cert", __file__, "--tls-key", __file__], "PEM format"),
        (["--public-url", "bones.test"], "must look like"),
        (["--public-url", "http://bones.test:port/"], "must look like"),
        (["--data", __file__], "Choose another folder"),
    ],
)
def test_a_wrong_flag_is_explained(tmp_path, flags, advice):
    assert advice in refusal("--no-browser", "--port", Bones(tmp_path).port, "--data", tmp_path, *flags)
