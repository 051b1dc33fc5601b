"""The ladder of one phone, with no club."""

import pytest

from tests.support.club_phones import three_nights

pytestmark = pytest.mark.anyio


async def test_a_merge_a_new_season_and_a_namesake(phones):
    phone = await phones.phone()
    await phone.put(*three_nights())
    await phone.reload()
    await phone.tap("Ladder")
    await phone.until(lambda: phone.count("Ramón: won 2, lost 0…"))
    await phone.tap(
        "Tito: won 0, lost 1…", "Rename or merge", "Merge with another player", "Alberto", "Merge them"
    )
    await phone.sees("Current streak: 2 losses")
    await phone.sees("Against Ana: won 0, lost 1")

    await phone.go("/ladder")

    await phone.tap("Season 1", "Start a new season", "Yes, do it")
    await phone.sees("Finish a match with names")
    await phone.tap("Season 2", "All seasons", "Pairs", "Ben & Dee: won 1, lost 1…")
    await phone.sees("Shutouts given: 1")

    await phone.go("/new")
    await phone.type("Our player", "tit")
    await phone.tap("Alberto")
    await phone.type("Our partner", "alberto")
    await phone.tap("Another Alberto", "Start")
    await phone.sees("Alberto & Alberto (2)")
