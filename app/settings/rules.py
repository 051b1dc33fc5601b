"""The rules in force in plain words, with drawn tiles."""

from __future__ import annotations

from collections.abc import Iterator

import flet as ft

from app import routes
from app.state.ui import Ui
from app.texts import _
from app.widgets import kit, theme
from app.widgets.frame import frame, title_bar
from app.widgets.hooks import watch
from app.widgets.house_rules import HouseRulesCard
from app.widgets.rule_cards import bonus_meanings
from app.widgets.tile import TileFace
from app.wording.games import reason
from app.wording.names import Names
from app.wording.rules import bonus_name
from core.match.record import Pair
from core.match.rules import (
    BlockWinner,
    Bonuses,
    BonusKind,
    CountedPips,
    FirstOpener,
    LaterOpener,
    Rules,
    TiedBlock,
    TileSet,
)
from core.match.scoring import settle_block
from core.match.seats import SEATS, Seat, Team, per_seat
from core.match.tiles import Tile, count_pips

_HALF = 26
_EXAMPLE_NAMES = Names((Pair(("Ana", "Cruz")), Pair(("Ben", "Dee"))))
_EXAMPLE_HANDS = ("6-5 5-5", "6-4", "4-3", "6-3 5-0")


@ft.component
def RulesScreen(ui: Ui, _path: tuple[str, ...]) -> ft.Control:
    watch(ui.preferences)
    rules = ui.preferences.now.rules
    about = _("A game is one deal; a match is games up to {target}.").format(target=rules.target)
    source = _("As the “Bones for the Brotherhood” tournament plays.")
    body = [
        HouseRulesCard(ui, routes.HOUSE_RULES),
        kit.muted(f"{source} {about}" if rules == Rules() else about),
        _settled(
            _("This mark shows a point that the tournament’s sheet leaves open, and how Bones settles it.")
        ),
        _section(_("Who starts"), *_starting(rules)),
        _section(_("The deal"), *_dealing(rules)),
        _section(_("Playing"), *_playing(rules)),
        _section(_("Going out"), *_going_out(rules)),
        _section(_("A block"), *_blocking(rules)),
        *([_section(_("Bonuses"), *_bonuses(rules))] if rules.bonuses != Bonuses() else []),
        _section(
            _("Winning"),
            kit.text(_("The first team to reach {target} wins the match.").format(target=rules.target)),
        ),
        _section(_("The tournament"), *_tournament()),
    ]
    return frame(ui.display, [title_bar(ui, _("Rules")), kit.scrolling(body)])


def _starting(rules: Rules) -> Iterator[ft.Control]:
    if rules.first_opener is FirstOpener.DRAW:
        yield kit.text(
            _("Each team turns up a tile, and the higher starts the first game. Both tiles go back.")
        )
        yield _settled(_("More pips is higher. With equal pips, the tile with the higher half wins."))
        yield kit.row([_tiles("6-4"), kit.muted(_("beats")), _tiles("5-5")])
    else:
        yield kit.text(
            _(
                "Whoever holds the highest double opens the first game with it. With no double, the highest"
                " tile does."
            )
        )
    later = {
        LaterOpener.WINNING_TEAM: _("After that, either partner of the team that won a game opens the next."),
        LaterOpener.WINNING_PLAYER: _(
            "After that, the player who went out or won the block opens the next game."
        ),
        LaterOpener.ROTATING: _("After that, each seat opens in turn."),
    }
    yield kit.text(later[rules.later_opener])


def _dealing(rules: Rules) -> Iterator[ft.Control]:
    if rules.set is TileSet.DOUBLE_NINE:
        yield kit.text(_("Everyone takes ten tiles. The other fifteen sleep: nobody ever draws them."))
    else:
        yield kit.text(_("The set is double-six, and everyone takes seven tiles."))
    if rules.five_doubles:
        yield _tiles("6-6 5-5 4-4 2-2 0-0", upright=True)
        yield kit.text(
            _(
                "With five doubles you may lay your hand down, and everyone takes new tiles with no "
                "score. If your team was to start, the start passes to the others."
            )
        )
        yield _settled(
            _(
                "More than five counts too. Decide before the first tile. The first lay-down stands, "
                "and each new deal is judged afresh, so the start can come back."
            )
        )


def _playing(rules: Rules) -> Iterator[ft.Control]:
    top = rules.highest
    line = [(2, top), (top, top), (top, 5), (5, 3)]
    faces = [TileFace(first, second, _HALF, first == second) for first, second in line]
    yield kit.text(_("Partners sit opposite each other. The player on your right goes after you."))
    yield kit.named(
        ", ".join(f"{first}-{second}" for first, second in line), kit.row(faces, 1), container=True
    )
    yield kit.text(
        _(
            "Match a number at either end of the line. A double lies crossways and opens no new "
            "end. Turn a corner whenever you like."
        )
    )
    yield kit.text(_("If nothing fits, you pass."))
    yield _settled(_("If something fits, you must play."))


