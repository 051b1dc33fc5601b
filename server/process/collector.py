"""Collects garbage in small steps.

Python collects once enough more objects are made than freed. A busy server frees as many as it makes, so the
young ones pile up, and at 1,000 tables looking through them stopped every move for 0.2 s.
"""

import gc

# Ten minutes. A full collection takes half a second at 1,000 tables.
STEPS_BETWEEN_FULL_ONES = 2000
_NEVER = 2**30


class Collector:
    def __init__(self) -> None:
        # What start-up made stays for good, and needn't be looked at again.
        gc.collect()
        gc.freeze()
        gc.set_threshold(50_000, _NEVER, _NEVER)
        self._steps = 0

    def step(self) -> None:
        self._steps += 1
        gc.collect(1 if self._steps % STEPS_BETWEEN_FULL_ONES else 2)
