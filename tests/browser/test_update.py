"""The last release, as people have it installed, meets this one. It is taken from the git history."""

import io
import shutil
import subprocess
import zipfile

import pytest
from playwright.sync_api import expect

from server.site.build import ROOT
from tests.browser.player import key_in, sees, stored, tap
from tests.browser.support import wait_until_bytecode_kept, wait_until_ready, wait_until_saved_offline
from tests.server.process import Bones

RELEASE = "263b35d"
WHEELS = "server/site/wheels"


@pytest.fixture
def released(tmp_path):
    """A server runs the code of the folder that it starts in."""
    if subprocess.call(["git", "cat-file", "-e", RELEASE], cwd=ROOT):
        pytest.skip(f"This clone's history doesn't reach {RELEASE}")
    files = subprocess.check_output(["git", "archive", "--format=zip", "-0", RELEASE], cwd=ROOT)
    folder = tmp_path / "released"
    zipfile.ZipFile(io.BytesIO(files)).extractall(folder)
    shutil.copytree(ROOT / WHEELS, folder / WHEELS)
    return Bones(folder, fresh=True)


def test_an_installed_app_takes_the_update_and_carries_its_match_on(released, new_device, tmp_path):
    with released:
        page = new_device(installed=False).open(released.url)
        wait_until_saved_offline(page)
        wait_until_bytecode_kept(page)
    old_version = page.locator("html").get_attribute("data-version")
    tap(page, "Keep score", "Start", "We won")
    key_in(page, "41")
    tap(page, "Save: 41 to 0")
    sees(page, "Us 41, 109 to go")
    address, matches = page.url, stored(page, "match/")
    tap(page, "Back")

    shutil.move(released.data_dir, tmp_path)
    with Bones(tmp_path, port=released.port):
        page.evaluate("dispatchEvent(new Event('online'))")
        sees(page, "A new version of Bones is ready")
    with page.expect_navigation():
        tap(page, "Update now")
    wait_until_ready(page)
    expect(page.locator("html")).not_to_have_attribute("data-version", old_version)
    assert stored(page, "match/") == matches

    page.goto(address)
    tap(page, "They won", "8", "Save: 41 to 8")
    sees(page, "Them 8, 142 to go")
