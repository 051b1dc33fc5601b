"""The stored cases and samples."""

import json
from pathlib import Path

TESTS = Path(__file__).parent.parent
SAMPLES = TESTS / "samples"


def read_cases(name):
    return [json.loads(line) for line in (TESTS / "cases" / name).read_text("utf-8").splitlines()]


def record_json(*events, **keys):
    """A valid record as a JSON value, with `keys` put over its own."""
    teams = [{"name": "Alpha", "players": ["Ana", "Cruz"]}, {"name": "Bravo", "players": ["Ben", "Dee"]}]
    return {"format": "bones-match", "version": 1, "teams": teams, "events": list(events), **keys}
