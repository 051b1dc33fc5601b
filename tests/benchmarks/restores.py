"""A server's memory after 12 restores, beside its memory before them. Needs Linux. See docs/benchmarks.md.

Run with `python -m tests.benchmarks.restores`. Exits 1 if the target is missed.
"""

import re
import sys
import tempfile
from pathlib import Path

from tests.benchmarks.harness import print_header, print_row
from tests.server.desk_client import Holder
from tests.server.host_client import host_of
from tests.server.process import Bones
from tests.server.table_client import api_of, ok

RESTORES = 12


def megabytes(bones: Bones) -> float:
    return int(re.search(r"VmRSS:\s+(\d+)", Path(f"/proc/{bones.pid}/status").read_text())[1]) / 1000


def measure(folder: Path) -> bool:
    with Bones(folder) as bones, api_of(bones) as api, host_of(bones) as host:
        desk = Holder.drawn(api, 32)
        backup, before = host.post("/backup").raise_for_status().content, megabytes(bones)
        for _restore in range(RESTORES):
            ok(host.post("/restore", content=backup))
            assert desk.state()["matches"]
        after = megabytes(bones)
    print_header("Measure", f"After {RESTORES} restores", "Before", "Ratio", "Target")
    row = ("Resident memory", f"{after:.0f} MB", f"{before:.0f} MB", f"{after / before:.2f}", "1.5")
    return print_row(*row, met=after < 1.5 * before)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        sys.exit(0 if measure(Path(temporary)) else 1)
