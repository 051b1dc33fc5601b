"""Years of a club player's matches, as the app stores them."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from pathlib import Path
from random import Random

from app.device.file_storage import FileStorage
from app.state.matches import MatchStore
from core.match.record import Pair, Record, Seating
from tests.support.matches import as_count, as_score, random_match

OLDEST_PLAYER = "Zacarías"
"""Plays only in the oldest match, which marks the end of History."""
_FIRST_NAMES = ["Ana", "Ben", "Cruz", "Dee", "Eva", "Félix", "Gema", "Hugo", "Inés", "Juan", "Lía", "Mario"]
_MEMBERS = [f"{name} {initial}." for name in _FIRST_NAMES for initial in "AGMPR"]
_COURSES = 40


def club_records(count: int) -> list[Record]:
    """Two in three were scored at a real table, and one in twenty was left unfinished."""
    random, records = Random(1), []
    played = [random_match(seed) for seed in range(min(count, _COURSES))]
    for index in range(count):
        record = random.choice(played)
        if index % 3 == 2:
            record = replace(record, seating=Seating((None, "club", "club", "club")))
        else:
            outcomes = [finished.outcome for finished in record.match.finished]
            entries = [as_score(each) if each.ending == "out" else as_count(each) for each in outcomes]
            record = replace(record, events=tuple(entries))
        if index % 20 == 19:
            record = replace(record, events=record.events[: len(record.events) // 2])
        one, two, three, four = random.sample(_MEMBERS, 4)
        started = datetime(2021, 1, 1, 20, tzinfo=UTC) + timedelta(hours=22 * index)
        teams = (Pair((one if index else OLDEST_PLAYER, two)), Pair((three, four)))
        records.append(
            replace(record, id=random.randbytes(12).hex(), teams=teams, started=started.isoformat())
        )
    return records


def club_storage(count: int, folder: Path) -> dict[str, str]:
    """Each key and value that the app's own library writes for them."""

    async def save_all() -> dict[str, str]:
        storage = FileStorage(folder)
        library = MatchStore(storage)
        for record in club_records(count):
            await library.save(record)
        return await storage.items("")

    # Playwright's event loop has this thread.
    with ThreadPoolExecutor(1) as other_thread:
        return other_thread.submit(asyncio.run, save_all()).result()
