"""Fixtures that drive the offline app in Chromium. Without Chromium they fail; they never skip."""

import shutil
from collections.abc import Callable, Iterator

import pytest
from playwright.sync_api import Page, Playwright, expect, sync_playwright

from tests.browser.support import Device, wait_until_saved_offline
from tests.server.process import Bones

expect.set_options(timeout=20_000)


# Playwright keeps an event loop running, which would get in the way of other tests' `asyncio.run`.
@pytest.fixture(scope="module")
def playwright() -> Iterator[Playwright]:
    with sync_playwright() as running:
        yield running


@pytest.fixture
def new_device(
    playwright: Playwright, tmp_path_factory: pytest.TempPathFactory
) -> Iterator[Callable[..., Device]]:
    """Makes devices, with `Device`'s options. An exception in Python or in the page fails the test."""
    profiles = tmp_path_factory.mktemp("profiles")
    devices: list[Device] = []

    def make(**options: object) -> Device:
        devices.append(Device(playwright, profiles / str(len(devices)), **options))
        return devices[-1]

    yield make
    for device in devices:
        device.close()
    shutil.rmtree(profiles, ignore_errors=True)
    errors = [error for device in devices for error in device.errors]
    assert not errors, "The app raised:\n" + "\n".join(errors)


@pytest.fixture
def device(new_device: Callable[..., Device]) -> Device:
    """A 390×844 touch screen in English."""
    return new_device()


@pytest.fixture
def open_app(bones: Bones, device: Device) -> Callable[..., Page]:
    """Opens the app in a new tab of `device`, or of the device given as `on`."""

    def open_tab(route: str = "", *, on: Device = device, plain_http: bool = False) -> Page:
        page = on.open((bones.hall_url if plain_http else bones.url) + (f"#{route}" if route else ""))
        if not plain_http:
            wait_until_saved_offline(page)
        return page

    return open_tab
