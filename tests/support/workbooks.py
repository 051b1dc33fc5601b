"""Workbooks as openpyxl writes them, and with their parts tampered with."""

import io
import zipfile

from openpyxl import Workbook

ROWS = [["Open 2026"], [], ["Equipo", "Jugador 1", "Jugador 2"], [305, "José", "Ana"], [None, "Ben", "Dee"]]
SHEET = "xl/worksheets/sheet1.xml"
STRINGS = "xl/sharedStrings.xml"
_STRINGS_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sharedStrings+xml"


def workbook(**sheets):
    book = Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(out := io.BytesIO())
    return out.getvalue()


def sample_parts():
    """ROWS, with one name kept in the shared strings, as Excel keeps them all."""
    with zipfile.ZipFile(io.BytesIO(workbook(List=ROWS))) as source:
        parts = {name: source.read(name) for name in source.namelist()}
    namespace = b"http://schemas.openxmlformats.org/spreadsheetml/2006/main"
    parts[STRINGS] = b'<sst xmlns="%b"><si><t>Dee</t></si></sst>' % namespace
    # The time of saving would make each run's sample differ.
    parts["docProps/core.xml"] = b"<coreProperties/>"
    listed = f'<Override PartName="/{STRINGS}" ContentType="{_STRINGS_TYPE}"/></Types>'.encode()
    parts = changed(parts, b"</Types>", listed, "[Content_Types].xml")
    return changed(parts, b't="inlineStr"><is><t>Dee</t></is>', b't="s"><v>0</v>')


def changed(parts, old, new, name=SHEET):
    assert old in parts[name]
    return parts | {name: parts[name].replace(old, new, 1)}


def zipped(parts):
    with zipfile.ZipFile(out := io.BytesIO(), "w") as target:
        for name, part in parts.items():
            target.writestr(zipfile.ZipInfo(name), part, zipfile.ZIP_DEFLATED)
    return out.getvalue()


def edited(old, new, name=SHEET):
    return zipped(changed(sample_parts(), old, new, name))
