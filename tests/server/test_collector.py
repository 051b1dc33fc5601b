"""With Python's own full collections off, old garbage must still go."""

import subprocess
import sys

from server.site.build import ROOT

PROGRAM = """
import weakref
from server.process.collector import STEPS_BETWEEN_FULL_ONES, Collector

class Cycle:
    def __init__(self):
        self.itself = self

collector, kept = Collector(), Cycle()
young, old = weakref.ref(Cycle()), weakref.ref(kept)
collector.step()
assert young() is None
del kept
for _step in range(STEPS_BETWEEN_FULL_ONES):
    collector.step()
assert old() is None
"""


def test_young_cycles_go_at_once_and_old_ones_in_time():
    assert subprocess.call([sys.executable, "-c", PROGRAM], cwd=ROOT) == 0
