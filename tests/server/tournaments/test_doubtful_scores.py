"""A card's report of a score on which no match could end."""

import pytest

from tests.server.desk_client import Holder
from tests.server.table_client import ok, refusal

W1 = {"match": "W1", "teams": ["t1", "t4"], "winner": "t1"}
HELD, ACCEPTED = {"status": "held", "reason": "score"}, {"status": "accepted"}


def evening(api, **settings):
    """W1 is called again under these settings."""
    desk = Holder.drawn(api)
    ok(desk.change("configure", changes=settings))
    ok(desk.change("hold", match="W1"))
    ok(desk.change("release", match="W1", restart=True))
    return desk


@pytest.mark.sqlite
@pytest.mark.parametrize(
    ("settings", "held", "accepted"),
    [
        (
            {},
            [[1520, 88], [150, 150], [0, 0], [149, 20], [420, 0], [171, 152]],
            [[150, 149], [163, 88], [419, 0], None],
        ),
        ({"time_cap": 30}, [[420, 0], [60, 60], [16, 9], [151, 150]], [[150, 0], [419, 0]]),
        ({"rules": {"target": 100, "capicua": True}}, [[99, 0], [640, 0], [120, 100]], [[639, 0]]),
        ({"rules": {"set": "double_six", "counted_pips": "every_hand"}}, [[318, 0]], [[317, 0]]),
        ({"rules": {"bonuses": {"capicua": 25, "first_games": [100, 75]}}}, [[545, 0]], [[544, 160]]),
    ],
)
def test_the_rules_in_force_say_which_scores_are_held(api, settings, held, accepted):
    desk = evening(api, **settings)
    card = desk.card(1)
    for score in held:
        assert ok(card.post("/reports", **W1, score=score)) == HELD, score
        assert (desk.match("W1")["winner"], desk.match("W1")["reported"]) == (None, True)
    for score in accepted:
        assert ok(card.post("/reports", **W1, score=score)) == ACCEPTED, score
        assert desk.match("W1")["score"] == score
        ok(desk.change("clear_result", match="W1"))
        assert not desk.match("W1")["reported"]


def test_the_desk_has_the_last_word_on_a_score(api):
    desk = Holder.drawn(api)
    card, typo = desk.card(1), {**W1, "score": [1520, 88]}
    assert ok(card.post("/reports", id="typo", **typo)) == HELD
    assert refusal(card.post("/reports", **W1, score=[20, 152])) == (422, "winner_behind")
    assert ok(card.get("/card"))["match"]["reported"]
    stored = ok(desk.get("/file"))["events"][-1]
    assert (stored["questioned"], stored["table"]) == (True, 1)
    ok(desk.change("approve", report=stored["id"]))
    assert desk.match("W1")["score"] == [1520, 88]
    assert ok(card.post("/reports", id="typo", **typo)) == HELD
    assert ok(card.post("/reports", **typo)) == ACCEPTED
    assert ok(desk.result("W2", "t2", score=[0, 0]))["matches"][1]["score"] == [0, 0]


def test_a_forfeit_can_come_at_any_score(api):
    desk = Holder.drawn(api)
    assert ok(desk.card(1).post("/reports", **W1, score=[0, 0], forfeit=True)) == ACCEPTED
    assert (desk.match("W1")["winner"], desk.match("W1")["forfeit"]) == ("t1", True)
    card, late = desk.card(2), {"match": "W2", "teams": ["t2", "t3"], "winner": "t2", "score": [40, 12]}
    ok(desk.result("W2", "t2", forfeit=True))
    assert ok(card.post("/reports", **late)) == ACCEPTED
