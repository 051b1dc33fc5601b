"""Which language a page is in, and the pages' own catalogue."""

import gettext
import io
from importlib import resources

LANGUAGES = {"en": "English", "es": "Español"}


def choose_language(accept_language: str) -> str:
    """
    >>> choose_language("fr-CA, en;q=0.5, es-DO;q=0.8"), choose_language("es;q=0"), choose_language("es;q=x")
    ('es', 'en', 'en')
    """
    best, best_weight = "en", 0.0
    for offer in accept_language.lower().replace(" ", "").split(","):
        tag, _, given = offer.partition(";q=")
        try:
            weight = float(given or 1)
        except ValueError:
            continue
        if (language := tag.partition("-")[0]) in LANGUAGES and weight > best_weight:
            best, best_weight = language, weight
    return best


def catalogue(language: str) -> gettext.NullTranslations:
    if language == "en":
        return gettext.NullTranslations()
    compiled = resources.files(__package__).joinpath(f"locales/{language}.mo").read_bytes()
    return gettext.GNUTranslations(io.BytesIO(compiled))
