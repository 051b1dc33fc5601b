"""Spoiled copies of real files: each is read soundly, or refused by name."""

import json
from functools import partial

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core import codec
from core.errors import Refusal
from core.match.record import Record
from core.match.sheet import rows
from core.messages import match_file, tournament_file
from core.messages.rosters import TeamList
from server.rosters.files import read_directly
from tests.support.brackets import public_json
from tests.support.cases import TESTS
from tests.support.mutations import seeded, spoiled_bytes, spoiled_json
from tests.support.workbooks import changed, sample_parts, zipped

pytestmark = pytest.mark.slow
RECORDS = sorted((TESTS / "samples").glob("match*.json"))
TOURNAMENT = (TESTS / "samples" / "tournament-v1.json").read_bytes()
LISTS = [
    path.read_bytes()
    for path in sorted((TESTS / "cases" / "rosters").iterdir())
    if path.suffix in (".csv", ".txt")
]
PARTS = sample_parts()
CELL_VALUES = st.sampled_from(
    ["0", "-1", "1e999", "nan", "9" * 5000, "2026-13-01", "PT9H", "#REF!", "_xD800_", "_x0000_", "Ana"]
)
each_way = pytest.mark.parametrize("spoiled", [spoiled_bytes, spoiled_json])


def attempt(read, data):
    """None for a refusal, which must be fit to print and to send."""
    try:
        return read(data)
    except Refusal as refusal:
        message = f"{refusal.code}: {refusal}".encode()
    assert len(message) < 2000
    return None


def check_roster(data):
    if roster := attempt(read_directly, data):
        written = json.loads(json.dumps(codec.write(TeamList.of(roster)), ensure_ascii=False).encode())
        assert all(team["name"] and len(team["players"]) <= 2 for team in written["teams"])


@each_way
@pytest.mark.parametrize("sample", RECORDS, ids=lambda path: path.stem)
@seeded(50)
@given(data=st.data())
def test_a_record_or_a_collection(sample, spoiled, data):
    for value in attempt(match_file.matches_in_file, data.draw(spoiled(sample.read_bytes()))) or []:
        if record := attempt(partial(codec.read, Record), value):
            (again,) = match_file.matches_in_file(codec.dumps(record).encode())
            assert codec.read(Record, again) == record
            assert sum(not row.bonus for row in rows(record.rules, record.events)) <= len(record.events)


@each_way
@seeded(125)
@given(data=st.data())
def test_a_tournament_file(spoiled, data):
    if state := attempt(tournament_file.read_file, data.draw(spoiled(TOURNAMENT))):
        again = tournament_file.read_file(tournament_file.dumps(state).encode())
        assert public_json(again, 0) == public_json(state, 0)


@seeded(200)
@given(st.sampled_from(LISTS).flatmap(spoiled_bytes))
def test_a_team_list(data):
    check_roster(data)


@seeded(50)
@given(spoiled_bytes(zipped(PARTS)))
def test_a_workbooks_zip(data):
    check_roster(data)


@seeded(100)
@given(name=st.sampled_from([name for name in PARTS if "theme" not in name]), data=st.data())
def test_a_workbooks_parts(name, data):
    check_roster(zipped(PARTS | {name: data.draw(spoiled_bytes(PARTS[name]))}))


@seeded(75)
@given(st.lists(st.tuples(st.sampled_from(["n", "s", "b", "d", "e", "str"]), CELL_VALUES), max_size=4))
def test_a_workbooks_cells(cells):
    row = "".join(f'<c t="{kind}"><v>{value}</v></c>' for kind, value in cells)
    check_roster(zipped(changed(PARTS, b"</sheetData>", f"<row>{row}</row></sheetData>".encode())))
