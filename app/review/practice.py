"""Play from here: a new match from a position, against the strongest bots."""

from __future__ import annotations

from dataclasses import replace

from app import routes
from app.review.analysis import seats_to_review
from app.review.job import ReviewJob
from app.state.matches import new_record
from app.state.prompts import Option
from app.state.ui import Ui
from app.texts import _
from app.widgets import theme
from app.wording.names import BOT_NAMES, Names
from core import bots, review
from core.match.names import fold
from core.match.record import Record, Seating, paired, player_at
from core.match.seats import SEATS, Seat, per_seat
from core.table.public import MAX_NAME


def own_seat(record: Record, own_name: str) -> Seat | None:
    """The only person's, or else the one under this device's online name."""
    seats = seats_to_review(record)
    if len(seats) > 1:
        seats = tuple(s for s in seats if own_name and fold(player_at(record.teams, s)) == fold(own_name))
    return seats[0] if len(seats) == 1 else None


async def play_from(
    job: ReviewJob, record: Record, number: int, step: int, names: Names, to_move: Seat
) -> None:
    own = own_seat(record, job.preferences.now.own_name)
    seat = own if own is to_move else await _ask_whose_tiles(job, names, own)
    if seat is None:
        return
    is_person = seat in seats_to_review(record)
    name = names.seat(own) if own is not None else names.seat(seat) if is_person else _("You")
    practice = practice_record(record, number, step, seat, name)
    await job.matches.save(practice)
    job.navigator.open(routes.table(practice.id))


def practice_record(record: Record, number: int, step: int, seat: Seat, name: str) -> Record:
    # Marked, so that a replayed win doesn't add to the player's own record.
    marked = _("{player} (practice)").format
    player = marked(player=name.removesuffix(marked(player=""))[:MAX_NAME])
    players = per_seat(lambda s: player if s is seat else BOT_NAMES[s])
    events = review.replay_from(record, number, step)
    levels = per_seat(lambda s: None if s is seat else bots.LEVELS[-1])
    seating = Seating(levels, frozenset(SEATS), replayed=len(events))
    return replace(new_record(record.rules, paired(players)), events=events, seating=seating)


async def _ask_whose_tiles(ui: Ui, names: Names, own: Seat | None) -> Seat | None:
    mine = [] if own is None else [Option(_("My own tiles"), own, theme.ACCENT_FILL)]
    others = [Option(_("{player}’s hand").format(player=names.seat(s)), s) for s in SEATS if s is not own]
    return await ui.prompts.ask(_("Play from here"), [*mine, *others])
