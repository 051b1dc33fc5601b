"""The app's words in the language in use. The catalogues are in assets/locales."""

from __future__ import annotations

import gettext
import io
from collections.abc import Iterable
from importlib import resources

from core.errors import Phrase, Refusal

LANGUAGES = {"en": "English", "es": "Español"}

_catalogue = gettext.NullTranslations()


def choose_language(preferred: Iterable[str]) -> str:
    """
    >>> choose_language(["", "fr-CA", "es-DO", "en"])
    'es'
    """
    return next((tag[:2].lower() for tag in preferred if tag[:2].lower() in LANGUAGES), "en")


def use_language(language: str) -> None:
    global _catalogue  # noqa: PLW0603 - a process shows one person's app, in one language
    if language == "en":
        _catalogue = gettext.NullTranslations()
    else:
        compiled = resources.files("assets").joinpath(f"locales/{language}.mo").read_bytes()
        _catalogue = gettext.GNUTranslations(io.BytesIO(compiled))


def _(message: str) -> str:
    return _catalogue.gettext(message)


def ngettext(one: str, many: str, count: int) -> str:
    """The singular or the plural, with {n} filled in."""
    return _catalogue.ngettext(one, many, count).replace("{n}", str(count))


def translated(phrase: Phrase) -> str:
    return _(phrase.template).format(*phrase.values)


def explain(refusal: Refusal) -> str:
    details = {
        name: translated(value) if isinstance(value, Phrase) else value
        for name, value in refusal.details.items()
    }
    return _(refusal.template).format(**details)


def listed(items: Iterable[str]) -> str:
    """
    >>> listed(["Ana", "Ben", "Cruz"])
    'Ana, Ben and Cruz'
    """
    *first, last = items
    return _("{first} and {last}").format(first=", ".join(first), last=last) if first else last
