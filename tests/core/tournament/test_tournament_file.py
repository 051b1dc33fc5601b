"""The tournament file, and evenings of random changes written to it and read back."""

import json
from contextlib import suppress
from random import Random
from typing import get_args

import pytest

from core import codec
from core.errors import Refusal
from core.messages import tournament_file
from core.tournament import events as ev
from core.tournament.desk.transition import affected, apply
from tests.support.brackets import Evening, check_sound, file_json, from_file_json, public_json, random_change
from tests.support.cases import SAMPLES

SAMPLE = SAMPLES / "tournament-v1.json"


@pytest.mark.parametrize("seed", [*range(24), 99])
def test_any_change_keeps_the_bracket_sound_touches_what_it_said_and_can_be_undone(seed):
    random = Random(seed)
    evening = Evening(random.randint(2, 11), tables=2)
    for _ in range(80):
        evening.now += random.choice([10, 600])
        event, before, picture = random_change(evening, random), evening.state, evening.picture()
        with suppress(Refusal):
            evening.state = apply(before, event)
        if (after := evening.state) is before:
            continue
        check_sound(after)
        spared = {match.id for match in affected(before, event)} | {(after.log[-1].match or [None])[0]}
        for match in before.matches:
            if match.id not in spared and match.winner:
                assert (after.match(match.id).teams, after.match(match.id).winner) == (
                    match.teams,
                    match.winner,
                )
        evening.do(ev.Undo, len(before.log), force=True)
        assert evening.picture() == picture
        evening.state = after
    again = tournament_file.loads(tournament_file.dumps(evening.state))
    assert (again.events, again.facts) == (evening.state.events, evening.state.facts)


def test_the_version_1_sample_has_each_kind_of_event_and_still_reads_the_same():
    state = tournament_file.read_file(SAMPLE.read_bytes())
    assert {type(event) for event in state.events} == set(get_args(ev.Event)) - set(
        get_args(ev.Note | ev.Pairing)
    )
    assert [(team.id, team.place) for team in state.standings[:4]] == [
        ("t6", 1),
        ("t3", 2),
        ("t5", 3),
        ("t2", 4),
    ]
    assert file_json(state) == json.loads(SAMPLE.read_bytes())


@pytest.mark.parametrize(
    ("keys", "code", "index"),
    [
        ({"format": "bones-match"}, "wrong_format", None),
        ({"version": 2}, "later_version", None),
        ({"events": [{}] * 10_001}, "log_full", None),
        ({"events": [{"type": "raffle"}]}, "unknown_event", 0),
        ({"events": [{"type": "add_table", "by": "desk"}]}, "missing_field", 0),
        ({"events": [{"type": "add_table", "by": "desk", "at": float("nan")}]}, "bad_field", 0),
        (
            {"events": [{"type": "configure", "by": "", "at": 0, "changes": {"best_of": 3}}]},
            "unknown_rule",
            0,
        ),
        ({"events": [{"type": "draw", "by": "", "at": 0, "order": []}]}, "too_few_teams", 0),
    ],
)
def test_a_wrong_file_is_refused_with_its_place(keys, code, index):
    with pytest.raises(Refusal) as refused:
        from_file_json({"format": "bones-tournament", "version": 1, "id": "x", **keys})
    assert (refused.value.code, refused.value.event) == (code, index)


def test_only_the_desks_own_copy_has_the_wifi_password():
    state = Evening(4, wifi_name="Hall", wifi_password="hush-hush").state
    assert tournament_file.loads(tournament_file.dumps(state)).settings.wifi_password == "hush-hush"
    export = codec.dumps(tournament_file.TournamentFile.to_share(state))
    assert "hush" not in export + json.dumps(public_json(state, 0))
    assert tournament_file.loads(export).matches == state.matches
