"""What the site, the downloads and the APK carry. tests/browser/test_bundle.py builds a real download."""

import io
import json
import locale
import os
import re
import shutil
import zipfile
from importlib import metadata
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import Mock, call

import pytest
from babel.numbers import get_decimal_symbol

from app.device import native, region
from scripts.bundling import contents, frozen, notices
from server.errors import SetupError
from server.site.archives import make_zip
from server.site.build import build_site
from server.site.notices import NOTICES, site_notices

# Each file of the site but the zips of Python, with words from the notice that it needs.
NEEDS = {
    r"(index\.html|sw\.js|manifest\.json|felt\.png|NOTICES\.txt|.*LICENSE\.txt)": [],
    r"(icons|sounds|static/loader-\w+)/.*": [],
    r".*/pyodide/.*": ["Mozilla Public License Version 2.0", "PSF LICENSE AGREEMENT", "Emscripten authors"],
    r".*/(flutter\.js|main\.dart\.js|canvaskit/.*|shaders/.*|\w+Manifest\..*|NOTICES)": ["/assets/NOTICES"],
    r".*/MaterialIcons-.*": ["Material Icons, copyright Google"],
    r".*/Roboto-.*": ["Roboto, copyright"],
    r".*/(Noto\w+-Regular\.woff2|fallback/noto.*)": ["SIL Open Font License", "Noto Color Emoji"],
}


@pytest.fixture(scope="module")
def site():
    return build_site()


def headings(text):
    return {heading.lower() for heading in re.findall(r"(?m)^== (\S+)", text)}


def test_each_part_of_the_site_has_its_notice_and_no_visit_downloads_them(site):
    text = site[NOTICES].decode()
    for name, data in site.items():
        needs = [words for pattern, words in NEEDS.items() if re.fullmatch(pattern, name)]
        if needs:
            assert [words for words in needs[0] if words not in text] == [], name
        else:
            assert name.endswith(".zip"), f"{name} has no notice"
            code = [path for path in zipfile.ZipFile(io.BytesIO(data)).namelist() if path.endswith(".py")]
            libraries = {re.split(r"[/.]", path)[0] for path in code}
            assert libraries - headings(text) <= {"app", "assets", "bones_boot", "core", "main"}
    assert "Copyright © 2019, [Encode OSS Ltd]" in text
    build = json.loads(re.match(r"const BUILD = (.*?);\n", site["sw.js"].decode(), re.DOTALL)[1])
    assert [name for name in build["files"] if re.search("NOTICES|LICENSE", name)] == []


def test_the_notices_follow_what_a_zip_holds():
    def holding(name):
        return headings(site_notices({"more.zip": make_zip({name: b""}, deflate=False)}))

    assert holding("jinja2/utils.py") - holding("core/own.py") == {"jinja2"}
    with pytest.raises(SetupError, match="holds stranger, whose licence"):
        holding("stranger.py")


@pytest.mark.slow
def test_a_download_has_a_notice_for_each_library_or_is_not_built():
    wheel = [file.as_posix() for file in metadata.files("psycopg-binary") if re.search(r"libs/", str(file))]
    others = ["python311.dll", "VCRUNTIME140.dll", "Python.framework/Versions/3.11/Python", "_ssl.pyd"]
    found = headings(notices.download_notices(["babel.core"], wheel + others, contents.dependencies()))
    assert {"cpython", "openssl", "libpq", "microsoft", "babel", "fastapi", "pyodide"} <= found
    for parts in notices.NATIVE_PARTS.values():
        assert all(notices.kept(parts, Path(notices.__file__).with_name("licences")).values())
    with pytest.raises(SetupError, match=r"libreadline\.so\.8 has no notice"):
        notices.download_notices([], ["libreadline.so.8"], set())


def test_an_apk_has_a_notice_for_each_package_in_it(tmp_path):
    with pytest.raises(SetupError, match="no Python packages"):
        notices.apk_notices(tmp_path)
    on_a_phone = contents.dependencies(platform_system="Android")
    for name in on_a_phone:
        (file,) = (file for file in metadata.files(name) if file.match("*.dist-info/METADATA"))
        shutil.copytree(file.locate().parent, tmp_path / "arm64-v8a" / file.parent)
    found = {name.replace("_", "-") for name in headings(notices.apk_notices(tmp_path))}
    assert (on_a_phone | {"cpython", "openssl"} <= found, "fastapi" in found) == (True, False)


@pytest.mark.parametrize("language", ["es-ES", "es-MX", "es-PR", "es-VE", "es-DO", "en-US", "de-DE", "de-CH"])
def test_a_native_build_parts_columns_as_its_country_does(monkeypatch, language):
    monkeypatch.setattr(locale, "setlocale", lambda *_: "C.UTF-8")
    monkeypatch.setattr(native, "languages", lambda: (language,))
    assert region.csv_separator() == {",": ";", ".": ","}[get_decimal_symbol(language.replace("-", "_"))]


@pytest.mark.parametrize(
    ("own", "used"), [("", "https://club.test/"), ("https://a.test/", "https://a.test/")]
)
def test_a_download_has_the_address_that_it_was_published_with(tmp_path, monkeypatch, own, used):
    (tmp_path / "app-url.txt").write_text("https://club.test/")
    monkeypatch.setenv("BONES_APP_URL", own)
    frozen.use_published_address(tmp_path)
    assert os.environ["BONES_APP_URL"] == used


def test_unpacked_files_never_grow_old(tmp_path, monkeypatch):
    file = tmp_path / "templates" / "board.html"
    file.parent.mkdir()
    file.touch()
    os.utime(file, (0, 0))
    monkeypatch.setattr(frozen, "time", SimpleNamespace(sleep=Mock(side_effect=[None, SystemExit])))
    with pytest.raises(SystemExit):
        frozen.keep_fresh(tmp_path)
    assert min(file.stat().st_mtime, file.stat().st_atime) > 0


def test_on_windows_the_bundle_keeps_its_dlls_from_its_children(tmp_path, monkeypatch):
    windows = Mock(platform="win32")
    for module in ("sys", "os", "ctypes"):
        monkeypatch.setattr(frozen, module, windows)
    frozen.restore_library_path(tmp_path)
    assert windows.mock_calls == [
        call.add_dll_directory(str(tmp_path)),
        call.windll.kernel32.SetDllDirectoryW(None),
    ]
