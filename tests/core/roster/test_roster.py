"""Team lists in the shapes that organisers bring."""

import json
import re
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core import codec
from core.errors import Refusal
from core.match.record import Pair
from core.messages.rosters import TeamList
from core.roster import reader, refusals
from core.roster.files import rows_of_bytes
from core.roster.model import MAX_BYTES, MAX_NAME
from core.roster.rows import rows_of_cells, rows_of_text
from core.tournament.desk.singles import draw_partners, pair_at_random
from server.rosters.files import read_directly
from tests.support.cases import TESTS

CASES = TESTS / "cases" / "rosters"
EXPECTED = json.loads((CASES / "expected.json").read_text("utf-8"))
CLEAN = (CASES / "clean.csv").read_text("utf-8")
NAMED = (Pair(("Ana Ruiz", "Cruz Díaz"), "Alpha"), Pair(("Ben Lee", "Dee Park"), "Bravo"))
UNNAMED = tuple(Pair(team.players) for team in NAMED)
HEAD = "Team,Player 1,Player 2\n"


def listing(head, line, foot=""):
    """The two teams, each written as `line`: {t} is its name, {a} and {b} its players, {n} its number."""
    lines = []
    for n, team in enumerate(NAMED, start=1):
        a, b = team.players
        lines.append(line.format(n=n, t=team.name, a=a, b=b, A=a.split(), B=b.split()))
    return "\n".join([head, *lines, foot])


def read_text(text):
    return reader.read_roster(rows_of_text(text))


def write_roster(roster):
    return codec.write(TeamList.of(roster))


def pairs(roster):
    return tuple(team.pair for team in roster.teams)


WARNINGS = {
    "both-partners-signed.csv": 2,
    "excel-spanish.csv": 2,
    "windows-other-letters.csv": 3,
} | dict.fromkeys(
    [
        "windows-one-accent.csv",
        "windows-apostrophe.csv",
        "partner-by-first-name.csv",
        "names-only.txt",
        "ticks.txt",
        "waitlist.txt",
        "refunded.csv",
        "struck-out.xlsx",
        "team-named-like-a-heading.csv",
    ],
    1,
)


@pytest.mark.parametrize("name", EXPECTED)
def test_each_case_gives_its_teams(name):
    written = json.loads(json.dumps(write_roster(read_directly((CASES / name).read_bytes()))))
    assert written["teams"] == [{"name": " & ".join(team["players"])} | team for team in EXPECTED[name]]
    assert len(written["warnings"]) == WARNINGS.get(name, 0)


def test_what_is_not_read_is_listed():
    form = write_roster(read_directly((CASES / "sign-up-form.csv").read_bytes()))
    assert form["paid"] == [True, True, True]
    assert form["skipped_columns"] == ["Timestamp", "Email Address", "Player 1 Phone"]
    (footer,) = write_roster(read_directly((CASES / "footer.txt").read_bytes()))["left_out"]
    assert footer == {"line": 4, "text": "3 teams", "reason": "A title, headings or a total"}


@pytest.mark.parametrize("letter", "áéíóúüñÁÉÍÓÚÑãõçŽžÝÐÞðþŠœ")
def test_a_windows_list_with_one_accent_is_read_as_typed_and_that_name_is_to_be_checked(letter):
    name = f"{letter}ora" if letter.isupper() else f"Mo{letter}a"
    text = f"{HEAD}Alpha,Ana,Cruz\nBravo,Ben,{name}"
    windows, unicode = read_directly(text.encode("cp1252")), read_directly(text.encode())
    assert windows.teams[1].players == unicode.teams[1].players == ("Ben", name)
    assert str(windows.warnings[0]).startswith(f"Line 3: check the accents in {name},")
    assert not any("accents" in str(warning) for warning in unicode.warnings)


@pytest.mark.parametrize("encoding", ["mac_roman", "cp850"])
@pytest.mark.parametrize("name", ["Peña", "Díaz", "Raúl", "Ramón", "José"])
def test_a_mac_or_dos_list_is_not_misread_in_silence(encoding, name):
    assert "CSV UTF-8" in str(read_directly(f"{HEAD}Alpha,Ana,{name}".encode(encoding)).warnings[0])


