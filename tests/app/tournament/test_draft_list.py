"""Mending a team list in its preview, and importing a newer copy."""

import asyncio
import json
from random import Random
from types import SimpleNamespace

import pytest

from app.client.errors import UnreachableError
from app.tournament.team_list.draft import DraftList
from app.tournament.team_list.files import rows_of_file
from core.errors import Refusal
from core.match.record import Pair
from core.roster.model import Role
from core.roster.rows import rows_of_text
from tests.support.cases import TESTS
from tests.support.workbooks import ROWS, workbook

CASES = TESTS / "cases" / "rosters"
HEAD = "Team,Player 1,Player 2,Paid\n"
EXPECTED = json.loads((CASES / "expected.json").read_text("utf-8"))


def draft(text):
    return DraftList.guessed(rows_of_text(text))


def entered(pairs):
    return [SimpleNamespace(id=f"t{n}", pair=pair, paid=False) for n, pair in enumerate(pairs, start=1)]


def pairs(listed, already=()):
    return [team.pair for team in listed.preview(entered(already)).teams]


def titles(listed, already=()):
    return [pair.title for pair in pairs(listed, already)]


def test_a_row_that_was_left_out_says_why_and_can_be_ticked_back_in():
    listed = draft((CASES / "refunded.csv").read_text("utf-8"))
    assert str(listed.preview([]).entries[-1].left_out) == "Marked “Refunded”"
    assert pairs(listed.ticked(5, True))[-1] == Pair(("Max Roy", "Eva Lind"), "Late Bones")
    assert titles(listed.ticked(2, False)) == ["Double Trouble", "La Pollona"]


@pytest.mark.parametrize(
    ("text", "both"),
    [
        ("Team,Player,Partner\nAlpha,Ana,Cruz", ["Team", "Alpha"]),
        ("~Max & Eva~\nAna & Cruz", ["Max & Eva", "Ana & Cruz"]),
        ("Ana & Cruz\nCruz & Ana", ["Ana & Cruz", "Cruz & Ana"]),
    ],
)
def test_headings_struck_names_and_doubles_can_be_ticked_in_too(text, both):
    assert len(pairs(draft(text))) == 1
    assert titles(draft(text).ticked(1, True).ticked(2, True)) == both


def test_an_unclear_list_opens_and_its_columns_can_be_chosen():
    listed = draft("Alpha,Ana,Ruiz,Ben,Lee")
    assert listed.choice.unclear
    for column, role in enumerate([Role.FIRST_NAME, Role.LAST_NAME] * 2, start=1):
        listed = listed.with_role(column, role)
    assert (pairs(listed), listed.choice.unclear) == ([Pair(("Ana Ruiz", "Ben Lee"), "Alpha")], None)


def test_a_column_takes_the_place_of_the_one_that_had_its_role():
    assert pairs(draft("Ana,Cruz,Alpha").with_role(2, Role.TEAM)) == [Pair(("Cruz", "Ana"), "Alpha")]


@pytest.mark.parametrize("line", ["Alpha,Ana & Ben & Cruz", f"{'a' * 61},Ana,Ben", 'Alpha,"Ana,Ben'])
def test_a_row_with_a_fault_is_not_added_until_it_is_mended(line):
    listed = draft(f"{HEAD}{line}\nBravo,Dee,Eva").ticked(2, True)
    assert titles(listed) == ["Bravo"]
    assert titles(listed.edited(2, [" Alpha ", "Ana", "Ben"])) == ["Alpha", "Bravo"]
    assert titles(listed.edited(2, ["", "\u3164", " "])) == ["Bravo"]


@pytest.mark.parametrize("role", Role)
def test_no_choice_or_edit_puts_a_phone_number_in_a_name(role):
    listed = draft("Team,Player,Phone\nAlpha,Ana,(809) 555-0100\nBravo 555-0101,Ben,Dee 555 0102").with_role(
        2, role
    )
    for changed in (listed, listed.edited(2, ["Alpha", "Ana 555-0100", ""])):
        assert "555" not in repr([entry.pair for entry in changed.preview([]).entries])


def test_changes_outlast_more_typing():
    old = (
        draft("Ana,Cruz\nBen,Dee\nEva,Gil")
        .with_role(0, Role.TEAM)
        .ticked(2, False)
        .edited(3, ["E", "Gil", ""])
    )
    new = draft("Al,Bo\nAna,Cruz\nBen,Dee\nEva,Gil").with_changes_of(old)
    assert titles(new) == ["Al", "Ana", "E"]


@pytest.mark.parametrize("name", sorted(p.name for p in CASES.iterdir() if p.suffix in (".csv", ".txt")))
def test_the_same_file_again_adds_nobody(name):
    rows, _sheet = asyncio.run(rows_of_file((CASES / name).read_bytes(), None))
    listed = DraftList.guessed(rows)
    assert (len(pairs(listed)), pairs(listed, pairs(listed))) == (len(EXPECTED[name]), [])


def test_a_newer_copy_adds_the_new_teams_and_says_who_has_paid_since():
    old = pairs(draft(HEAD + "Alpha,Ana Ruiz,Cruz\nBravo,Ben,Dee\n,Eva,\nDelta,Gil Paz,Hal\n,Ivo,Jo"))
    newer = draft(
        HEAD
        + "ALPHA,Cruz,Ana Ruíz,yes\nBravo,Ben,Kim,yes\n,Eva,Lou\nRenamed,Gil Paz,Hal\n,Ivo,Max\nBravo,Ned,Oli"
    )
    preview = newer.preview(entered(old))
    assert ([team.line for team in preview.teams], preview.newly_paid) == ([6, 7], ("t1",))
    assert str(preview.entries[2].left_out) == "Already in this tournament: Bravo (Ben & Dee)"
    assert str(preview.teams[0].doubts[0]) == "Already in this tournament: Ivo"


def test_singles_who_were_paired_are_not_added_again():
    listed = draft("Ana\nBen\nCruz\nDee\nEva")
    paired = pairs(listed.paired(listed.preview([]).teams, Random(1)))
    assert sorted(len(pair.title.split(" & ")) for pair in paired) == [1, 2, 2]
    assert pairs(listed, paired) == []


@pytest.mark.parametrize(
    ("data", "code"),
    [(workbook(List=ROWS), "needs_server"), (None, "file_too_large"), (bytes(range(256)), "not_a_list")],
    ids=["workbook", "large", "binary"],
)
def test_a_file_that_cannot_be_read_here_is_refused(data, code):
    async def unreachable(*_request):
        raise UnreachableError

    with pytest.raises(Refusal) as caught:
        asyncio.run(rows_of_file(data, SimpleNamespace(call=unreachable)))
    assert caught.value.code == code
