"""Fixtures that drive the offline app in Chromium. Without Chromium they fail; they never skip."""

import shutil
from collections.abc import Callable, Iterator
from pathlib import Path

import pytest
from playwright.sync_api import Page, Playwright, expect, sync_playwright

from tests.browser.bytecode import Bytecode
from tests.browser.installed import Installed, claim_installed
from tests.browser.support import THRIFTY, TIMEOUT_MS, Device, wait_until_saved_offline
from tests.server.process import Bones

pytest.register_assert_rewrite("tests.browser.passes")
expect.set_options(timeout=TIMEOUT_MS)


# Playwright keeps an event loop running, which would get in the way of other tests' `asyncio.run`.
@pytest.fixture(scope="module")
def playwright() -> Iterator[Playwright]:
    with sync_playwright() as running:
        yield running


@pytest.fixture(scope="session")
def installed() -> Iterator[Installed]:
    with claim_installed() as claimed:
        yield claimed


@pytest.fixture(scope="session")
def app_port(installed: Installed) -> int:
    return installed.port


@pytest.fixture
def bones(tmp_path_factory: pytest.TempPathFactory, app_port: int) -> Iterator[Bones]:
    with Bones(tmp_path_factory.mktemp("bones"), port=app_port) as server:
        yield server


@pytest.fixture
def bytecode(playwright: Playwright, bones: Bones) -> Bytecode:
    return Bytecode(playwright, bones)


@pytest.fixture
def installed_profile(playwright: Playwright, bones: Bones, installed: Installed) -> Path:
    return installed.profile_for(playwright, bones)


@pytest.fixture
def new_device(
    request: pytest.FixtureRequest, playwright: Playwright, tmp_path_factory: pytest.TempPathFactory
) -> Iterator[Callable[..., Device]]:
    """Makes devices, with `Device`'s options. An exception in Python or in the page fails the test."""
    profiles = tmp_path_factory.mktemp("profiles")
    devices: list[Device] = []

    def make(*, installed: bool = True, **options: object) -> Device:
        if not request.node.get_closest_marker("motion"):
            options.setdefault("reduced_motion", "reduce")
        options.setdefault("paints", bool(request.node.get_closest_marker("pixels")))
        profile = profiles / str(len(devices))
        if installed:
            shutil.copytree(request.getfixturevalue("installed_profile"), profile, symlinks=True)
        devices.append(Device(playwright, profile, **THRIFTY | options))
        return devices[-1]

    yield make
    for device in devices:
        device.close()
    shutil.rmtree(profiles, ignore_errors=True)
    errors = [error for device in devices for error in device.errors]
    assert not errors, "The app raised:\n" + "\n".join(errors)


@pytest.fixture
def device(new_device: Callable[..., Device]) -> Device:
    """A 390×844 touch screen in English, which has opened the app before."""
    return new_device()


@pytest.fixture
def open_app(request: pytest.FixtureRequest, bones: Bones) -> Callable[..., Page]:
    """Opens the app in a new tab of `device`, or of the device given as `on`."""

    def open_tab(route: str = "", *, on: Device | None = None, plain_http: bool = False) -> Page:
        on = on or request.getfixturevalue("device")
        page = on.open((bones.hall_url if plain_http else bones.url) + (f"#{route}" if route else ""))
        if not plain_http:
            wait_until_saved_offline(page)
        return page

    return open_tab
