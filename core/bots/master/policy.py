"""How good each legal play looks from one seat's view."""

from __future__ import annotations

from collections.abc import Generator

from core.bots.master.features import Sight
from core.bots.master.network import evaluate, layers
from core.match.events import Play
from core.match.view import View

CLUB_SHARE = 0.25
"""The network was trained as a correction to this share of `club`'s score."""


def rate(view: View) -> Generator[None, None, dict[Play, float]]:
    """Higher is better, on the scale of log odds. It pauses before each play."""
    layers()
    yield
    sight, ratings = Sight(view), {}
    for play in view.legal:
        if isinstance(play, Play):
            yield
            club_score, features = sight.describe(play)
            ratings[play] = CLUB_SHARE * club_score + evaluate(features)
    return ratings
