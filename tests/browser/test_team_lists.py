"""Opening team lists on a small phone, and mending them in the preview."""

import json

from playwright.sync_api import expect

from core.match.record import Pair
from core.messages import tournament_file
from tests.browser.player import button, sees, stored, tap, type_into
from tests.support.cases import TESTS

CASES = TESTS / "cases" / "rosters"
NEWER = """Equipo;Jugador 1;Teléfono;Amiga;Pagó;Estado
Los Tigres;José Peña;555-0100;Ana Ruiz;Sí;
Ñandú;Raúl;555-0101;Inés;Sí;
Tarde;Mía;555-0102;Zoe;;Reembolsado
"""


def open_file(page, name, data):
    with page.expect_file_chooser() as chooser:
        tap(page, "Open a file")
    chooser.value.set_files({"name": name, "mimeType": "application/octet-stream", "buffer": data})


def test_a_workbook_and_then_offline_a_newer_list_that_needs_mending(new_device, open_app):
    device = new_device(viewport=(390, 1100))
    page = open_app("/tournaments", on=device)
    tap(page, "Start it on this device only", "Add the teams")
    open_file(page, "list.pdf", b"%PDF-1.7")
    sees(page, "this PDF file")
    open_file(page, "list.xlsx", (CASES / "struck-out.xlsx").read_bytes())
    expect(button(page, "Edit Late Bones. Max Roy · Eva Lind. Struck out")).to_be_visible()
    tap(page, "Add 3 teams")
    expect(button(page, "Check in every team")).to_be_visible()

    address = page.url
    device.restart(offline=True)
    page = device.open(address)
    tap(page, "Add teams")
    open_file(page, "newer.csv", NEWER.encode("cp1252"))
    tap(page, "Not read: Teléfono, Amiga, Estado", "Column Amiga: Not read", "Player 2")
    sees(page, "It will be marked as paid")
    to_check = "Line 3: check the accents in Ñandú, Raúl, Inés, since the file wasn't saved as “CSV UTF-8”."
    tap(page, "Put in Tarde", f"Edit Ñandú. Raúl · Inés · Paid. {to_check}")
    type_into(page, "Player 2", " Gil")
    tap(page, "Add 2 teams")
    expect(button(page, "Check in every team")).to_be_visible()

    (file,) = (text for text in stored(page).values() if "Double Trouble" in text)
    teams = tournament_file.loads(file).teams
    assert [team.paid for team in teams] == [True, False, False, True, False]
    assert [team.pair for team in teams[3:]] == [
        Pair(("Raúl", "Inés Gil"), "Ñandú"),
        Pair(("Mía", "Zoe"), "Tarde"),
    ]
    assert "555-01" not in json.dumps(stored(page))
