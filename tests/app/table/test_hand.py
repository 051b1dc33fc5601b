"""A hand at the table, below the screen: its order, its size, its keys and the words about it."""

import asyncio
from dataclasses import replace

import pytest

from app.application import new_app
from app.play.local_table import LocalTable
from app.state.preferences import Preferences
from app.state.prompts import Option
from app.state.ui import Display
from app.table import commentary, memory
from app.table.hand import keys
from app.table.hand.control import HandControl
from app.table.hand.panel import PanelPlan
from app.table.hand.rack import FINGER, Rack
from app.table.hand.tools import Tool, tools_at
from app.table.hand.view import SHELF
from app.table.memory import TableMemory, TableNotes
from core.match.events import Bend, Pass, Start
from core.match.record import Seating
from core.match.rules import Rules
from core.match.seats import Seat, Team
from core.match.tiles import Tile
from tests.support.device import NAMED, scored
from tests.support.positions import deal, play

pytestmark = pytest.mark.anyio
PEOPLE, SOLO = (None,) * 4, (None, "club", "club", "club")
OPENING = (play(1, "7-6"), play(2, "6-5", 6), play(3, "5-2", 5))


@pytest.fixture
def app(storage):
    return new_app(storage, "/", Display(390, 844))


async def sit(app, bots=PEOPLE, **rules):
    """At match "one", where Ana is to play and the ends are 7 and 2."""
    events = [Start(Team.B), deal("7-2 7-0 9-0", "7-6 8-2 8-0", "6-5", "5-2"), *OPENING]
    record = replace(scored("one", *events), seating=Seating(bots), rules=Rules(**rules))
    table = LocalTable(
        app.matches, await app.matches.load("one") or await app.matches.save(record), Preferences
    )
    table.lift_curtain()
    return table, HandControl(app, table, await TableMemory.open(app, "one"))


async def stored_notes(app, control):
    async with asyncio.timeout(10):
        while await app.collection(TableNotes).get("one") != control.memory.notes:  # noqa: ASYNC110
            await asyncio.sleep(0.005)


async def test_an_arranged_hand_stays_so_through_a_play_an_undo_and_reopening(app):
    table, control = await sit(app, SOLO)
    control.sort()
    control.pick_up(Tile(7, 0))
    control.drop_on_tile(control.tiles[1])
    arranged = control.tiles
    assert arranged[1] == Tile(7, 0)
    await table.act(play(0, "7-0", 7))
    assert control.tiles == arranged[:1] + arranged[2:]
    await table.undo()
    assert control.tiles == arranged
    await stored_notes(app, control)
    assert (await sit(app))[1].tiles == arranged


async def test_undo_works_while_a_bots_move_is_being_stored(app, monkeypatch):
    table, control = await sit(app, SOLO)
    before, save = control.tiles, app.matches.save
    await table.act(play(0, "7-0", 7))

    async def slow_save(*arguments, **named):
        await asyncio.sleep(0)
        return await save(*arguments, **named)

    monkeypatch.setattr(app.matches, "save", slow_save)
    await asyncio.gather(table._step(play(1, "8-2", 2)), table.undo())
    assert control.tiles == before


async def test_a_held_tile_waits_for_its_way_and_can_be_put_back(app):
    table, control = await sit(app, SOLO)
    control.hold(Tile(7, 0))
    assert [way.bend for way in control.ways] == [None, Bend.LEFT, Bend.RIGHT]
    control.put_back()
    assert (control.ways, control.turning) == ((), False)
    control.hold(Tile(7, 0))
    control.choose_way(Bend.RIGHT)
    control.choose_way(Bend.LEFT)
    await asyncio.gather(*app.tasks)
    assert [(move.tile, move.bend) for move in table.view.known.moves[3:]] == [(Tile(7, 0), Bend.RIGHT)]


async def test_each_person_has_their_own_sort_and_turn(app):
    table, control = await sit(app)
    control.sort()
    control.toggle_turning()
    assert (control.turning, [tile.pips for tile in control.tiles]) == (
        True,
        sorted((tile.pips for tile in control.tiles), reverse=True),
    )
    await table.act(play(0, "7-0", 7))
    table.lift_curtain()
    assert (table.view.known.seat, control.turning, control.message) == (Seat.EAST, False, "")
    assert list(control.tiles) == sorted(control.tiles, reverse=True)
    await stored_notes(app, control)


@pytest.mark.parametrize(
    "notes",
    ['{"orders": [1]}', '{"at": "x"}', '{"orders": {"0": 4}, "sorts": {"0": 9}}', '{"orders": {"0": "1-1"}}'],
)
async def test_notes_that_make_no_sense_leave_the_hand_in_order(app, storage, notes):
    await storage.swap("table/one", None, notes)
    table, control = await sit(app)
    assert control.tiles == table.view.known.hand


async def test_only_the_latest_matches_notes_are_kept(app, monkeypatch):
    monkeypatch.setattr(memory, "MATCHES_KEPT", 3)
    for at, name in enumerate(["one", "a", "b", "c"]):
        await app.collection(TableNotes).put(name, TableNotes(at + 1))
    await TableMemory.open(app, "one")
    assert set(await app.collection(TableNotes).all()) == {"one", "b", "c"}


@pytest.mark.parametrize(
    ("bots", "own", "rules", "listed"),
    [
        (PEOPLE, None, {}, "N L D S T Esc"),
        (SOLO, Tool("Undo", "U", None), {"five_doubles": False}, "N D U H S T Esc"),
    ],
)
async def test_the_help_lists_only_keys_that_work_there(app, bots, own, rules, listed):
    table, control = await sit(app, bots, **rules)
    lines = keys.help_text(table, tools_at(table, control, own)).splitlines()
    assert [line.partition(":")[0] for line in lines[1:]] == listed.split()


@pytest.mark.parametrize("size", [(360, 640), (390, 844), (640, 360), (740, 360), (844, 390), (820, 1180)])
@pytest.mark.parametrize("tiles", range(11))
def test_a_hand_fits_its_room_in_cells_a_finger_wide(size, tiles):
    plan = PanelPlan.of(Display(*size))
    rack = Rack.fitting(tiles, plan.width, plan.hand_height)
    assert rack.cell_width * -(-tiles // rack.rows) <= plan.width
    assert (rack.cell_width >= FINGER, rack.half >= 34) == (True, True)
    assert rack.height + SHELF <= size[1] - 130


def test_the_felt_names_the_last_pass_before_any_later_tile():
    names, moves = commentary.table_names(NAMED, ()), (play(0, "7-2"), Pass(Seat.EAST), play(2, "7-6", 7))
    assert commentary.latest(moves, Seat.SOUTH, names) == "Ben passed on 7 and 2"
    assert commentary.latest(moves, Seat.EAST, names) == "Cruz played 7-6"


async def test_a_long_menu_folds_its_later_rows_away_and_keeps_what_destroys_in_sight(app):
    choices = [
        Option(name, None, destroys=name == "delete") for name in ["a", "b", "c", "d", "e", "f", "delete"]
    ]
    shown = []
    asking = asyncio.create_task(app.prompts.menu("", "", choices))
    for _menu in range(2):
        await asyncio.sleep(0)
        options = app.prompts.question.options
        shown.append([option.label for option in options])
        app.prompts.question.answer_with(options[-2].value)
    await asking
    assert shown == [["a", "b", "c", "d", "Other choices", "delete"], ["e", "f"]]
