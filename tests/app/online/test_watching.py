"""Watching from a second phone."""

import pytest

pytestmark = pytest.mark.anyio


@pytest.fixture
async def two_phones(bones, phones):
    phones.served_by(bones.url)
    return await phones.phone("one"), await phones.phone("other")


async def test_a_spectator_sees_no_hand_until_the_seat_moves_there(two_phones):
    old, new = two_phones
    await old.go("/online")
    await old.type("Your name", "Ana")
    await old.tap("Make a table", "Fill the empty seats with bots", "Begin")
    held, code = await old.until(lambda: old.hand), old.route.rpartition("/")[2]

    await new.go(f"/c/{code}/watch")
    await new.sees("Ana, 10 tiles, to play")
    await old.tap("More", "React", "Well played!")
    await new.sees("Ana: Well played!")
    assert (len(held), new.hand) == (10, [])

    (seat,) = await old.stored("seat/")
    await new.open_link(f"/c/{code}/seat/{seat['token']}")
    await old.sees("You no longer have a seat here")
    assert await new.until(lambda: new.hand) == held
    assert new.route == f"/c/{code}"


async def test_a_live_score_comes_through_an_outage_and_can_be_stopped(bones, two_phones):
    keeper, watcher = two_phones
    await keeper.tap("Keep score", "Start", "More", "Share the live score")
    await keeper.sees("Anyone with this code")
    await keeper.tap("OK")
    (share,) = await keeper.stored("live/")
    await watcher.go(f"/c/{share['code']}")
    await watcher.sees("Live")

    bones.stop()
    await keeper.tap("We won", *"41", "Save: 41 to 0")
    await keeper.sees("Us 41, 109 to go")
    await watcher.sees("Reconnecting")
    bones.start()
    await watcher.sees("Us 41, 109 to go")
    assert not watcher.count("Game 1…")

    await keeper.tap("More", "Share the live score", "Stop sharing")
    await watcher.sees("No longer shared")
