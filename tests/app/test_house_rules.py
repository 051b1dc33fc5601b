"""An island's rules, from choosing them to the sheet and the table."""

from dataclasses import replace

import pytest

from core.match.events import Bonus, Count, Pass, Start
from core.match.record import Seating
from core.match.rules import Bonuses, BonusKind, Rules
from core.match.seats import Seat, Team
from tests.support.device import scored
from tests.support.positions import deal, play

pytestmark = pytest.mark.anyio


async def test_dominican_rules_are_adjusted_named_and_scored_and_a_played_game_finds_its_bonus(phones):
    phone = await phones.phone()
    await phone.tap("Keep score", "House rules…", "Dominican…")
    await phone.tap("Adjust these rules", "Opening pass: more")
    await phone.type("A name for these rules", "Tuesday")
    await phone.tap("Save these rules")
    await phone.until(lambda: phone.count("Tuesday…"))
    await phone.tap("Back")
    await phone.until(lambda: phone.count("House rules: Tuesday"))

    await phone.tap("Start", "Bonus", "Opening pass +30", "Them", "Blocked", "Us 1", "10", "10", "4", "6")
    await phone.tap("Say who started", "Us", "Save: 30 to 30")
    await phone.sees("Opening pass: Them +30")
    await phone.sees("Us 1 starts")
    (record,) = await phone.records()
    level = Count((10, 10, 4, 6), blocker=Seat.SOUTH)
    assert record.events == (Bonus(Team.B, BonusKind.OPENING_PASS), Start(Team.A), level)

    await phone.go("/rules")
    await phone.sees("Opening pass +30")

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
    await phone.put(played)
    await phone.go("/table/here")
    await phone.tap("9-1")
    await phone.sees("Opening pass: Ana & Cruz +25")
