"""QR codes as inline SVG."""

from functools import lru_cache

import segno
from markupsafe import Markup
from segno.helpers import make_wifi_data

from core.tournament.facts import TournamentSettings


@lru_cache(maxsize=600)
def qr_code(text: str) -> Markup:
    # A fixed mask saves trying all eight, which is most of the work for a hall's worth of cards.
    code = segno.make_qr(text, error="m", mask=2, encoding="utf-8")
    return Markup(code.svg_inline(omitsize=True, border=4, light="#fff", svgclass=None, lineclass=None))


def wifi_text(settings: TournamentSettings) -> str:
    """What a phone's camera reads as "join this network".

    >>> wifi_text(TournamentSettings(wifi_name="Hall", wifi_password="bones"))
    'WIFI:T:WPA;S:Hall;P:bones;;'
    """
    password = settings.wifi_password or None
    return make_wifi_data(settings.wifi_name, password, "WPA" if password else None)
