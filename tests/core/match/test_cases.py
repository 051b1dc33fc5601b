"""Matches that an independent referee produced."""

import pytest

from core import codec
from core.errors import Refusal
from core.match.record import Record
from tests.support.cases import read_cases


@pytest.mark.parametrize("case", read_cases("matches.jsonl"))
def test_a_refereed_match_gives_its_result(case):
    match, expect = codec.read(Record, case["record"]).match, case["expect"]
    outcomes = [finished.outcome for finished in match.finished]
    assert (list(match.totals), match.winner) == (expect["totals"], expect["winner"])
    assert [(o.ending, o.team, o.points, o.pips and list(o.pips)) for o in outcomes] == [
        (game["ending"], game["team"], game["points"], game["pips"]) for game in expect["games"]
    ]


@pytest.mark.parametrize("case", read_cases("illegal.jsonl"), ids=lambda case: case["why"])
def test_an_illegal_record_is_refused_at_its_event(case):
    with pytest.raises(Refusal) as caught:
        codec.read(Record, case["record"])
    assert caught.value.event == case["event"]
