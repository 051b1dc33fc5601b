"""What the lesson uses, beyond what every screen has."""

from dataclasses import dataclass

from app.state.matches import MatchStore
from app.state.ui import Ui


@dataclass(eq=False)
class LearnJob(Ui):
    matches: MatchStore
    """Only for the match that it offers at the end."""
