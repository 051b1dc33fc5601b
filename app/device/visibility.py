"""Whether the app has stayed in view. A device sleeps only while it isn't."""

import math
import time

_hidden_until = -math.inf


def note(*, visible: bool) -> None:
    global _hidden_until  # noqa: PLW0603
    _hidden_until = min(_hidden_until, time.monotonic()) if visible else math.inf


def was_hidden_since(monotonic: float) -> bool:
    return _hidden_until >= monotonic
