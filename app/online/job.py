"""What online play uses, beyond what every screen has."""

from dataclasses import dataclass

from app.device.storage import Storage
from app.state.matches import MatchStore
from app.state.ui import Ui


@dataclass(eq=False)
class OnlineJob(Ui):
    matches: MatchStore
    storage: Storage
