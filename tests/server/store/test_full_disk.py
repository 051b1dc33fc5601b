"""A database with no room refuses the move, says why, and is whole afterwards."""

import pytest

from core import codec
from core.match.record import Record
from tests.server.table_client import api_of, four_people, is_over, new_id, ok, play_until, refusal


def refused_and_then_made(bones, make_full, make_room):
    with api_of(bones) as api:
        guests = four_people(api, rules={"target": 50})
        guest = guests[play_until(guests, lambda view: view["moves"])["awaited"][0]]
        before, request_id = guest.view(), new_id()
        move = before["legal"][0], before["version"], request_id
        make_full()
        for reply in (guest.send(*move), api.post("/tables", json={"name": "Eve"})):
            assert refusal(reply) == (503, "disk_full")
            assert "disk is full" in reply.json()["message"]
        assert guest.view() | {"now": 0} == before | {"now": 0}
        make_room()
        assert ok(guest.send(*move))["version"] == before["version"] + 1
        last = play_until(guests, is_over)
        assert bones.output.count("The database failed") == 1
        bones.stop()
        bones.start()
        assert list(codec.read(Record, guest.record()).match.totals) == last["totals"]


@pytest.mark.slow
@pytest.mark.systems("linux")
@pytest.mark.sqlite
def test_sqlite_in_a_file_that_cant_grow(start_bones):
    import resource  # Only Linux can limit another process, and Windows lacks the module.

    bones = start_bones(BONES_RATE_LIMIT="off")

    def limit_files(size):
        resource.prlimit(bones.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

    # Room for part of one more page, so that the write is torn.
    log = bones.data_dir / "bones.sqlite3-wal"
    refused_and_then_made(
        bones, lambda: limit_files(log.stat().st_size + 1000), lambda: limit_files(resource.RLIM_INFINITY)
    )
    assert bones.sql("PRAGMA integrity_check") == [("ok",)]


@pytest.mark.postgresql
def test_postgresql_that_says_its_disk_is_full(start_bones):
    bones = start_bones(BONES_RATE_LIMIT="off")

    def make_full():
        bones.sql(
            "CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE disk_full; END $$;"
            "CREATE TRIGGER no_room AFTER INSERT OR UPDATE ON tables EXECUTE FUNCTION no_room()"
        )

    refused_and_then_made(bones, make_full, lambda: bones.sql("DROP TRIGGER no_room ON tables"))
