"""The first lesson."""

import asyncio
import re
from dataclasses import replace

import pytest

from app.learn import table as lesson
from app.learn.script import LEARNER, STEPS
from app.learn.table import LessonProgress, LessonTable
from app.state.collection import Collection
from core.match.events import Pass, Play
from core.match.scoring import Ending
from core.match.seats import Seat
from core.match.tiles import Tile

pytestmark = pytest.mark.anyio


@pytest.fixture
def progress(storage):
    return Collection(storage, LessonProgress)


def results():
    tables = [LessonTable(None, done) for done, step in enumerate(STEPS) if step.does is None]
    return [(table.guidance, table.unseen_result.outcome) for table in tables]


def test_it_goes_out_and_then_wins_a_block_with_the_higher_sum():
    out, block = results()[0][1], results()[-1][1]
    assert (out.ending, out.deciders, out.points) == (Ending.OUT, (LEARNER,), 38)
    assert (block.ending, block.deciders, block.pips) == (Ending.BLOCKED, (Seat.NORTH,), (69, 51, 39, 49))


def test_each_sentence_is_true_of_the_table():
    for sentence, outcome in results():
        assert set(map(int, re.findall(r"\d+", sentence))) <= {*outcome.pips, 150}
    for done, step in enumerate(STEPS):
        if isinstance(step.does, Play) and step.does.seat is LEARNER:
            fitting = {action.tile for action in LessonTable(None, done).view.actions}
            named = str(step.does.tile) in step.says or "8 pips and 5" in step.says
            assert named or fitting == {step.does.tile}


async def test_it_can_be_left_at_each_step_and_stores_only_its_place(progress, storage, monkeypatch):
    monkeypatch.setattr(lesson, "PAUSE_SECONDS", 0)
    monkeypatch.setattr(lesson, "READING_PAUSE_SECONDS", 0)
    for done, step in enumerate(STEPS):
        if step.does is not None and getattr(step.does, "seat", None) is not LEARNER:
            continue
        table = LessonTable(progress, (await progress.get(lesson.NAME) or LessonProgress()).steps)
        running = asyncio.create_task(table.run())
        async with asyncio.timeout(20):
            while await progress.get(lesson.NAME) != LessonProgress(done):  # noqa: ASYNC110
                await asyncio.sleep(0.001)
            assert table.guidance == step.says
            await table.act(step.does) if step.does else table.dismiss()
            while (await progress.get(lesson.NAME)).steps == done:  # noqa: ASYNC110
                await asyncio.sleep(0.001)
        running.cancel()
        await asyncio.wait([running])
    assert table.is_finished
    assert await storage.keys("") == ["lesson/first"]


async def test_another_tile_that_fits_is_not_played_and_the_lesson_says_which(progress):
    done = next(at for at, step in enumerate(STEPS) if getattr(step.does, "tile", None) == Tile(5, 5))
    table = LessonTable(progress, done)
    await table.act(replace(STEPS[done].does, tile=Tile(5, 1)))
    assert Tile(5, 1) in table.view.known.hand
    assert table.guidance == "That fits too, but this time play the 5-5."


async def test_its_screens_lead_from_home_to_a_match_against_the_easiest_bot(phones, monkeypatch):
    monkeypatch.setattr(lesson, "PAUSE_SECONDS", 0)
    monkeypatch.setattr(lesson, "READING_PAUSE_SECONDS", 0)
    phone = await phones.phone()
    await phone.tap("Learn")
    for step in STEPS:
        if step.does is None or getattr(step.does, "seat", None) is LEARNER:
            await phone.sees(step.says)
            name = (
                "Next" if step.does is None else "Pass" if isinstance(step.does, Pass) else "Play this hand"
            )
            await phone.tap(str(step.does.tile) if isinstance(step.does, Play) else name)
    await phone.sees("You know how to play")
    assert await phone.records() == []
    await phone.tap("Play a match")
    await phone.sees("Player 1’s hand")
    (record,) = await phone.records()
    assert record.seating.bots == (None, "random", "random", "random")