@pytest.mark.parametrize(
    ("rows", "teams"),
    [
        ("Ana Ruiz,Ben Lee\nBen Lee,Ana", "Ana Ruiz & Ben Lee"),
        ("Ana Ruiz,Ben\nBen Lee,Ana Ruiz", "Ana Ruiz & Ben Lee"),
        ("Ana Ruiz,Ben\nBen Lee,Ana Gil", "Ana Ruiz & Ben|Ben Lee & Ana Gil"),
        ("Ana Ruiz,Ben\nBen Lee,Ana\nBen Roy,Ana", "Ana Ruiz & Ben|Ben Lee & Ana|Ben Roy & Ana"),
    ],
)
def test_a_partner_named_by_first_name_is_one_who_signed_up_only_if_no_other_could_be(rows, teams):
    assert "|".join(pair.title for pair in pairs(read_text(f"Name,Partner\n{rows}"))) == teams


def test_the_empty_rows_that_a_spreadsheet_saves_after_a_list_do_not_count():
    assert read_text(CLEAN + ",,\n" * 100_000) == read_text(CLEAN)


@pytest.mark.parametrize("head", ["", HEAD])
@pytest.mark.parametrize("separator", ",\t;|")
def test_a_paste_with_any_separator_and_a_blank_team_name(head, separator):
    roster = read_text(f"{head},Ana Ruiz,Cruz Díaz\nBravo,Ben Lee,Dee Park".replace(",", separator))
    assert (pairs(roster), roster.warnings) == ((UNNAMED[0], NAMED[1]), ())
    assert write_roster(roster)["teams"][0]["name"] == "Ana Ruiz & Cruz Díaz"


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\r\r\n"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
def test_any_usual_encoding_and_line_end(encoding, line_end):
    roster = read_directly(CLEAN.replace("\n", line_end).encode(encoding))
    assert write_roster(roster)["teams"] == EXPECTED["clean.csv"]


@pytest.mark.parametrize(
    "shape",
    [
        ("sep=:\nTeam:Player 1:Player 2", "{t}:{a}:{b}"),
        ("Spring Open, hall 2\nTeams:,2\n\n,#,TEAM,,PLAYER1,player_2", ",{n},{t},,{a},{b}", ",,Total,,4"),
        ("Nº;EQUIPO;Capitán;Compañero/a;Teléfono", "{n};{t};{a};{b};555-0101", "Total de equipos: 2"),
        ("Player 2,Team,Player 1,Your name", "{b},{t},{a},Someone Else"),
        ("Name,Player A,Player B", "{t},{a},{b}"),
        ("Team,First name,Last name,First name,Last name", "{t},{A[0]},{A[1]},{B[0]},{B[1]}"),
        ("Equipo,Apellido 1,Nombre 1,Apellido 2,Nombre 2", "{t},{A[1]},{A[0]},{B[1]},{B[0]}"),
        ("Team,Player 1,,Player 2,\n,First,Last,First,Last", "{t},{A[0]},{A[1]},{B[0]},{B[1]}"),
        ("Equipo,Nombre,Primer apellido,Segundo apellido", "{t},{A[0]},{A[1]},\n{t},{B[0]},{B[1]},"),
        ("Team No.,Team,Player", "{n},{t},{a}\n{n},,{b}"),
        ("Team,Players,", "{t},{a},{b}"),
        ("Team,Members", '{t},"{a}\n{b}"'),
        ("Team,Captain,Members", "{t},{a},{a} and {b}"),
        ("Pareja;Integrantes", "{t};{a} y {b}"),
        ("| Team | Player 1 | Player 2 |\n|---|---|---|", "| {t} | {a} | {b} |"),
        ("Team    Player 1    Player 2", "{t}   {a}    {b}"),
        (HEAD, '\u200b{t}\xa0, "{a}" ,“{b}”\n' + HEAD),
        ("", "{n},{t},{a},555-010{n},{b},a@example.org,TRUE"),
        ("", "{t},{a}\n{t},{b}"),
        ("", "{a} & {b},{t}"),
        ("```csv", "\x1b[32m{t}\x1b[0m,{a},{b}", "```"),
        ("", "{t}\t{a}, {b}"),
        ("Equipos:", "{n}. {t}: {a}, {b}"),
        ("", "• {t} ({a}, {b})"),
        ("", "{n}) *{t}* - {a} + {b}"),
    ],
)
def test_shapes_with_team_names(shape):
    roster = read_text(listing(*shape))
    assert (pairs(roster), roster.warnings) == (NAMED, ())


