"""A list of people who come alone."""

import pytest

from core.roster.people import guess_for_people, people_of
from core.roster.rows import rows_of_text


def read(text):
    rows = rows_of_text(text)
    return people_of(rows, guess_for_people(rows))


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Ana\nBen\nCruz", "Ana|Ben|Cruz"),
        ("Name\nAna\nBen", "Ana|Ben"),
        ("Copa 2027\n\nAna\nBen\nCy\nDi\nEd", "Ana|Ben|Cy|Di|Ed"),
        ("1. Ana\n2. Ben y Cruz\n3. Dee 555-010-0100\nWaitlist:\nEli", "Ana|Ben|Cruz|Dee"),
        ("Ana, Ben, Cruz, Dee, Eli, Mae", "Ana|Ben|Cruz|Dee|Eli|Mae"),
        ("Ruiz, Ana\nSoto, Ben", "Ruiz Ana|Soto Ben"),
        ("Ruiz, Ana\nBen\nCruz\nDee", "Ruiz Ana|Ben|Cruz|Dee"),
        ("Ana Ruiz,Ben Soto\nCy Paz,Di Mora", "Ana Ruiz|Ben Soto|Cy Paz|Di Mora"),
        ("Tigres: Ana & Ben\nLeones: Cy & Di", "Ana|Ben|Cy|Di"),
        ("Name,Team\nAna,Tigres\nBen,Tigres\nCy,Leones\nDi,Leones", "Ana|Ben|Cy|Di"),
        ("Name,Partner\nAna,Ben\nCy,", "Ana|Ben|Cy"),
        ("First name,Last name\nAna,Ruiz\nBen,Soto", "Ana Ruiz|Ben Soto"),
        ("Nombre;Teléfono\r\nAna;555 0100\r\nÑico;555 0101\r\n", "Ana|Ñico"),
    ],
)
def test_each_person_is_an_entry(text, names):
    entries = read(text)
    assert [(e.name, e.players) for e in entries if not e.left_out] == [("", (n,)) for n in names.split("|")]
    assert len({entry.key for entry in entries}) == len(entries)


def test_each_pays_for_themselves():
    entries = read("Name,Team,Paid\nAna,Tigres,yes\nBen,Tigres,")
    assert [entry.paid for entry in entries if not entry.left_out] == [True, False]
