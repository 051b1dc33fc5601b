"""`web_page` and `indexed_db` in a real browser. A start is slow, so these tests share their tabs."""

import pytest

from tests.browser import stand_ins
from tests.browser.bytecode import Bytecode
from tests.browser.player import button, tap
from tests.browser.static_host import StaticHost, python
from tests.browser.support import THRIFTY, Device, wait_until_bytecode_kept, wait_until_ready
from tests.server.process import Bones


@pytest.fixture(scope="module")
def host(tmp_path_factory, playwright):
    running = StaticHost(tmp_path_factory.mktemp("host"))
    running.publish()
    with Bones(tmp_path_factory.mktemp("bones")) as bones:
        Bytecode(playwright, bones).put_on(running.site, app=False)
    yield running
    running.stop()


@pytest.fixture(scope="module")
def phone(playwright, tmp_path_factory):
    profile = tmp_path_factory.mktemp("profile")
    device = Device(playwright, profile, locale="es-MX", **THRIFTY)
    yield device
    device.close()
    assert device.errors == []


@pytest.fixture(scope="module")
def tab(host, phone):
    page = phone.open(host.url)
    wait_until_bytecode_kept(page)
    return page


@pytest.fixture(scope="module")
def hall_tab(host, phone):
    return phone.open(host.hall_url)


def eventually(page, expression):
    for _ in range(200):
        if value := python(page, expression):
            return value
        page.wait_for_timeout(100)
    raise AssertionError(f"{expression} never became true")


def test_facts(host, tab, hall_tab):
    assert python(tab, "vars(facts())") == {
        "url": host.url,
        "can_reopen_offline": True,
        "reloaded": False,
        "languages": ["es-MX"],
        "decimal_mark": ".",
        "twelve_hour_clock": True,
        "server": "",
        "reduced_motion": False,
        "has_mouse": False,
        "host_key": "",
        "lasting_url": "",
    }
    assert python(hall_tab, "facts().can_reopen_offline") is False


def test_msgpack_is_compiled_and_httpx_can_be_imported(tab):
    assert python(tab, "importlib.import_module('msgpack').Packer.__module__") == "msgpack._cmsgpack"
    assert (
        python(tab, "importlib.import_module('httpx').URL('http://é.test/').raw_host.decode()")
        == "xn--9ca.test"
    )


@pytest.mark.parametrize("which", ["tab", "hall_tab"])
def test_the_store_keeps_lists_and_deletes(request, which):
    page = request.getfixturevalue(which)
    assert python(page, "db_commit({'m/1': None}, {'m/1': 'ñ😀', 'm/\\uffff': '', 'm0': 'next'})") is True
    assert python(page, "db_items('m/')") == {"m/1": "ñ😀", "m/\uffff": ""}
    assert python(page, "db_commit({'m/1': 'ñ😀'}, {'m/1': None})") is True
    assert python(page, "db_get('m/1')") is None
    assert python(page, "db_keys('m')") == ["m/\uffff", "m0"]
    assert "m0" in python(page, "db_keys('')")


def test_a_stale_commit_changes_nothing(tab):
    python(tab, "db_commit({}, {'s/a': '1', 's/b': '2'})")
    assert python(tab, "db_commit({'s/a': '0', 's/b': '2'}, {'s/b': '3', 's/c': '4'})") is False
    assert python(tab, "db_items('s/')") == {"s/a": "1", "s/b": "2"}


def test_one_of_two_racing_commits_wins(tab):
    race = "await asyncio.gather(*(db_commit({'race': None}, {'race': name}) for name in 'ab'))"
    assert python(tab, race) == [True, False]


def test_a_foreign_value_reads_as_json(tab):
    tab.evaluate("""() => new Promise((done) => {
        indexedDB.open("bones").onsuccess = ({ target: { result: db } }) => {
            db.transaction("records", "readwrite").objectStore("records")
                .put({ a: 1 }, "odd").onsuccess = done;
            db.close();
        };
    })""")
    assert python(tab, "db_get('odd')") == '{"a":1}'


