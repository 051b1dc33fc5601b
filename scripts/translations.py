"""Bring each catalogue, the app's and the room pages', up to date with the source, and compile it.

Run it after changing a text, fill in each empty `msgstr`, and run it again.
Give `app` or `pages` to update only that one.
"""

import io
import sys
from pathlib import Path

from babel.messages import Catalog, mofile, pofile
from babel.messages.extract import extract_from_dir

ROOT = Path(__file__).resolve().parent.parent
LOCALES = ROOT / "assets" / "locales"
SOURCES = ("app", "core", "server")
PAGES = ROOT / "server" / "pages"


def source_texts() -> Catalog:
    template = Catalog()
    for package in SOURCES:
        for _file, _line, message, _comments, _context in extract_from_dir(
            ROOT / package, [("**.py", "python")]
        ):
            template.add(message)
    return template


def page_texts() -> Catalog:
    template = Catalog()
    for _file, _line, message, _comments, _context in extract_from_dir(
        ROOT / "server", [("**.html", "jinja2.ext:babel_extract")], {"**.html": {"silent": "false"}}
    ):
        template.add(message)
    return template


CATALOGUES = {"app": (LOCALES, source_texts), "pages": (PAGES / "locales", page_texts)}


def read_catalogue(path: Path) -> Catalog:
    with path.open("rb") as file:
        return pofile.read_po(file)


def compiled(catalogue: Catalog) -> bytes:
    out = io.BytesIO()
    mofile.write_mo(out, catalogue)
    return out.getvalue()


def untranslated(catalogue: Catalog) -> list[object]:
    def blank(string: object) -> bool:
        return not all(string) if isinstance(string, tuple | list) else not string

    return [message.id for message in catalogue if message.id and blank(message.string)]


def main() -> int:
    missing = 0
    chosen = [CATALOGUES[name] for name in sys.argv[1:] or CATALOGUES]
    for path, texts in [(path, texts) for folder, texts in chosen for path in sorted(folder.glob("*.po"))]:
        catalogue = read_catalogue(path)
        catalogue.update(texts(), no_fuzzy_matching=True, update_creation_date=False)
        with path.open("wb") as file:
            pofile.write_po(
                file, catalogue, width=110, no_location=True, ignore_obsolete=True, sort_output=True
            )
        path.with_suffix(".mo").write_bytes(compiled(read_catalogue(path)))
        for text in untranslated(catalogue):
            print(f"{path.relative_to(ROOT)} lacks {text!r}")
            missing += 1
    return 1 if missing else 0


if __name__ == "__main__":
    sys.exit(main())
