"""How often `bones count` is right, by source: `python -m tests.benchmarks.photos FOLDER`.

The folder has photos, and an expected.json like the one in tests/cases/photos.
"""

import json
import subprocess
import sys
from collections import Counter, defaultdict
from pathlib import Path


def main(folder):
    expected = json.loads((folder / "expected.json").read_text("utf-8"))
    command = [sys.executable, "-m", "server", "count", "--json", *(str(folder / name) for name in expected)]
    lines = subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()
    sources = defaultdict(Counter)
    for case, found in zip(expected.values(), map(json.loads, lines), strict=True):
        right = found["total"] == case["total"]
        sources[case["source"]].update(
            photos=1,
            right_total=int(right),
            right_tiles=int(sorted(found["tiles"]) == sorted(case["tiles"])),
            sure=int(found["sure"]),
            wrongly_sure=int(found["sure"] and not right),
        )
    for source, figures in sources.items():
        print(source, dict(figures))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