@pytest.mark.parametrize(
    "shape",
    [
        ("Name,Partner's name", "{a},{b}"),
        ("Team #,Player", "{n},{a}\n{n},{b}"),
        ("", "- {a} and {b}"),
        ("", "{n} {a}/{b}"),
        ("", "#{n} {a} & {b}"),
        ("", "{n} - {a} & {b}"),
        ("", "{n}\ufe0f\u20e3 {a} + {b}"),
        ("", "[3/1/26, 18:0{n}] Someone: {a} y {b}"),
    ],
)
def test_shapes_without_team_names(shape):
    roster = read_text(listing(*shape))
    assert (pairs(roster), roster.warnings) == (UNNAMED, ())


@pytest.mark.parametrize("head", ["", HEAD])
@pytest.mark.parametrize(
    "name", ["Total Domination", "Total", "Team 1", "305", "Rum & Coke", "3 Amigos", "#1 Fans"]
)
def test_an_odd_team_name_is_kept(head, name):
    assert read_text(f"{head}{name},Ana,Cruz\nBravo,Ben,Dee").teams[0].pair == Pair(("Ana", "Cruz"), name)


@pytest.mark.parametrize("head", ["", HEAD])
@pytest.mark.parametrize("name", ["The A Team", "La Pareja", "Los Jugadores", "Team One"])
def test_a_team_is_not_taken_for_headings(head, name):
    roster = read_text(f"{head}{name},El Capitán,Ana Mesa\nBravo,Ben,Dee")
    assert pairs(roster) == (Pair(("El Capitán", "Ana Mesa"), name), Pair(("Ben", "Dee"), "Bravo"))


def test_a_spreadsheets_values_become_text():
    rows = [("Team", "Player 1", "Player 2"), (None, None), (305.0, "JosÃ©", "Ortega y Gasset")]
    assert pairs(reader.read_roster(rows_of_cells(rows))) == (Pair(("José", "Ortega y Gasset"), "305"),)


@pytest.mark.parametrize(
    ("text", "teams", "warning"),
    [
        (HEAD + "Peña,Ana,Cruz\nPENA,Ben,Dee", 2, "Line 3: the team PENA is also on line 2."),
        (HEAD + "Alpha,Ana,Cruz\nBravo,Ben,ana", 2, "Line 3: the player ana is also on line 2."),
        (HEAD + "Alpha,O'Neil,O’Neil", 1, "Line 2: the player O’Neil is also on line 2."),
        (HEAD + "Alpha,Ana,TBD", 1, "Line 2: Alpha has only one player."),
        (HEAD + "Alpha,Ana,Cruz\nBravo,,", 2, "Line 3: Bravo has no players."),
        (HEAD + "Alpha,Ana,Cruz\n\nBring your own tiles", 1, "Line 4 was left out"),
        (HEAD + "Alpha,Ana,Cruz,Dee", 1, "Line 2: “Dee” was left out"),
        (HEAD + "Alpha,Ana,555-0101", 1, "Line 2: “555-0101” is where a player should be"),
        (HEAD + "Alpha,Ana,Pe\ufffda", 1, "Line 2: “Pe\ufffda” looks garbled"),
        ("Team,Player\nAlpha,Ana\n,Cruz", 1, "Line 3 names no team, so Cruz was put in the team above."),
        ("Ana,Cruz\nBen,Dee", 2, "Line 1: “Ana” and “Cruz” were read as two players"),
        ("Friday night\n1. Ana y Cruz\n2. Ben y Dee", 2, "Line 1 was left out"),
        ("Open, 2026\nAlpha,Ana,Cruz\nBravo,Ben,Dee", 2, "Line 1 was left out"),
        ("Ana y Cruz\nBen y Dee\nEva", 3, "Line 3: Eva has no partner."),
        ("Alpha,Ana,Cruz\nBravo,Ben,\nDelta,Eva,Gil", 3, "Line 2: Bravo has only one player."),
    ],
)
def test_a_doubt_is_told_with_its_line(text, teams, warning):
    roster = read_text(text)
    assert len(roster.teams) == teams
    assert [str(found)[: len(warning)] for found in roster.warnings] == [warning]


def test_among_team_names_an_ampersand_is_part_of_one():
    roster = read_text("Alpha\nRum & Coke\nBravo")
    assert pairs(roster) == (Pair(name="Alpha"), Pair(name="Rum & Coke"), Pair(name="Bravo"))
    assert "Line 2: “Rum & Coke” was read as a team's name" in str(roster.warnings[1])


