import pytest

from app.application import new_app
from app.device import services
from app.history import files, reminder
from app.state.ui import Display
from core.match.events import Score
from core.match.seats import Team
from core.messages import match_file
from tests.support.device import scored

pytestmark = pytest.mark.anyio


@pytest.fixture
def app(storage):
    app = new_app(storage, "/", Display(390, 844))

    async def dismissed(*_words):
        pass

    app.tell = dismissed
    return app


def finished(ids):
    return [scored(f"match-{number}", Score(Team.A, 150)) for number in ids]


async def finish(app, ids):
    return [await app.matches.save(record) for record in finished(ids)]


def answer(monkeypatch, service, value):
    async def answered(*_arguments):
        return value

    monkeypatch.setattr(services, service, answered)


async def test_it_comes_at_ten_finished_matches_and_ten_after_it_is_declined(app):
    await app.matches.save(scored("open", Score(Team.A, 5)))
    await finish(app, range(9))
    assert not await reminder.is_due(app)
    old = await finish(app, [9])
    assert await reminder.is_due(app)

    await reminder.put_off(app)
    await app.matches.delete(old[0])
    await finish(app, range(10, 19))
    assert not await reminder.is_due(app)
    await finish(app, [19])
    assert await reminder.is_due(app)


@pytest.mark.parametrize(
    ("result", "as_csv", "still_due"),
    [
        ("downloaded", False, False),
        ("shared", False, False),
        ("downloaded", True, True),
        ("cancelled", False, True),
        ("copied", False, True),
        ("unavailable", False, True),
    ],
)
async def test_only_a_backup_that_was_saved_ends_it(app, monkeypatch, result, as_csv, still_due):
    await finish(app, range(10))
    answer(monkeypatch, "save_file", result)
    await files.export_all(app, as_csv=as_csv)
    assert await reminder.is_due(app) is still_due


async def test_imported_matches_are_in_a_file_already(app, monkeypatch):
    await finish(app, range(9))
    backup = match_file.dump_collection(finished(range(20, 32))).encode()
    answer(monkeypatch, "pick_files", [("backup.json", backup)])
    await files.import_matches(app)
    assert not await reminder.is_due(app)
    await finish(app, [9])
    assert await reminder.is_due(app)


async def test_a_list_that_cant_be_read_counts_as_no_backup(app, storage):
    await storage.swap("reminder/backup", None, '{"ids": 5}')
    await finish(app, range(10))
    assert await reminder.is_due(app)
