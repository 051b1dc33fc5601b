"""An island's rules, from choosing them to the sheet and the table."""

from dataclasses import replace
from functools import partial

from playwright.sync_api import expect

from core import codec
from core.match.events import Bonus, Count, Pass, Start
from core.match.record import Record, Seating
from core.match.rules import Bonuses, BonusKind, Rules
from core.match.seats import Seat, Team
from tests.browser.player import (
    button,
    go,
    put_in_storage,
    sees,
    stored,
    tap,
    type_into,
)
from tests.support.device import scored
from tests.support.positions import deal, play


def test_dominican_rules_are_adjusted_named_and_scored_and_a_played_game_finds_its_bonus(open_app):
    page = open_app()
    tap(page, "Keep score", "House rules…", "Dominican…")
    tap(page, "Adjust these rules", "Opening pass: more")
    type_into(page, "A name for these rules", "Tuesday")
    tap(page, "Save these rules")
    expect(button(page, "Tuesday…")).to_be_attached()
    tap(page, "Back")
    expect(button(page, "House rules: Tuesday")).to_be_visible()

    tap(page, "Start", "Bonus", "Opening pass +30", "Them", "Blocked", "Us 1", "10", "10", "4", "6")
    tap(page, "Say who started", "Us", "Save: 30 to 30")
    sees(page, "Opening pass: Them +30")
    sees(page, "Us 1 starts")
    (record,) = map(partial(codec.loads, Record), stored(page, "match/").values())
    level = Count((10, 10, 4, 6), blocker=Seat.SOUTH)
    assert record.events == (Bonus(Team.B, BonusKind.OPENING_PASS), Start(Team.A), level)

    go(page, "/rules")
    sees(page, "Opening pass +30")

    opening = [
        Start(Team.A),
        deal("9-9 9-8 9-7 9-6 9-5 9-4 9-3 9-2 9-0", "", "9-1"),
        play(0, "9-9"),
        Pass(Seat.EAST),
    ]
    played = replace(
        scored("here", *opening),
        rules=Rules(bonuses=Bonuses(opening_pass=25)),
        seating=Seating(("heavy", "heavy", None, "heavy")),
    )
    put_in_storage(page, {"match/here": codec.dumps(played)})
    go(page, "/table/here")
    tap(page, "9-1")
    sees(page, "Opening pass: Ana & Cruz +25")
