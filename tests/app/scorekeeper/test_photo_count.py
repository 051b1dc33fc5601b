"""From the camera button to a saved game, on the real screens with the real counter."""

import asyncio

import pytest

from app.device import camera, taps
from app.scorekeeper.photo.shots import Shots
from core import codec
from core.match.events import Count, Score
from core.match.record import Record
from core.match.seats import Team
from core.match.tiles import Tile
from core.photo import count
from core.photo.decoding import decode
from tests.support.device import scored
from tests.support.photos import picture, saved
from tests.support.screen import Screen

pytestmark = pytest.mark.anyio
CAMERA = "Count from a photo"


@pytest.fixture
def photograph(monkeypatch):
    """Taps a button, and gives the camera one of the real photos, a file's bytes, or nothing."""
    monkeypatch.setattr(taps, "NATIVE_MOMENT_SECONDS", 0)

    async def tap_and_take(screen, button, photo):
        async def take_photo():
            return photo and decode(saved(picture(photo)) if isinstance(photo, int) else photo)

        monkeypatch.setattr(camera, "take_photo", take_photo)
        await screen.tap(button)
        await asyncio.sleep(0.03)  # Timers fire in order, and the screen's own before it counts is shorter.
        await screen.settle()

    return tap_and_take


async def opened(storage, form):
    await storage.swap("match/m", None, codec.dumps(scored("m")))
    return await Screen().start(storage, f"/match/m/{form}")


async def events(storage):
    return codec.loads(Record, await storage.get("match/m")).events


async def test_two_photos_are_corrected_and_nothing_is_scored_until_they_are_accepted(storage, photograph):
    screen = await opened(storage, "won-0")
    await photograph(screen, CAMERA, 1)
    await photograph(screen, "Add a photo", 4)
    assert any("is counted twice" in words for words in screen.words)
    await photograph(screen, "Retake", 2)
    assert "Save: 51 to 0" in screen.words
    await screen.tap("Add a tile", "5 pips", "Delete", "3 pips", "1 pip")
    await photograph(screen, "Add a photo", b"not a picture")
    await screen.tap("OK")
    assert await events(storage) == ()
    await screen.tap("Save: 55 to 0")
    assert await events(storage) == (Score(Team.A, 55),)


async def test_a_block_takes_a_photo_for_each_hand_and_keeps_them_through_a_restart(storage, photograph):
    screen = await opened(storage, "blocked")
    for photo, total in ((1, 23), (2, 28), (3, 36)):
        await photograph(screen, CAMERA, photo)
        await screen.tap(f"Count {total}")
    screen.kill()
    screen = await Screen().start(storage, "/match/m/blocked")
    await photograph(screen, CAMERA, None)
    await screen.tap("40", "Save…")
    assert await events(storage) == (Count((23, 28, 36, 40)),)


def seen(tile, *, sure=True):
    return count.SeenTile(Tile.parse(tile), sure, ((0, 0), (9, 0), (9, 9), (0, 9)), (), 1)


def test_each_doubt_stays_until_a_person_settles_it():
    shots = Shots(6, elsewhere=[Tile(2, 1)])
    tiles = (seen("6-6"), seen("5-4", sure=False), seen("9-1"), seen("2-1"))
    shots.add(count.Photo(9, 9, b"", b""), count.Count(tiles, ((5, 5),), count.Advice.CLOSER))
    unsure, foreign, repeated, missed = shots.doubtful
    assert (shots.foreign, shots.repeated, shots.advice) == ([(9, 1)], [(2, 1)], count.Advice.CLOSER)
    for mark, settle in ((unsure, shots.keep), (repeated, shots.delete)):
        shots.change(mark)
        settle()
    for mark, halves in ((foreign, (1, 6)), (missed, (3, 3))):
        shots.change(mark)
        for half in halves:
            shots.pick_half(half)
    assert (shots.tiles, shots.doubtful, shots.advice) == (((6, 6), (5, 4), (6, 1), (3, 3)), [], None)
