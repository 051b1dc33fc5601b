"""Building the app's files, writing them out, and the cache of their compressed forms."""

import gzip
import io
import json
import re
import zipfile

import pytest
from typer.testing import CliRunner

from server.cli import cli
from server.errors import SetupError
from server.site import compression
from server.site.archives import HERE, ROOT, app_files, library_files, unzip
from server.site.build import build_site, write_site
from server.site.runtime import UNUSED_STDLIB, web_dir


def make_app(root, text):
    for name in (
        "main.py",
        "core/data.json",
        "assets/locales/es/bones.mo",
        "assets/locales/es/bones.po",
        "assets/sounds/click.mp3",
        "app/__pycache__/old.pyc",
        "app/.env",
        "server/cli/__init__.py",
    ):
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text if name == "main.py" else "")
    return root


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return build_site(make_app(tmp_path_factory.mktemp("app"), "one"))


@pytest.fixture(scope="module")
def next_site(tmp_path_factory):
    return build_site(make_app(tmp_path_factory.mktemp("app"), "two"))


def test_the_same_source_gives_the_same_site(site, tmp_path):
    assert build_site(make_app(tmp_path, "one")) == site


def test_a_change_to_the_app_leaves_the_runtime_alone(site, next_site):
    changed = {name.rpartition("/")[2] for name in next_site if next_site[name] != site.get(name)}
    assert changed == {"app.zip", "index.html", "sw.js"}


def test_the_app_zip_holds_only_what_the_app_reads(site):
    (data,) = (data for name, data in site.items() if name.endswith("/app.zip"))
    assert zipfile.ZipFile(io.BytesIO(data)).namelist() == [
        "assets/locales/es/bones.mo",
        "core/data.json",
        "main.py",
    ]


def test_nothing_that_is_sent_imports_a_module_that_is_left_out():
    stdlib = unzip(web_dir() / "pyodide" / "python_stdlib.zip")
    left_out = {name for name in stdlib if name.startswith(UNUSED_STDLIB)}
    modules = {name.removesuffix(".py").removesuffix("/__init__").replace("/", ".") for name in left_out}
    others = {name: data for name, data in stdlib.items() if name not in left_out} | library_files()
    # The libraries' imports inside functions are mostly for command lines, so only ours are held to this.
    for files, indent in ((others, ""), (app_files(ROOT), " *")):
        pattern = re.compile(rf"^{indent}(?:from|import) ([\w.]+)", re.MULTILINE)
        for name in (name for name in files if name.endswith(".py")):
            assert not modules.intersection(pattern.findall(files[name].decode(errors="replace"))), name


def test_sounds_are_served_and_precached(site):
    assert "sounds/click.mp3" in site
    assert b'"sounds/click.mp3"' in site["sw.js"]


def test_the_large_fonts_are_served_and_not_precached(site):
    large = [name for name in site if name.startswith("static/fonts-")]
    assert [site[name][:4] for name in large] == [b"wOF2", b"wOF2"]
    assert b"static/fonts-" not in site["sw.js"]


def test_the_photo_counter_is_a_download_of_its_own(site):
    (name,) = (name for name in site if name.endswith("/counter.zip"))
    inside = set(zipfile.ZipFile(io.BytesIO(site[name])).namelist())
    assert {"numpy/__init__.py", "core/photo/counter.py", "pip_counter.npz"} <= inside
    assert inside.isdisjoint(app_files(ROOT))
    build = json.loads(site["sw.js"].decode().partition("=")[2].partition(";")[0])
    assert (build["counter"], name in build["files"]) == (name, False)
    assert len(gzip.compress(site[name], 1)) < 10_000_000


@pytest.mark.parametrize("library", ["msgpack", "numpy"])
def test_each_wheel_fits_this_pyodide(library):
    pyodide = json.loads((web_dir() / "pyodide" / "pyodide-lock.json").read_bytes())["info"]
    (wheel,) = HERE.glob(f"wheels/{library}-*.whl")
    assert wheel.name.endswith(
        f"cp{''.join(pyodide['python'].split('.')[:2])}-pyemscripten_{pyodide['abi_version']}_wasm32.whl"
    )


def test_writing_again_replaces_only_the_earlier_site(site, next_site, tmp_path):
    write_site(site, tmp_path)
    for own in ("CNAME", "static/app-notes.txt"):
        (tmp_path / own).write_text("the club's")
    write_site(next_site, tmp_path)
    written = {path.relative_to(tmp_path).as_posix() for path in tmp_path.rglob("*") if path.is_file()}
    assert written == {*next_site, "CNAME", "static/app-notes.txt"}


def test_another_site_is_not_overwritten(site, tmp_path):
    (tmp_path / "index.html").write_text("the club's")
    with pytest.raises(SetupError, match="not part of a Bones site"):
        write_site(site, tmp_path)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["the club's"]


FILES = {"a.js": b"tile " * 1000}


def test_a_file_is_compressed_only_once(tmp_path, monkeypatch):
    first = compression.compress_site(FILES, tmp_path)
    monkeypatch.setattr(compression, "ENCODERS", dict.fromkeys(compression.ENCODERS))
    assert compression.compress_site(FILES, tmp_path) == first


def test_a_damaged_cache_is_not_served(tmp_path):
    first = compression.compress_site(FILES, tmp_path)
    for path in tmp_path.iterdir():
        path.write_bytes(path.read_bytes()[:-3])
    assert compression.compress_site(FILES, tmp_path) == first


def test_a_cache_that_cannot_be_written_is_done_without(tmp_path):
    (tmp_path / "file").touch()
    packed = compression.compress_site(FILES, tmp_path / "file")
    assert gzip.decompress(packed["a.js"].bodies["gzip"]) == FILES["a.js"]


def test_a_site_names_its_server_as_text_and_is_then_a_new_version(site, tmp_path):
    named = build_site(make_app(tmp_path, "one"), server='https://club.example/"$a/')
    assert b'data-server="https://club.example/&quot;$a/"' in named["index.html"]
    assert b'data-server=""' in site["index.html"]
    assert named["sw.js"] != site["sw.js"]


@pytest.mark.parametrize("server", ["", "club.example", "ftp://club.example", "https://club.example/#/c/A"])
def test_a_server_that_is_no_address_is_refused_before_anything_is_written(server, tmp_path):
    done = CliRunner().invoke(cli, ["site", str(tmp_path / "site"), "--server", server])
    assert (done.exit_code != 0, "--server must look like" in done.output) == (True, True)
    assert not (tmp_path / "site").exists()