REFUSED = {
    "old_excel": (b"\xd0\xcf\x11\xe0\xa1\xb1", ".xls"),
    "other_format": (b"%PDF-1.7", "PDF"),
    "not_a_list": (b"\x7fELF\x02\x01\x01\x00", "isn't text"),
    "file_too_large": (b"a" * (MAX_BYTES + 1), "1 MB"),
    "too_many_rows": (b"a\n" * 5001, "5000"),
    "too_many_columns": (b"a," * 101, "Line 1"),
    "list_too_long": (b"Alpha\n" * 257, "257"),
    "no_teams": (HEAD.encode(), "No teams"),
    "name_too_long": (b"Alpha\n" + b"a" * 61, "Line 2"),
    "too_many_players": (b"Team,Player\nAlpha,Ana\nAlpha,Ben\nAlpha,Cruz", "Line 4"),
    "unclear_columns": (b"Alpha,Ana,Ruiz,Ben,Lee", "Line 1"),
    "two_team_columns": (b"Team,Players,Team,Players\nAlpha,Ana,Bravo,Ben", "Line 2"),
    "open_quote": (b'Alpha,Ana,Cruz\nBravo,"Ben,Dee\nDelta,Eva,Gil', "Line 2"),
}


@pytest.mark.parametrize("code", REFUSED)
def test_a_refusal_says_why(code):
    data, words = REFUSED[code]
    with pytest.raises(Refusal, match=re.escape(words)) as caught:
        read_directly(data)
    assert caught.value.code == code


def test_only_a_server_opens_a_workbook():
    with pytest.raises(refusals.NeedsServer, match="server"):
        rows_of_bytes((CASES / "struck-out.xlsx").read_bytes())


def test_the_manual_lists_every_refusal():
    codes = {kind.code for kind in Refusal.__subclasses__() if kind.__module__ == refusals.__name__}
    manual = (TESTS.parent / "docs" / "formats.md").read_text("utf-8")
    manual = manual.split("\n## Team lists")[1].split("\n## ")[0].split("| Code |")[1]
    assert set(re.findall(r"^\| `([a-z_]+)` \|", manual, re.MULTILINE)) == codes | {"file_too_large"}


def test_the_largest_list_is_read_whole():
    roster = read_text("".join(f"Team {n},Ana {n},Cruz {n}\n" for n in range(256)))
    assert (len(roster.teams), roster.warnings) == (256, ())


def test_singles_are_paired_and_an_odd_one_stays():
    teams = (NAMED[0], Pair(name="Lone"), *(Pair((name, "")) for name in "VWXYZ"))
    draws = {pair_at_random(teams, Random(seed)) for seed in range(20)}
    assert len(draws) > 5
    for drawn in draws:
        assert drawn[:2] == teams[:2]
        assert sorted(len("".join(team.players)) for team in drawn[2:]) == [1, 2, 2]
        assert sorted("".join("".join(team.players) for team in drawn[2:])) == list("VWXYZ")


def test_lone_names_are_paired_when_asked():
    teams = pairs(read_text("Ana\nCruz"))
    assert list(draw_partners(teams, Random(1), lone_names=True)) == [(0, 1, Pair(("Ana", "Cruz")))]


PIECES = [
    *',,;\t|\n\n\r"&/()-:*#1 é\u200b\ud800',
    *(
        "Team",
        "Player",
        "Players",
        "Name",
        "Last name",
        "Team #",
        "Pareja",
        "Total",
        "Ana",
        " y ",
        " - ",
        "1. ",
    ),
    *("555-0100", "~", "✅", " (paid)", "Waitlist", "[7:10] Al: ", ", Jr.", "Last name,", "Paid"),
    *("sep=", ": ", " (", "  ", HEAD, "Team,Player\n"),
]
SOUP = st.lists(st.sampled_from(PIECES), max_size=40).map("".join)


@settings(max_examples=400, derandomize=True, deadline=None, database=None)
@given(SOUP | st.text() | st.binary())
def test_anything_gives_sound_teams_or_a_refusal(given_list):
    try:
        roster = read_text(given_list) if isinstance(given_list, str) else read_directly(given_list)
    except Refusal:
        return
    assert all(team.pair.title for team in roster.teams)
    assert all(len(name) <= MAX_NAME for team in roster.teams for name in (team.name, *team.players))
    assert not any("555-0100" in name for team in roster.teams for name in (team.name, *team.players))
    assert json.dumps(write_roster(roster), ensure_ascii=False).encode()
