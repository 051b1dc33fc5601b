"""Each CSV export goes through `write_csv`."""

import csv
import io

import pytest

from core.text.spreadsheet import write_csv

WRITTEN = {
    **{name: f"'{name}" for name in ("=1+1", "+1", "-1", "@A1", " =1", "\tAna", "\rAna", "\uff1d1")},
    **{name: name for name in ("Ana-Cruz", "a=b", "Ana; Cruz", '<b>"Jr", Ñ</b>', "فريق النجوم", "")},
    "Ana;=1+1": "Ana;'=1+1",
    "\u202e=1+1": "'=1+1",
    "Ana\u2069\u202e": "Ana",
}


def cells(name, delimiter=",", written_with=","):
    text = write_csv([[1, name, -10]], written_with).decode("utf-8-sig")
    return [cell for row in csv.reader(io.StringIO(text, newline=""), delimiter=delimiter) for cell in row]


@pytest.mark.parametrize("name", WRITTEN, ids=ascii)
def test_a_name_stays_text_and_a_number_stays_a_number(name):
    assert cells(name) == cells(name, ";", written_with=";") == ["1", WRITTEN[name], "-10"]


@pytest.mark.parametrize("delimiter", ";\t")
@pytest.mark.parametrize("name", ["Ana;=1+1;", "Ana\t=1+1\t", "Ana\n=1+1", "Ana; @A1"], ids=ascii)
def test_another_separator_finds_no_formula_inside_a_name(name, delimiter):
    assert [cell for cell in cells(name, delimiter) if cell.lstrip().startswith(tuple("=+-@"))] == []


def test_a_comma_finds_no_formula_in_a_file_with_semicolons():
    assert cells("Ana,=1+1,", ",", written_with=";") == ["1;Ana", "'=1+1", ";-10"]
