"""Installing, reopening with no network, the loading screen, and updates."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.player import put_in_storage
from tests.browser.static_host import StaticHost, python
from tests.browser.support import (
    LOAD_TIMEOUT_MS,
    wait_until_bytecode_kept,
    wait_until_ready,
    wait_until_saved_offline,
)


@pytest.fixture
def host(tmp_path):
    running = StaticHost(tmp_path)
    running.publish()
    yield running
    running.stop()


@pytest.fixture
def device(new_device):
    return new_device(installed=False)


def install(device, host):
    page = device.open(host.url)
    wait_until_saved_offline(page)
    wait_until_bytecode_kept(page)
    return page


def test_a_static_site_reopens_offline_from_bytecode_which_is_dropped_if_damaged(device, host):
    install(device, host)
    assert all(path.startswith("/club/bones/") for path in host.requests)
    assert not any(path.endswith("canvaskit/canvaskit.wasm") for path in host.requests)
    host.stop()
    device.restart(offline=True)
    page = device.open(host.url + "index.html?from=shortcut")
    expect(page.get_by_role("button", name="Tap")).to_be_visible()
    assert python(page, "list(sys.modules['bones_boot'].compiled)") == []
    wait_until_bytecode_kept(page)
    assert python(page, "sys.modules['gc'].isenabled()")
    kept_methods = "any('-methods/' in name for name in sys.modules['bones_boot'].members('/lib/app.zip'))"
    assert python(page, kept_methods)

    python(page, "db_commit({}, {'match': 'safe'})")
    page.evaluate("""() => new Promise((done) => {
        indexedDB.open("bones-bytecode").onsuccess = ({ target: { result: db } }) => {
            const zips = db.transaction("zips", "readwrite").objectStore("zips");
            zips.getAllKeys().onsuccess = ({ target }) =>
                target.result.forEach((key) => zips.put(new ArrayBuffer(1), key));
            zips.transaction.oncomplete = () => done();
        };
    })""")
    page.reload()
    with page.expect_navigation():
        page.get_by_role("button", name="Try again").click()
    device.errors.clear()
    wait_until_ready(page)
    assert python(page, "db_get('match')") == "safe"


def test_the_loading_screen_shows_the_last_score_and_recovers_from_a_failure(device, host, bytecode):
    bytecode.put_on(host.site, app=False)
    page = device.open(host.hall_url)
    python(page, "set_look('es', False)")
    teams = [{"name": "<i>Ana</i>", "players": ["", ""]}, {"name": "", "players": ["", ""]}]
    put_in_storage(page, {"summary/open/m": json.dumps({"id": "m", "teams": teams, "totals": [112, 67]})})
    expect(page.locator("html")).to_have_attribute("lang", "es")
    (wasm,) = host.site.glob("static/*/pyodide/*.wasm")
    hidden = wasm.rename(wasm.with_suffix(".hidden"))
    device.context.new_cdp_session(page).send("Network.clearBrowserCache")
    page.reload()
    expect(page.locator("#glance")).to_have_text("<i>Ana</i>112Ellos67")
    expect(page.locator("html")).to_have_class("light")
    retry = page.get_by_role("button", name="Reintentar")
    expect(retry).to_be_visible()
    device.errors.clear()

    hidden.rename(wasm)
    with page.expect_navigation():
        retry.click()
    wait_until_ready(page)
    expect(page.locator("#loading")).to_have_count(0)


def test_a_version_that_crashes_says_so_and_is_replaced_by_the_next(device, host, bytecode):
    host.publish("broken")
    bytecode.put_on(host.site, app=False)
    page = device.context.new_page()
    page.goto(host.url)
    wait_until_saved_offline(page)
    expect(page.get_by_role("button", name="Try again")).to_be_visible(timeout=LOAD_TIMEOUT_MS)
    assert any("RuntimeError: broken" in error for error in device.errors)

    host.publish("second")
    with page.expect_navigation():
        page.get_by_role("button", name="Try again").click()
    wait_until_ready(page)
    expect(page.get_by_text("Version second")).to_be_visible()
    device.errors.clear()


def test_an_update_is_offered_and_reloads_only_the_tab_that_takes_it(device, host, bytecode):
    bytecode.put_on(host.site, app=False)
    playing = install(device, host)
    host.publish("second")
    host.requests.clear()
    other = device.open(host.url)
    for page in (playing, other):
        page.bring_to_front()
        expect(page.get_by_text("Update ready")).to_be_visible()
        expect(page.get_by_text("Version first")).to_be_visible()
    assert not any("/runtime-" in path for path in host.requests)

    host.stop()
    python(playing, "heard.append('same worker')")
    with other.expect_navigation():
        python(other, "[asyncio.get_event_loop().call_later(0.2, apply_update)]")
    wait_until_ready(other)
    expect(other.get_by_text("Version second")).to_be_visible()
    expect(other.get_by_text("Update ready")).to_have_count(0)
    assert "same worker" in python(playing, "heard")

    device.restart(offline=True)
    page = device.open(host.url)
    expect(page.get_by_text("Version second")).to_be_visible()
