import csv
import io
import json

import pytest

from app.device.file_storage import FileStorage
from app.history import transfer
from app.state.matches import MatchStore
from core import codec
from core.documents import match_copies
from core.match.events import Adjust, Count, Score
from core.match.record import Pair
from core.match.seats import Team
from core.messages import match_file
from tests.support.device import scored

pytestmark = pytest.mark.anyio
A, B = Team


def file_of(*records):
    return "backup.json", match_file.dump_collection(records).encode()


async def totals(library):
    return sorted(summary.totals for summary in await library.summaries())


async def test_a_backup_imports_elsewhere_and_twice_adds_nothing(library, tmp_path):
    await library.save(scored("one", Score(A, 41)))
    await library.save(scored("two", Score(B, 150)))
    backup = file_of(*await transfer.shareable_records(library))

    elsewhere = MatchStore(FileStorage(tmp_path / "elsewhere"))
    result = await transfer.import_files(elsewhere, [backup, backup])
    assert (result.added, result.known) == (2, 2)
    assert await totals(elsewhere) == [(0, 150), (41, 0)]


async def test_the_longer_copy_of_a_match_stands(library):
    short, long = scored("one", Score(A, 41)), scored("one", Score(A, 41), Score(B, 9))
    result = await transfer.import_files(library, [file_of(short, long, short)])
    assert (result.added, result.updated, result.known) == (1, 1, 1)
    assert await totals(library) == [(41, 9)]


async def test_a_different_version_overwrites_nothing_and_is_asked_about_once(library):
    await library.save(scored("one", Score(A, 41)))
    corrected = scored("one", Score(A, 14))
    result = await transfer.import_files(library, [file_of(corrected)])
    assert [record for _stored, record in result.different] == [corrected]
    assert await totals(library) == [(41, 0)]

    await library.save(match_copies.as_copy(corrected))
    assert (await transfer.import_files(library, [file_of(corrected)])).known == 1


@pytest.mark.parametrize("odd_id", ["", "../../escape", "Ünï/1"])
async def test_another_programs_record_gets_one_safe_id(library, tmp_path, odd_id):
    single = "one.json", codec.dumps(scored(odd_id, Score(A, 41))).encode("utf-16")
    result = await transfer.import_files(library, [single, single])
    assert (result.added, result.known) == (1, 1)
    assert [path.stem.isalnum() for path in (tmp_path / "match").iterdir()] == [True]


async def test_a_bad_file_or_match_is_named_and_the_rest_come_in(library):
    collection = json.loads(file_of(scored("one", Score(A, 9)), scored("two", Score(A, 41)))[1])
    collection["matches"][0]["events"][0]["points"] = 271
    files = [("empty.json", b""), ("huge.json", None), ("mixed.json", json.dumps(collection).encode())]
    result = await transfer.import_files(library, files)

    assert await totals(library) == [(41, 0)]
    assert result.problems[:2] == [
        "empty.json: The file is empty.",
        "huge.json: The file is over the limit of 64 MB.",
    ]
    assert result.problems[2].startswith("mixed.json, match 1, event 0: 271 is too many")


async def test_an_import_leaves_a_damaged_record_untouched(library, storage):
    await storage.swap("match/one", None, "{oops")
    await transfer.import_files(library, [file_of(scored("one", Score(A, 41)))])
    assert await storage.get("match/one") == "{oops"
    assert await totals(library) == [(41, 0)]


def test_csv_has_a_line_a_game_and_names_stay_text():
    teams = (Pair(("=1+1", 'Ñoño, "Jr"')), Pair(("Ben", "@Dee")))
    record = scored("one", Count((31, 12, 7, 14)), Adjust(B, -10), Score(None, 0), teams=teams)
    lines = list(csv.DictReader(io.StringIO(transfer.as_csv([record]).decode("utf-8-sig"))))

    assert [(line["Game"], line["Ending"], line["Points"]) for line in lines] == [
        ("1", "blocked", "26"),
        ("", "penalty", "-10"),
        ("2", "tied", "0"),
    ]
    assert [lines[0][f"Player {n}"] for n in (1, 3, 4)] == ["'=1+1", 'Ñoño, "Jr"', "'@Dee"]
    assert (lines[0]["Pips 3"], lines[2]["Total 1"], lines[2]["Total 2"]) == ("7", "26", "-10")
