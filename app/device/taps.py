"""A double tap acts once, so that its second half never hits what the first put under the finger.

In a browser `app/web/taps.js` covers that spot for a moment, and taps elsewhere work at once.
A native window doesn't say where a tap fell, so there the moment is shorter and holds for the whole screen.
"""

from __future__ import annotations

import math
import time

from app.device import web_page

NATIVE_MOMENT_SECONDS = 0.3


class DoubleTaps:
    def __init__(self) -> None:
        self._is_second = False
        self._acted_at = -math.inf

    def listen(self) -> None:
        web_page.listen("tap", lambda is_second: setattr(self, "_is_second", is_second))

    def may_act(self) -> bool:
        """Asked once for each tap on a button."""
        is_second, self._is_second = self._is_second, False
        if not web_page.IN_BROWSER:
            is_second = time.monotonic() - self._acted_at < NATIVE_MOMENT_SECONDS
        if not is_second:
            self._acted_at = time.monotonic()
            web_page.tell("coverTap")
        return not is_second


double_taps = DoubleTaps()
