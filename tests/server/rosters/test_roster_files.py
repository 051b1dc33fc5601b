"""Workbooks, and `bones roster`."""

import io
import json

import pytest
from openpyxl import load_workbook
from openpyxl.styles import PatternFill
from typer.testing import CliRunner

from core.errors import Refusal
from core.match.record import Pair
from server.cli import cli
from server.rosters.files import read_roster_file, read_workbook_file
from server.rosters.workbooks import MAX_UNPACKED_BYTES, read_sheet
from tests.support.workbooks import ROWS, edited, workbook

TEAMS = (Pair(("José", "Ana"), "305"), Pair(("Ben", "Dee")))


def run(tmp_path, data, *flags):
    (tmp_path / "list").write_bytes(data)
    return CliRunner().invoke(cli, ["roster", str(tmp_path / "list"), *flags])


def test_the_first_sheet_that_holds_a_list_is_read():
    roster = read_roster_file(workbook(Empty=[], Notes=[["Doors open at six"]], List=ROWS))
    assert tuple(team.pair for team in roster.teams) == TEAMS
    assert list(map(str, roster.warnings)) == ["Only the sheet “List” was read."]


def test_an_understated_size_loses_no_team():
    assert tuple(team.pair for team in read_roster_file(edited(b"A1:C5", b"A1:A1")).teams) == TEAMS


@pytest.mark.parametrize("cells", [["A1048576"], ["XFD1048576"], [f"XFD{n}" for n in range(1, 200)], ["E4"]])
def test_an_empty_formatted_cell_changes_nothing_however_far_it_is(cells):
    book = load_workbook(io.BytesIO(clean := workbook(List=ROWS)))
    for cell in cells:
        book["List"][cell].fill = PatternFill("solid", fgColor="FFFF00")
    book.save(formatted := io.BytesIO())
    assert read_workbook_file(formatted.getvalue()) == read_sheet(clean)


@pytest.mark.parametrize(
    ("old", "new", "code"),
    [
        (b"<sheetData>", b"<sheetData>" + b" " * MAX_UNPACKED_BYTES, "workbook_too_large"),
        (b'<row r="5"', b'<row r="5001"', "too_many_rows"),
        (b'<row r="5"', b'<row r="999999999"', "too_many_rows"),
        (b'r="C5"', b'r="XFD5"', "too_many_columns"),
        (b"<worksheet", b'<!DOCTYPE w [<!ENTITY a "aaaa">]><worksheet', "damaged_workbook"),
        (b"</sheetData>", b"", "damaged_workbook"),
    ],
    ids=["bomb", "far name", "far row", "far column", "entities", "broken"],
)
def test_a_bad_workbook_is_refused(old, new, code):
    with pytest.raises(Refusal) as caught:
        read_roster_file(edited(old, new))
    assert caught.value.code == code


def test_the_command_prints_one_line_of_json(tmp_path):
    done = run(tmp_path, workbook(List=ROWS), "--json")
    teams = [{"name": "305", "players": ["José", "Ana"]}, {"name": "Ben & Dee", "players": ["Ben", "Dee"]}]
    printed = json.loads(done.stdout)
    assert (done.exit_code, printed["teams"], printed["warnings"], printed["notes"]) == (0, teams, [], [])


def test_names_stay_text_in_a_terminal(tmp_path):
    done = run(tmp_path, "Team,Player\n[red]Alpha\x1b[2J,Ana\u202e\n".encode())
    assert done.stdout.splitlines() == [
        "  1  [red]Alpha  Ana",
        "Warning: Line 2: [red]Alpha has only one player.",
    ]


def test_a_refusal_is_one_line_and_status_1(tmp_path):
    done = run(tmp_path, workbook(List=ROWS)[:-200])
    assert (done.exit_code, done.stdout, done.stderr.count("\n")) == (1, "", 1)
    assert "damaged" in done.stderr


def test_a_missing_file_is_named_in_json(tmp_path):
    done = CliRunner().invoke(cli, ["roster", str(tmp_path / "none"), "--json"])
    assert (done.exit_code, json.loads(done.stdout)["error"]) == (1, "file_not_found")
