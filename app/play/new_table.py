"""Before a match on this device: a person or a bot in each seat."""

from __future__ import annotations

from functools import partial

import flet as ft

from app import routes
from app.play.job import PlayJob
from app.state.prompts import Option
from app.state.ui import Ui
from app.texts import _
from app.widgets import kit, theme
from app.widgets.drafts import use_draft
from app.widgets.frame import frame, title_bar
from app.widgets.hooks import use_once, watch
from app.widgets.house_rules import HouseRulesCard, HouseRulesScreen
from app.widgets.match_actions import start_match
from app.widgets.name_form import OfferedNames, name_field, remember_table, use_typed_names
from app.wording.names import BOT_NAMES, bot_levels
from core.match.record import Seating, paired
from core.match.seats import SEATS, TEAMS, Seat, Team, per_seat


@ft.component
def NewTableScreen(job: PlayJob, path: tuple[str, ...]) -> ft.Control:
    settings, levels = job.preferences.now, bot_levels()
    remembered = settings.seats if len(settings.seats) == len(SEATS) else ("",) * len(SEATS)
    usual = per_seat(lambda seat: remembered[seat] if remembered[seat] in levels else "")
    seats, set_seats = use_draft(job, f"{routes.NEW_TABLE}/seats", tuple[str, str, str, str], usual)
    typed = use_typed_names(job, routes.NEW_TABLE, per_seat(lambda s: BOT_NAMES[s] if seats[s] else ""))
    watch(typed)

    def choose(seat: Seat, level: str) -> None:
        if level or seats[seat]:
            typed.put(seat, BOT_NAMES[seat] if level else "")
        set_seats(per_seat(lambda s: level if s is seat else seats[s]))

    async def start() -> None:
        given = typed.tidied(job.players.now)
        names = per_seat(lambda seat: given[seat] or _("Player {n}").format(n=seat + 1))
        seating = Seating(per_seat(lambda seat: seats[seat] or None))
        await start_match(job, job.matches, settings.rules, paired(names), seating)
        people = ["" if seats[seat] else given[seat] for seat in SEATS]
        await remember_table(job, job.players, people)
        await job.preferences.set(seats=seats)

    def seat_row(seat: Seat) -> ft.Control:
        label, ink = _("Player {n}").format(n=seat + 1), theme.TEAM_INK[seat.team]
        name = name_field(
            label, typed.names[seat], ink, partial(typed.type, seat), expand=True, read_only=bool(seats[seat])
        )
        kind = levels.get(seats[seat], _("Person"))
        ask = partial(_ask_who, job, label, partial(choose, seat))
        return kit.row(
            [
                name,
                kit.button(
                    kind,
                    ask,
                    fill=theme.KEY,
                    name=f"{label}: {kind}",
                    width=theme.scaled(116),
                    size=15,
                    height=54,
                ),
            ]
        )

    def team_card(team: Team) -> ft.Control:
        title = kit.heading((_("Team 1"), _("Team 2"))[team], 16, theme.TEAM_INK[team])
        return kit.card(kit.column([title, *map(seat_row, team.seats)]))

    on_start = use_once(job, start)
    if path == ("rules",):
        return kit.keyed("rules", HouseRulesScreen(job, ()))
    presets = {_("Just me"): (0,), _("Two of us"): (0, 2), _("Four people"): (0, 1, 2, 3)}

    def seat_people(people: tuple[int, ...]) -> None:
        chosen = per_seat(lambda seat: "" if seat in people else seats[seat] or "club")
        typed.names = per_seat(lambda s: BOT_NAMES[s] if chosen[s] else "" if seats[s] else typed.names[s])
        set_seats(chosen)

    now = tuple(seat for seat in SEATS if not seats[seat])
    body = [
        kit.chips(
            [
                kit.chip(label, partial(seat_people, people), chosen=people == now)
                for label, people in presets.items()
            ]
        ),
        *map(team_card, TEAMS),
        OfferedNames(job, job.players, typed),
        HouseRulesCard(job, f"{routes.NEW_TABLE}/rules"),
    ]
    parts = [title_bar(job, _("Play")), kit.scrolling(body), kit.main_button(_("Start"), on_start)]
    return kit.keyed("seats", frame(job.display, parts))


def _ask_who(ui: Ui, title: str, on_choose: kit.Typed) -> None:
    async def ask() -> None:
        options = [Option(_("Person"), ""), *(Option(label, level) for level, label in bot_levels().items())]
        if (level := await ui.prompts.ask(title, options)) is not None:
            on_choose(level)

    ui.run(ask())