def test_a_closed_connection_is_reopened(tab):
    python(tab, "db_get('any')")
    tab.evaluate("new Promise((done) => { indexedDB.deleteDatabase('bones').onsuccess = () => done(); })")
    assert python(tab, "db_commit({}, {'after': 'yes'})") is True
    assert python(tab, "db_items('')") == {"after": "yes"}


def lose_the_connection(page, *, saved, times=1, meanwhile=None):
    options = {"saved": saved, "times": times, "meanwhile": meanwhile or {}}
    page.workers[-1].evaluate(stand_ins.LOSE_THE_CONNECTION, options)


@pytest.mark.parametrize(
    ("saved", "new", "other_tab", "answer", "left"),
    [
        (False, "new", None, True, "new"),
        (True, "new", None, True, "new"),
        (False, "new", "other", False, "other"),
        (True, "new", "other", True, "other"),
        (True, "new", "old", True, "old"),  # The other tab undid it, and it isn't done again.
        (False, None, None, True, None),
        (True, None, None, True, None),
        (False, None, "other", False, "other"),
    ],
)
def test_a_commit_that_loses_its_connection_counts_once(tab, saved, new, other_tab, answer, left):
    python(tab, "db_commit({}, {'lost': 'old'})")
    lose_the_connection(tab, saved=saved, meanwhile=other_tab and {"lost": other_tab})
    assert python(tab, f"db_commit({{'lost': 'old'}}, {{'lost': {new!r}}})") is answer
    assert python(tab, "db_get('lost')") == left


def test_a_connection_that_stays_lost_is_reported_and_the_next_write_works(tab):
    lose_the_connection(tab, saved=False, times=4)
    assert python(tab, "db_commit({'gone': None}, {'gone': '1'})") == {"errno": "EIO"}
    assert python(tab, "db_commit({'gone': None}, {'gone': '1'})") is True


def test_full_storage_is_reported(host, phone, tab):
    tools = phone.context.new_cdp_session(tab)
    origin = host.url.removesuffix("/club/bones/")
    tools.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 1})
    # Chromium hands out space in advance, so fill what it has already granted.
    for attempt in range(100):
        key = f"big/{attempt}"
        result = python(tab, f"db_commit({{}}, {{'{key}': __import__('os').urandom(2**21).hex()}})")
        if result is not True:
            break
        tab.wait_for_timeout(1000)
    deleted = python(tab, "db_commit({}, {'big/0': None})")
    tools.send("Storage.overrideQuotaForOrigin", {"origin": origin})
    assert deleted is True
    assert result == {"errno": "ENOSPC"}
    assert python(tab, f"db_get('{key}')") is None


def test_only_other_tabs_hear_of_a_commit(host, phone, tab):
    other = phone.open(host.url)
    python(tab, "db_commit({}, {'shared': '1'})")
    assert eventually(other, "['shared'] in heard")
    assert python(tab, "['shared'] in heard") is False
    other.close()


def set_hidden(page, hidden):
    """Headless Chromium never hides a page by itself."""
    page.evaluate(
        """(hidden) => {
            Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
            if (hidden) for (const lock of globalThis.locks ?? []) lock.release();
            document.dispatchEvent(new Event("visibilitychange"));
        }""",
        hidden,
    )


