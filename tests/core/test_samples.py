"""Files that the second release wrote open whole."""

import json

from core import codec
from core.club.evening.log import Log
from core.messages import tournament_file
from tests.support.cases import SAMPLES


def test_a_tournament_with_notes_and_a_held_report():
    state = tournament_file.loads((SAMPLES / "tournament-v1-notes.json").read_text("utf-8"))
    shown = json.loads((SAMPLES / "backup-v4.json").read_bytes())["tournament"]
    assert (len(state.events), state.settings.announcement) == (15, "Pizza at nine")
    assert [team.id for team in state.teams if team.paid] == ["t1", "t3"]
    assert (len(state.facts.proposals), len(state.held_reports)) == (1, 1)
    assert {m.id: m.winner for m in state.matches} == {m["id"]: m["winner"] for m in shown["matches"]}


def test_an_evening_of_rotating_partners():
    text = (SAMPLES / "evening-v1-rotate.json").read_text("utf-8")
    assert json.loads(codec.dumps(codec.loads(Log, text))) == json.loads(
        text.replace('"fixed_pairs":false,', "")
    )
