"""Chromium as an Android phone or an iPhone, on which Flutter takes the paths that it takes for them.

There it builds no accessibility tree until a screen reader asks for one. So a second page, the mirror, runs
Flutter without Python, is sent all that Python sends to the first, and asks for the tree as a reader does.
"""

import json

from tests.browser.everywhere import PhonePlayer
from tests.browser.support import LOAD_TIMEOUT_MS, Device, wait_until_ready

ANDROID = {
    "userAgent": "Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like Gecko) "
    "Chrome/140.0.0.0 Mobile Safari/537.36",
    "platform": "Linux armv81",
    "vendor": "Google Inc.",
    "maxTouchPoints": 5,
}
IPHONE = {
    "userAgent": "Mozilla/5.0 (iPhone; CPU iPhone OS 18_6 like Mac OS X) AppleWebKit/605.1.15 "
    "(KHTML, like Gecko) Version/18.6 Mobile/15E148 Safari/604.1",
    "platform": "iPhone",
    "vendor": "Apple Computer, Inc.",
    "maxTouchPoints": 5,
}

_COPY_WHAT_PYTHON_SENDS = """{
  const mirror = new BroadcastChannel("mirror");
  let connect;
  Object.defineProperty(globalThis, "jsConnect", {
    set: (loaders) => (connect = loaders),
    get: () => (app, options, toFlutter) =>
      connect(app, options, (packet) => (mirror.postMessage(packet), toFlutter(packet))),
  });
}"""
_SHOW_THE_COPIES = """{
  Worker.prototype.postMessage = () => {};  // Python starts only when it is told to.
  // A tab behind another gets one frame a second.
  globalThis.requestAnimationFrame = (draw) => setTimeout(() => draw(performance.now()), 30);
  const fix = (name, value) => Object.defineProperty(globalThis, name, { get: () => value, set() {} });
  fix("jsConnect", async (app, options, toFlutter) => {
    // Python drops a sheet once the first page has closed it. Here it closes only if a frame comes first.
    const frame = () => new Promise(requestAnimationFrame);
    globalThis.shown = Promise.resolve();
    new BroadcastChannel("mirror").onmessage = ({ data }) => {
      shown = shown.then(() => void toFlutter(data)).then(frame).then(frame);
    };
  });
  fix("jsSend", async () => { document.documentElement.dataset.mirror = "listening"; });
}"""
# A screen reader presses a button in its very middle, which is how Flutter tells it from a finger.
_PRESS_AS_A_SCREEN_READER = """(button) => {
  const box = button.getBoundingClientRect();
  const middle = { clientX: box.x + box.width / 2, clientY: box.y + box.height / 2 };
  button.dispatchEvent(new MouseEvent("click", middle));
}"""


def phone_options(phone: dict) -> dict:
    return {"user_agent": phone["userAgent"], "is_mobile": True}


def open_on_phone(device: Device, phone: dict, url: str) -> PhonePlayer:
    device.context.add_init_script(
        f"for (const [name, value] of Object.entries({json.dumps(phone)}))"
        " Object.defineProperty(navigator, name, { value });"
    )
    mirror = device.context.new_page()
    mirror.add_init_script(_SHOW_THE_COPIES)
    mirror.goto(url, wait_until="commit")
    mirror.locator("html[data-mirror]").wait_for(state="attached", timeout=LOAD_TIMEOUT_MS)
    mirror.locator("flt-semantics-placeholder").evaluate(_PRESS_AS_A_SCREEN_READER)

    page = device.context.new_page()
    page.add_init_script(_COPY_WHAT_PYTHON_SENDS)
    page.goto(url, wait_until="commit")
    wait_until_ready(page)
    return PhonePlayer(page, mirror)
