"""What the first release showed of the sample tournaments that it made."""

import json

from tests.support.cases import SAMPLES

SHOWN = json.loads((SAMPLES / "evenings-v2.json").read_text("utf-8"))


def assert_as_released(name, state):
    """Keys that were added since are left out."""
    shown = SHOWN[name]
    assert state["champion"] == shown["champion"]
    for part in ("teams", "matches"):
        assert [{key: each[key] for key in shown[part][0]} for each in state[part]] == shown[part]