def test_the_wake_lock_comes_back_with_the_page(tab):
    tab.evaluate("""() => {
        globalThis.locks = [];
        const newLock = () => ({ release() { this.released = true; } });
        navigator.wakeLock.request = async () => locks[locks.push(newLock()) - 1];
        globalThis.held = () => locks.filter((lock) => !lock.released).length;
    }""")
    python(tab, "[heard.clear(), keep_awake(True), keep_awake(True), await ask_to_persist()]")
    assert tab.evaluate("held()") == 1
    set_hidden(tab, True)
    assert tab.evaluate("held()") == 0
    set_hidden(tab, False)
    assert eventually(tab, "heard == [False, True]")
    assert tab.evaluate("held()") == 1

    # WebKit's rules: a lock, and sound, start only just after a tap.
    set_hidden(tab, True)
    tab.evaluate("""() => {
        const { request } = navigator.wakeLock;
        addEventListener("pointerdown", () => (globalThis.tapped = true), true);
        navigator.wakeLock.request = () => (globalThis.tapped ? request() : Promise.reject());
        Object.defineProperty(navigator, "vendor", { value: "Apple Computer, Inc.", configurable: true });
        window.AudioContext = class { state = "running"; constructor() { window.soundBy = event.type; } };
    }""")
    set_hidden(tab, False)
    assert tab.evaluate("held()") == 0
    tab.touchscreen.tap(200, 700)
    assert tab.evaluate("[held(), soundBy, delete navigator.vendor]") == [1, "pointerup", True]
    python(tab, "[keep_awake(False), await ask_to_persist()]")
    assert tab.evaluate("held()") == 0


def test_plain_http_lacks_persistence_and_a_wake_lock_quietly(phone, hall_tab):
    assert python(hall_tab, "[keep_awake(True), await ask_to_persist()]") == [None, False]
    assert phone.errors == []


def test_persistence_is_the_browsers_answer(tab):
    assert python(tab, "ask_to_persist()") is tab.evaluate("navigator.storage.persisted()")
    # Headless Chromium always says no.
    tab.evaluate("() => { navigator.storage.persist = async () => true; }")
    assert python(tab, "ask_to_persist()") is True
    tab.evaluate("delete navigator.storage.persist")


def test_download(tab):
    with tab.expect_download() as started:
        assert python(tab, "save_file('match.json', 'application/json', bytes(range(256)))") == "downloaded"
    assert started.value.suggested_filename == "match.json"
    assert started.value.path().read_bytes() == bytes(range(256))


def test_pick_files_leaves_a_large_one_unread(tab):
    tab.bring_to_front()
    with tab.expect_file_chooser() as opened:
        tab.get_by_role("button", name="Tap").tap()
        python(tab, "[picking := asyncio.ensure_future(pick_files(3))]")
    contents = {"small": b"abc", "large": b"abcd", "empty": b""}
    opened.value.set_files(
        [{"name": name, "mimeType": "text/plain", "buffer": data} for name, data in contents.items()]
    )
    assert python(tab, "await picking") == [["small", "b'abc'"], ["large", None], ["empty", "b''"]]


@pytest.mark.parametrize("which", ["tab", "hall_tab"])
def test_without_a_share_sheet_text_is_copied(request, phone, tab, which):
    phone.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page = request.getfixturevalue(which)
    page.bring_to_front()
    page.evaluate("navigator.share = undefined")
    page.get_by_role("button", name="Tap").tap()
    assert python(page, f"share('From {which}')") == "copied"
    tab.bring_to_front()
    assert tab.evaluate("navigator.clipboard.readText()") == f"From {which}"


def test_without_a_share_sheet_a_picture_is_downloaded(hall_tab):
    with hall_tab.expect_download() as started:
        assert python(hall_tab, "share('Us 150', b'picture')") == "downloaded"
    assert started.value.path().read_bytes() == b"picture"


def test_a_share_sheet_gets_the_picture_and_may_be_dismissed(tab):
    tab.evaluate(
        "() => { navigator.canShare = () => true; navigator.share = async (it) => (window.sent = it); }"
    )
    assert python(tab, "share('Us 150', b'picture')") == "shared"
    assert tab.evaluate("async () => [sent.text, await sent.files[0].text()]") == ["Us 150", "picture"]
    tab.evaluate("() => { navigator.share = () => Promise.reject(new DOMException('', 'AbortError')); }")
    assert python(tab, "share('Us 150')") == "cancelled"


