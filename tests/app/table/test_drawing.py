"""What Flutter is sent for a tapped tile, and in what order."""

import pytest

from tests.benchmarks.long_line import long_line

pytestmark = pytest.mark.anyio


async def test_the_tile_goes_first_and_alone_and_the_seats_and_the_hand_follow(phones):
    record, tile = long_line()
    screen = await phones.phone()
    await screen.put(record)
    await screen.go("/table/long")
    await screen.until(lambda: screen.count(tile))
    assert {"Open end: 0", "5-5, doesn’t fit", "Ben, bot, 2 tiles"} <= set(screen.words)

    screen.messages.clear()
    await screen.tap(tile)
    screen.kill()

    first, *later = screen.messages
    assert first.count(b"Canvas") == 1
    assert b"Ana played 5-0. Ben is playing." in first
    assert b"Canvas" not in b"".join(later)
    for words in ("Open end: 5", "5-5", "Ben, bot, 2 tiles, to play"):
        assert words.encode() not in first
        assert words in screen.words
    assert tile not in screen.words