def _going_out(rules: Rules) -> Iterator[ft.Control]:
    if rules.counted_pips is CountedPips.OPPONENTS:
        yield kit.text(
            _(
                "Play your last tile and your team scores the pips left in your two opponents’ hands. "
                "Your partner’s don’t count."
            )
        )
    else:
        yield kit.text(
            _("Play your last tile and your team scores the pips left in every hand, your partner’s too.")
        )
    yield _settled(_("A last tile that also shuts both ends is still going out."))
    if rules.capicua:
        yield kit.text(_("Capicúa: it scores double.") + " " + bonus_meanings()[BonusKind.CAPICUA])


def _blocking(rules: Rules) -> Iterator[ft.Control]:
    winner = {
        BlockWinner.LOWEST_PLAYER: _(
            "The one player with the lowest count wins for their team, even if that team’s sum is higher."
        ),
        BlockWinner.LOWEST_TEAM: _("The team with the lower sum wins."),
        BlockWinner.BLOCKER_OR_NEXT: _(
            "The player who laid the last tile and the next player compare counts, and the lower wins for "
            "their team."
        ),
    }
    tied = {
        TiedBlock.OTHER_TEAM_STARTS: _(
            "If opponents are level, nobody scores, and the team that didn’t start that game starts the next."
        ),
        TiedBlock.SAME_TEAM_STARTS: _(
            "If opponents are level, nobody scores, and the same team starts again."
        ),
        TiedBlock.OPENER_WINS: _("If opponents are level, the team that opened the game wins it."),
    }
    yield kit.text(_("When nobody can play, everyone shows their tiles.") + " " + winner[rules.block_winner])
    counts = per_seat(lambda seat: count_pips(map(Tile.parse, _EXAMPLE_HANDS[seat].split())))
    for seat in SEATS:
        yield _hand(_EXAMPLE_NAMES.seat(seat), seat.team, _EXAMPLE_HANDS[seat], counts[seat])
    yield kit.text(reason(settle_block(rules, counts, blocker=Seat.EAST), rules, _EXAMPLE_NAMES))
    yield _settled(_("Someone who holds only 0-0 counts 0, but hasn’t gone out."))
    yield _settled(tied[rules.tied_block])


def _bonuses(rules: Rules) -> Iterator[ft.Control]:
    points = {kind: (each,) for kind, each in rules.bonuses.for_plays.items()}
    for kind, amounts in {**points, BonusKind.FIRST_GAMES: rules.bonuses.first_games}.items():
        if amounts:
            yield kit.text(
                f"{bonus_name(kind)} {', '.join(f'+{each}' for each in amounts)}. {bonus_meanings()[kind]}"
            )
    yield _settled(
        _(
            "A bonus counts at once, but only the end of a game can end the match. If both teams are then at "
            "the target, the higher total wins, and level totals play on."
        )
    )


def _tournament() -> Iterator[ft.Control]:
    yield kit.text(
        _(
            "Two lost matches put a team out. If the unbeaten team loses the final, the final is played "
            "once more."
        )
    )
    yield kit.text(_("A bye is neither a win nor a loss. A forfeit is a loss."))
    yield _settled(
        _("A team that withdraws forfeits each match that it would have played, and wins nothing after that.")
    )
    yield _settled(
        _("If both finalists withdraw, the one with fewer losses wins. If level, the desk chooses.")
    )


def _section(title: str, *parts: ft.Control) -> ft.Control:
    return kit.card(kit.column([kit.heading(title, 18, theme.ACCENT), *parts]))


def _settled(words: str) -> ft.Control:
    diamond = ft.Container(
        width=9, height=9, bgcolor=theme.ACCENT, rotate=0.785, margin=ft.Margin(3, 5, 0, 0)
    )
    mark = ft.Semantics(label=_("Settled by Bones:"), content=diamond)
    return kit.row([mark, kit.muted(words, 15, expand=True)], vertical_alignment=ft.CrossAxisAlignment.START)


def _tiles(written: str, *, upright: bool = False) -> ft.Control:
    faces = [TileFace(int(tile[0]), int(tile[2]), _HALF, upright) for tile in written.split()]
    return kit.named(", ".join(written.split()), kit.row(faces, 6, tight=True), container=True)


def _hand(player: str, team: Team, tiles: str, count: int) -> ft.Control:
    ink = theme.TEAM_INK[team]
    return kit.row(
        [kit.text(player, 16, ink, width=56), kit.figure(str(count), 20, ink, width=32), _tiles(tiles)]
    )
