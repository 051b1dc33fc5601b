"""What the review uses, beyond what every screen has."""

from dataclasses import dataclass

from app.state.matches import MatchStore
from app.state.ui import Ui


@dataclass(eq=False)
class ReviewJob(Ui):
    matches: MatchStore
