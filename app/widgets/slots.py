"""Parts of one job that show inside another's screen. The shell hands them over, so jobs import no job."""

from __future__ import annotations

from collections.abc import Callable, Coroutine
from typing import Any, TypeAlias

import flet as ft

from app.state.match_links import TournamentEntry
from core.match.events import Event
from core.match.record import Record

Review: TypeAlias = Callable[[Record, int, str], ft.Control]
"""Given a game's number, and the route that Back leads to."""
AddEvent: TypeAlias = Callable[[Event], Coroutine[Any, Any, None]]
TournamentStrip: TypeAlias = Callable[[Record, TournamentEntry, AddEvent], ft.Control]
TournamentButton: TypeAlias = Callable[[Record, TournamentEntry], ft.Control]
"""Takes the place of Rematch."""
ClubButton: TypeAlias = Callable[[Record], ft.Control]
"""Takes the place of Rematch, in a match of the club's evening."""
