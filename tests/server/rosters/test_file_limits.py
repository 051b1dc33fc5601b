"""The files' limits, tried in a process that is capped in time and memory. Going over a cap fails a test."""

import json
import struct
import zlib
from functools import partial

import pytest

from core import codec
from core.errors import Refusal
from core.match.record import Record
from core.messages import match_file, tournament_file
from server.rosters import files
from server.rosters.files import read_directly, read_roster_file
from server.rosters.subprocess_reader import Limits, OverLimitError, read_in_subprocess
from tests.support import cases
from tests.support.workbooks import SHEET, STRINGS, changed, edited, sample_parts, zipped

READER_LIMITS = Limits(seconds=20, megabytes=500)
MB = 1_000_000
TEAMS = {"type": "add_teams", "checked_in": True, "teams": [{"name": f"T{n}"} for n in range(256)]}
DRAW = {"type": "draw", "order": [f"t{n}" for n in range(1, 257)]}
ENTITIES = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))


def verdict(reader, data, *, capped=True):
    try:
        read_in_subprocess(reader, data, READER_LIMITS) if capped else reader(data)
    except Refusal as refusal:
        return refusal.code
    return "read"


def record(*events, **keys):
    return json.dumps(cases.record_json(*events, **keys))


def adjust(points):
    return {"type": "adjust", "team": 0, "points": points}


def collection(matches):
    return b'{"format":"bones-matches","version":1,"matches":[%b]}' % b",".join([b"0"] * matches)


def tournament(*events):
    listed = [{"by": "Ana", "at": 0, **event} for event in events]
    return json.dumps({"format": "bones-tournament", "version": 1, "id": "one", "events": listed}).encode()


def configure(**changes):
    return {"type": "configure", "changes": changes}


def reports(count):
    report = {"type": "report", "match": "W1", "teams": ["t1", "t2"], "winner": "t1"}
    start = configure(approval=True), {**TEAMS, "teams": TEAMS["teams"][:2]}, {**DRAW, "order": ["t1", "t2"]}
    return tournament(*start, *({**report, "id": str(n)} for n in range(count)))


