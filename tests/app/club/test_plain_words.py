"""A club's secretary never meets the words server, key, record or export, in either language."""

import re

from babel.messages.extract import extract_from_dir

from app.client.refusals import in_own_words
from scripts.translations import LOCALES, ROOT, read_catalogue

TECHNICAL = re.compile(
    r"\b(servers?|keys?|record(s|ed)?|export\w*|servidor\w*|claves?|llaves?|registros?)\b", re.IGNORECASE
)
FROM_A_CLUBS_ADDRESS = "club_full unknown_member too_many_members stale_cursor shut_out club_gone"


def test_no_text_of_the_club_has_a_technical_word():
    spanish = read_catalogue(LOCALES / "es.po")
    english = [in_own_words({"error": code}) for code in FROM_A_CLUBS_ADDRESS.split()]
    for folder in ("app/club", "core/club", "core/documents"):
        english += [found[2] for found in extract_from_dir(ROOT / folder, [("**.py", "python")])]
    texts = [
        re.sub(r"\{\w*\}", "", text)
        for message in english
        for forms in (message, spanish[message].string)
        for text in ([forms] if isinstance(forms, str) else forms)
    ]
    assert len(texts) > 400
    assert [text for text in texts if TECHNICAL.search(text)] == []
