"""The Linux download's packed size, and its second start beside an installed Bones's. See docs/benchmarks.md.

Run with `python -m tests.benchmarks.bundle DIR`, after `scripts/bundle DIR`. Exits 1 if a target is missed.
"""

import argparse
import shutil
import statistics
import sys
import tempfile
import time
from pathlib import Path

import httpx

from tests.benchmarks.harness import print_header, print_row, spread
from tests.server.process import COMMAND, Bones


def ms_to_page(bones: Bones, client: httpx.Client) -> float:
    began = time.perf_counter()
    with bones:
        assert "<title>Bones" in client.get(bones.url).text
        return 1000 * (time.perf_counter() - began)


def measure(bundle: Path, scratch: Path, rounds: int) -> bool:
    megabytes = Path(shutil.make_archive(str(scratch / "packed"), "gztar", bundle)).stat().st_size / 1e6
    servers = []
    for name, command in (("bundle", [str(bundle / "bones")]), ("installed", COMMAND)):
        (scratch / name).mkdir()
        servers.append(Bones(scratch / name, ("--cache-dir", str(scratch / name / "cache")), command))
    with httpx.Client(trust_env=False) as client:
        # The two take turns, so that other work on the machine slows both alike.
        first, *later = [[ms_to_page(bones, client) for bones in servers] for _ in range(1 + rounds)]
    bundled, installed = map(list, zip(*later, strict=True))
    ratio = statistics.median(bundled) / statistics.median(installed)
    print_header("Measure", "Download", "Installed", "Ratio", "Target")
    small = print_row("Packed as .tar.gz", f"{megabytes:.1f} MB", "", "", "80 MB", met=megabytes < 80)
    print_row("First start", *(f"{ms:,.0f} ms" for ms in first), f"{first[0] / first[1]:.2f}", "")
    row = (f"A later start, {rounds} times", spread(bundled), spread(installed), f"{ratio:.2f}", "5 s")
    return print_row(*row, met=statistics.median(bundled) < 5000) and small


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", metavar="DIR", type=Path)
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary:
        sys.exit(0 if measure(options.folder.resolve(), Path(temporary), options.rounds) else 1)