# Safari 26.4's rule: a chunk that comes while no read is pending waits for the next chunk.
SAFARI_STREAM = """() => {
  const realFetch = fetch;
  globalThis.fetch = async () => {
    globalThis.fetch = realFetch;
    let held = [], isReading = false, stream;
    const source = { start: (own) => (stream = own), pull: () => (isReading = true) };
    const body = new ReadableStream(source, { highWaterMark: 0 });
    globalThis.arrive = async (text) => {
      await new Promise((resolve) => setTimeout(resolve, 100));
      held.push(text);
      if (!isReading) return;
      isReading = false;
      stream.enqueue(new TextEncoder().encode(held.splice(0).join("")));
    };
    return new Response(body);
  };
}"""
READ_WHILE_BUSY = """
async def read_while_busy():
    import httpx, js
    from app.device.transport import open_transport
    async with httpx.AsyncClient(transport=open_transport()).stream("GET", "http://hall.test/") as reply:
        chunks = reply.aiter_bytes()
        first, _ = await asyncio.gather(anext(chunks), js.arrive("first"))
        await js.arrive("second")
        return [first.decode(), (await anext(chunks)).decode()]
"""


def test_a_streamed_chunk_that_comes_while_the_app_is_busy_is_not_held_back(tab):
    tab.workers[-1].evaluate(SAFARI_STREAM)
    python(tab, f"exec({READ_WHILE_BUSY!r}, globals())")
    assert python(tab, "read_while_busy()") == ["first", "second"]


def test_a_home_screen_app_on_plain_http_copies_a_file_and_shows_a_picture(host, phone):
    page = phone.open(host.hall_url)
    page.evaluate(stand_ins.ONLY_INSIDE_A_TAP)
    page.evaluate(stand_ins.HOME_SCREEN_APP)

    def after_tapping(label, call):
        python(page, f"[calling := asyncio.ensure_future({call})]")
        tap(page, label)
        return python(page, "await calling")

    save = "save_file('a.json', 'application/json', 'ñ'.encode())"
    assert after_tapping("Cerrar", save) == "cancelled"
    assert after_tapping("Copiarlo", save) == "copied"
    assert page.evaluate("copied") == "ñ"
    assert after_tapping("Cerrar", "pick_files(3)") == []
    assert python(page, "storage_risk()") == "eviction"

    python(page, "[calling := asyncio.ensure_future(share('Us 150', b'picture'))]")
    assert page.get_by_alt_text("Us 150").get_attribute("src") == "data:image/png;base64,cGljdHVyZQ=="
    tap(page, "Cerrar")
    python(page, "[calling := asyncio.ensure_future(save_file('bracket.png', 'image/png', b'picture'))]")
    assert page.get_by_alt_text("bracket.png").get_attribute("src") == "data:image/png;base64,cGljdHVyZQ=="
    assert button(page, "Cerrar").is_visible()
    page.close()


def test_a_browser_inside_another_app_is_sent_on_before_anything_is_stored(host, new_device):
    device = new_device(installed=False, user_agent="Mozilla/5.0 (Linux; Android 14; wv) Instagram 350.0")
    page = device.context.new_page()
    page.add_init_script(stand_ins.ONLY_INSIDE_A_TAP)
    page.goto(link := f"{host.hall_url}#/c/AC3K9X", wait_until="commit")
    page.get_by_text("Open in your browser.").wait_for()
    button(page, "Copy the link").tap()
    page.get_by_text("Copied.").wait_for()
    assert page.evaluate("async () => [copied, localStorage.length, await indexedDB.databases()]") == [
        link,
        0,
        [],
    ]
    assert not page.workers

    button(page, "Stay here anyway").tap()
    wait_until_ready(page)
    python(page, "[calling := asyncio.ensure_future(save_file('a.json', 'application/json', b'{}'))]")
    tap(page, "Copy it")
    assert python(page, "await calling") == "copied"
