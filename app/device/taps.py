"""A double tap acts once, so that its second half never hits what the first put under the finger.

In a browser `app/web/taps.js` numbers each run of quick taps on one spot, and one tap of a run may act.
A native window doesn't say where a tap fell, so there a run is a moment anywhere on the screen.
"""

from __future__ import annotations

import math
import time

from app.device import web_page

NATIVE_MOMENT_SECONDS = 0.3


class DoubleTaps:
    def __init__(self) -> None:
        self._acted_in: int | None = None
        self._acted_at = -math.inf

    def may_act(self, run: int | None) -> bool:
        """`run` is the click's data. A key's or a screen reader's click has none."""
        if web_page.IN_BROWSER:
            is_repeat = run is not None and run == self._acted_in
        else:
            is_repeat = time.monotonic() - self._acted_at < NATIVE_MOMENT_SECONDS
        if not is_repeat:
            self._acted_in, self._acted_at = run, time.monotonic()
            web_page.tell("coverTap")
        return not is_repeat


double_taps = DoubleTaps()