def sheet_of_spaces(megabytes, stated_size=None):
    """Deflated blocks that start afresh can be repeated, so gigabytes take no time to pack."""
    packer = zlib.compressobj(9, wbits=-15)
    block = packer.compress(b" " * 10 * MB) + packer.flush(zlib.Z_FULL_FLUSH)
    packed, name = block * (megabytes // 10) + packer.flush(), SHEET.encode()
    sizes = struct.pack(
        "<3H2H3I2H", 20, 0, 8, 0, 33, 0, len(packed), stated_size or megabytes * MB, len(name), 0
    )
    local, central = b"PK\3\4" + sizes + name + packed, b"PK\1\2\x14\0" + sizes + bytes(14) + name
    return local + central + b"PK\5\6" + struct.pack("<4H2IH", 0, 0, 1, 1, len(central), len(local), 0)


def list_of(rows=1, columns=3, name=5):
    return (f"{'A' * name},Ana,Cruz" + ",1" * (columns - 3) + "\n" * rows).encode()


RECORD, MATCHES, TOURNAMENT = (
    partial(codec.loads, Record),
    match_file.matches_in_file,
    tournament_file.read_file,
)
# A reader, how to make a file of some size, the largest size that is read, and the refusal of the next.
LIMITS = {
    "record bytes": (MATCHES, lambda n: record().encode().ljust(n), 5 * MB, "file_too_large"),
    "collection bytes": (MATCHES, lambda n: collection(1).ljust(n), 64 * MB, "file_too_large"),
    "matches": (MATCHES, collection, 100_000, "bad_field"),
    "events": (RECORD, lambda n: record(*(adjust((-1) ** i) for i in range(n))), 20_000, "too_many_events"),
    "name": (RECORD, lambda n: record(teams=[{"name": "é" * n}, {}]), 200, "bad_field"),
    "nesting": (RECORD, lambda n: record(x=json.loads("[" * (n - 1) + "]" * (n - 1))), 32, "nested_too_deep"),
    "adjust": (RECORD, lambda n: record(adjust(n)), 9999, "adjust_too_large"),
    "tournament bytes": (TOURNAMENT, lambda n: tournament().ljust(n), 5 * MB, "file_too_large"),
    "changes": (
        TOURNAMENT,
        lambda n: tournament(*(configure(name=str(i)) for i in range(n))),
        10_000,
        "log_full",
    ),
    "teams": (
        TOURNAMENT,
        lambda n: tournament({**TEAMS, "teams": [{"name": "T"}] * n}),
        256,
        "too_many_teams",
    ),
    "tables": (TOURNAMENT, lambda n: tournament(configure(tables=n)), 256, "bad_field"),
    "time cap": (TOURNAMENT, lambda n: tournament(configure(time_cap=n)), 600, "bad_field"),
    "tournament name": (TOURNAMENT, lambda n: tournament(configure(name="é" * n)), 200, "bad_field"),
    "waiting reports": (TOURNAMENT, reports, 1000, "too_many_waiting"),
    "list bytes": (read_directly, lambda n: list_of().ljust(n), MB, "file_too_large"),
    "rows": (read_directly, lambda n: b"\n" * (n - 1) + list_of(), 5000, "too_many_rows"),
    "columns": (read_directly, lambda n: list_of(columns=n), 100, "too_many_columns"),
    "listed name": (read_directly, lambda n: list_of(name=n), 60, "name_too_long"),
}
FAR_OVER = {
    "millions of matches": (MATCHES, lambda: collection(10_000_000), "bad_field"),
    "millions of players": (RECORD, lambda: record(teams=[{"players": [0] * 5_000_000}, {}]), "bad_field"),
    "millions of brackets": (TOURNAMENT, lambda: b"[" * 5 * MB, "nested_too_deep"),
    "millions of digits": (TOURNAMENT, lambda: b"9" * 5 * MB, "number_too_long"),
    "a draw undone and redone": (
        TOURNAMENT,
        lambda: tournament(
            TEAMS, DRAW, *({"type": "undo", "index": n, "force": True} for n in range(1, 9999))
        ),
        "too_much_redone",
    ),
    "4 GB unpacked": (read_directly, lambda: sheet_of_spaces(4000), "file_too_large"),
    "1 GB unpacked": (read_directly, lambda: sheet_of_spaces(1000), "workbook_too_large"),
    "1 GB stated as 1 kB": (read_directly, lambda: sheet_of_spaces(1000, 1000), "damaged_workbook"),
    "many shared strings": (
        read_directly,
        lambda: edited(b"</sst>", b"<si/>" * 3 * MB + b"</sst>", STRINGS),
        "workbook_too_large",
    ),
    "a long shared string": (read_directly, lambda: edited(b"Dee", b"D" * 9 * MB, STRINGS), "name_too_long"),
    "a far row": (read_directly, lambda: edited(b'<row r="5"', b'<row r="%d"' % 10**30), "too_many_rows"),
    "ten billion entities": (
        read_directly,
        lambda: zipped(
            changed(
                changed(sample_parts(), b"Dee", b"&e10;", STRINGS),
                b"<sst",
                f'<!DOCTYPE sst [<!ENTITY e0 "a">{ENTITIES}]><sst'.encode(),
                STRINGS,
            )
        ),
        "damaged_workbook",
    ),
}


@pytest.mark.parametrize("limit", LIMITS)
def test_a_file_at_a_limit_is_read_and_one_past_it_is_refused(limit):
    reader, make, most, code = LIMITS[limit]
    # Starting a process costs far more than a small file does. FAR_OVER has the caps on a refusal.
    largest = make(most)
    assert verdict(reader, largest, capped=len(largest) > 10_000) == "read"
    assert verdict(reader, make(most + 1), capped=False) == code


@pytest.mark.parametrize("case", FAR_OVER)
def test_a_file_far_past_a_limit_is_refused_within_the_caps(case):
    reader, make, code = FAR_OVER[case]
    assert verdict(reader, make()) == code


def test_a_file_that_memory_cannot_hold_is_refused_by_name():
    with pytest.raises(Refusal, match="enough memory"):
        read_in_subprocess(MATCHES, b"[%b0]" % (b"[]," * 1_500_000), Limits(20, 100))


def test_a_tournaments_id_holds_no_nul():
    with pytest.raises(Refusal, match="NUL"):
        TOURNAMENT(tournament().replace(b'"one"', b'"\\u0000"'))


@pytest.mark.parametrize(
    ("caps", "make"),
    [
        (
            Limits(1, 500),
            lambda: edited(b"</cellXfs>", b"<xf/>" * 1_900_000 + b"</cellXfs>", "xl/styles.xml"),
        ),
        (Limits(60, 100), lambda: edited(b'<row r="5">', b'<row r="5">' + b"<c/>" * 2_400_000)),
        (Limits(1, 500), lambda: (b"a," * 98 + b"a\n") * 4999),
    ],
    ids=["styles", "cells", "text"],
)
def test_a_list_within_the_sizes_that_costs_too_much_is_refused(monkeypatch, caps, make):
    monkeypatch.setattr(files, "LIMITS", caps)
    with pytest.raises(Refusal, match=f"over {caps.seconds} s or {caps.megabytes} MB"):
        read_roster_file(make())


def test_the_cap_on_memory_holds_and_a_readers_own_fault_is_not_hidden():
    with pytest.raises(OverLimitError):
        read_in_subprocess(bytearray, 600 * MB, READER_LIMITS)
    with pytest.raises(RuntimeError, match="ValueError"):
        read_in_subprocess(int, b"x", READER_LIMITS)
