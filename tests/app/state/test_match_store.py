import errno
import os
from pathlib import Path

import pytest

from app.device.file_storage import FileStorage
from app.state.matches import ChangedElsewhereError, Damaged, MatchStore
from app.state.preferences import Preferences, PreferenceStore
from core.match.events import Score
from core.match.rules import Rules
from core.match.seats import Team
from tests.support.device import scored

pytestmark = pytest.mark.anyio


async def test_a_saved_match_is_there_for_the_next_start(library, tmp_path):
    record = scored("one", Score(Team.A, 41))
    await library.save(record)
    await library.save(scored("two", Score(Team.B, 150)))

    reopened = MatchStore(FileStorage(tmp_path))
    await reopened.refresh()
    assert (await reopened.load("one")).record == record
    assert [(summary.id, summary.totals) for summary in reopened.open] == [("one", (41, 0))]
    assert {summary.id for summary in await reopened.summaries()} == {"one", "two"}


async def test_a_second_window_overwrites_and_deletes_nothing(library, storage):
    seen_by_both = await library.save(scored("one"))
    await library.save(seen_by_both.record.extended(Score(Team.A, 41)), seen_by_both)

    other = MatchStore(storage)
    with pytest.raises(ChangedElsewhereError):
        await other.save(seen_by_both.record.extended(Score(Team.B, 9)), seen_by_both)
    with pytest.raises(ChangedElsewhereError):
        await other.delete(seen_by_both)
    assert (await other.load("one")).record.match.totals == (41, 0)


async def test_a_damaged_record_hides_nothing_and_is_kept(library, tmp_path):
    await library.save(scored("good", Score(Team.A, 41)))
    (tmp_path / "match" / "bad.json").write_bytes(b'{"format": "bones-ma\xff')
    await library.add_missing_summaries()

    assert [summary.id for summary in await library.summaries()] == ["good"]
    assert [damaged.id for damaged in library.damaged] == ["bad"]
    assert isinstance(await library.load("bad"), Damaged)
    assert (tmp_path / "match" / "bad.json").read_bytes() == b'{"format": "bones-ma\xff'


@pytest.mark.parametrize("harm", [Path.unlink, lambda path: path.write_text("[1")])
async def test_a_lost_or_damaged_summary_is_made_again(library, storage, tmp_path, harm):
    await library.save(scored("one", Score(Team.A, 41)))
    harm(tmp_path / "summary" / "open" / "one.json")

    reopened = MatchStore(storage)
    await reopened.refresh()
    await reopened.add_missing_summaries()
    assert [summary.totals for summary in reopened.open] == [(41, 0)]


async def test_a_full_disk_leaves_the_last_save_whole(library, storage, monkeypatch):
    stored = await library.save(scored("one", Score(Team.A, 41)))

    def full(_descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        with pytest.raises(OSError, match="No space"):
            await library.save(stored.record.extended(Score(Team.B, 9)), stored)

    reopened = MatchStore(storage)
    await reopened.add_missing_summaries()
    assert [summary.totals for summary in reopened.open] == [(41, 0)]


async def test_two_windows_keep_each_others_settings(storage):
    one, other = PreferenceStore(storage), PreferenceStore(storage)
    await one.set(language="es")
    await other.set(rules=Rules(target=200))
    await one.load()
    assert one.now == Preferences(language="es", rules=Rules(target=200))


async def test_one_unreadable_setting_costs_only_itself(storage):
    await storage.swap("settings", None, '{"language": "es", "large_text": "yes", "rules": {"target": 7}}')
    preferences = PreferenceStore(storage)
    await preferences.load()
    assert preferences.now == Preferences(language="es")
