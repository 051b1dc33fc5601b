"""A `bones` whose allowances all but never refill, so that a test of a rate doesn't race the clock."""

import sys

_START = """
import time, types
from server.api import limits
from server.cli import cli
limits.time = types.SimpleNamespace(monotonic=lambda: time.monotonic() / 1e6)
cli()
"""
NO_REFILL = (sys.executable, "-c", _START)
