"""A `bones` whose allowances all but never refill, so that a test of a rate doesn't race the clock."""

from tests.server.process import after

_START = """
import time, types
from server.api import limits
limits.time = types.SimpleNamespace(monotonic=lambda: time.monotonic() / 1e6)
"""
NO_REFILL = after(_START)
