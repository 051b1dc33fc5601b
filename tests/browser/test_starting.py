"""Starting in browsers that differ from desktop Chromium, and what is said when a start fails."""

import re
import subprocess
from pathlib import Path

import playwright as playwright_package
import pytest
from playwright.sync_api import expect
from selenium.webdriver.support.wait import WebDriverWait

from server.site.archives import LOADER
from tests.browser import engines
from tests.browser.static_host import StaticHost
from tests.browser.support import LOAD_TIMEOUT_MS

# An iPad's worker, which counts the WebAssembly that Pyodide compiles only where it finds no iOS.
AS_ON_AN_IPAD = """
Object.defineProperty(navigator, "platform", { value: "MacIntel" });
globalThis.unsafeOnIos = 0;
WebAssembly.compile = new Proxy(WebAssembly.compile, {
  apply: (...call) => (unsafeOnIos++, Reflect.apply(...call)),
});
"""
TOP_OF_SEMANTICS_AFTER_A_TALL_BLOCK = """(host) => {
  host.before(Object.assign(document.createElement("div"), { style: "height: 2000px" }));
  return host.getBoundingClientRect().top;
}"""
KEPT_ZIPS = """
indexedDB.open("bones-bytecode").onsuccess = ({ target: { result: db } }) => {
  db.transaction("zips").objectStore("zips").getAllKeys().onsuccess = ({ target }) =>
    arguments[0](target.result);
};
"""


@pytest.fixture
def host(tmp_path):
    running = StaticHost(tmp_path)
    running.publish()
    yield running
    running.stop()


@pytest.mark.slow
def test_the_loading_screen_is_written_in_es5():
    """By the parser inside the Node that Playwright brings."""
    node = next(Path(playwright_package.__file__).with_name("driver").glob("node*"))
    parse = "require('internal/deps/acorn/acorn/dist/acorn').parse(fs.readFileSync(0), {ecmaVersion: 5})"

    def parses(name):
        source = (LOADER / name).read_bytes()
        return (
            subprocess.run([node, "--expose-internals", "-e", parse], input=source, check=False).returncode
            == 0
        )

    assert (parses("screen.js"), parses("sw.js")) == (True, False)


@pytest.mark.parametrize(
    ("locale", "too_old", "lost", "failed"),
    [
        ("en-US", "too old", "connection was lost", "could not start"),
        ("es-DO", "demasiado antiguo", "Se perdió la conexión", "no pudo abrirse"),
    ],
)
def test_each_failure_has_its_own_message(new_device, host, locale, too_old, lost, failed):
    device = new_device(installed=False, locale=locale)
    for lack in ("delete globalThis.WebAssembly", "WebAssembly.validate = () => false", "Worker = class {}"):
        page = device.context.new_page()
        page.add_init_script(lack)
        page.goto(host.hall_url)
        expect(page.get_by_role("status")).to_contain_text(too_old)
        expect(page.locator("#retry")).to_be_hidden()
    assert not any("worker.js" in path for path in host.requests)

    page = device.context.new_page()
    for unreachable in (r"page\.js|manifest", r"main\.dart|\.wasm|\.zip|manifest"):
        page.route(re.compile(unreachable), lambda route: route.abort())
        page.goto(host.hall_url)
        expect(page.get_by_role("status")).to_contain_text(lost)
        page.unroute_all()

    for large in (*host.site.glob("static/*/main.dart.js"), *host.site.glob("static/*/pyodide/*.wasm")):
        large.unlink()
    page.locator("#retry").click()
    expect(page.get_by_role("status")).to_contain_text(failed)
    device.close()  # The page and its worker each fail, in either order.
    device.errors.clear()


def test_an_ipad_gets_pyodides_guard_and_semantics_stay_on_screen(new_device, host, bytecode):
    bytecode.put_on(host.site, app=False)
    (worker,) = host.site.glob("static/*/worker.js")
    worker.write_text(AS_ON_AN_IPAD + worker.read_text(encoding="utf-8"), encoding="utf-8")
    device = new_device(installed=False)
    device.context.add_init_script("Object.defineProperty(navigator, 'maxTouchPoints', { value: 5 })")
    page = device.open(host.hall_url)
    assert page.workers[-1].evaluate("unsafeOnIos") == 0
    assert page.locator("flt-semantics-host").evaluate(TOP_OF_SEMANTICS_AFTER_A_TALL_BLOCK) == 0


@pytest.mark.slow
def test_webkit_starts_under_the_c_locale_and_keeps_its_bytecode(host, bytecode):
    bytecode.put_on(host.site, app=False)
    with engines.webkit(c_locale=True) as driver:
        driver.get(host.url)
        WebDriverWait(driver, LOAD_TIMEOUT_MS / 1000).until(
            lambda _: driver.find_elements("css selector", "[data-bytecode=kept], #retry:not([hidden])")
        )
        assert not driver.find_elements("id", "retry")
        assert driver.execute_async_script(KEPT_ZIPS)[0].endswith("/app.zip")
