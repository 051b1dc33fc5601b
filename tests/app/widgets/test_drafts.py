"""What was entered in a form is there again after the phone has closed the app."""

import asyncio
import time

import pytest

from app.application import new_app
from app.club.evening.store import EveningStore
from app.device import services, taps
from app.state.desks import FILES, StoredDesk
from app.state.drafts import KEPT_SECONDS, StoredDraft
from app.state.ui import Display
from app.tournament import list_screen
from app.tournament.team_list import screen as add_teams
from app.widgets.server_card import ServerStatus
from core.club.evening import events
from core.match.events import Count, Score
from core.match.seats import Team
from core.messages import tournament_file
from core.tournament.desk.transition import replay
from core.tournament.events import AddTeams, Configure, Draw
from tests.support.desks import STAMP, TEAMS
from tests.support.device import scored
from tests.support.screen import Screen

pytestmark = pytest.mark.anyio
PLAYED = (Score(Team.A, 41), Count((31, 12, 7, 14)))
LIST = f"Team,Player 1,Friend,Notes\nTigres,José,Ana,{'long ' * 60}\nÑandú,Raúl,Inés,\nTarde,Mía,Zoe,\n"


@pytest.fixture
async def phone(storage, monkeypatch):
    """Each call starts the app again, on a device with a match, a player and two tournaments."""
    app, running = new_app(storage, "/", Display(390, 844)), []
    await app.matches.save(scored("m", *PLAYED))
    drawn = [AddTeams(TEAMS, True, **STAMP), Draw(("t1", "t2", "t3", "t4"), **STAMP)]
    for name, steps in (("empty", []), ("drawn", drawn)):
        state = replay(name, [Configure({"tables": 2}, **STAMP), *steps])
        await storage.swap(FILES + name, None, tournament_file.dumps(state))
        await app.collection(StoredDesk).put(name, StoredDesk(name))

    async def nothing(_on):
        pass

    async def pick_files(_most):
        return [("list.csv", LIST.encode())]

    monkeypatch.setattr(taps, "NATIVE_MOMENT_SECONDS", 0)
    monkeypatch.setattr(add_teams, "_TYPING_PAUSE_SECONDS", 0)
    monkeypatch.setattr(list_screen, "use_server", lambda _ui: ServerStatus("", failed=True))
    monkeypatch.setattr(services, "keep_awake", nothing)
    monkeypatch.setattr(services, "pick_files", pick_files)

    async def start(route="/"):
        while running:
            running.pop().kill()
        running.append(await Screen().start(storage, route))
        return running[0]

    yield start
    running.pop().kill()
    await asyncio.sleep(0)


async def do(screen, steps):
    for step in steps:
        await (screen.type(*step) if isinstance(step, tuple) else screen.tap(step))


async def events_of(screen):
    return (await screen.app.matches.load("m")).record.events


FORMS = {
    "/match/m/won-1": ["1", "2", "Plus", "Tap tiles", "9 pips", "4 pips", "6 pips"],
    "/match/m/blocked": ["31", "12", "Keypad", "7"],
    "/match/m/blocked/1": ["Ben: 12", "6"],
    "/match/m/carry": ["6", "Next…", "8"],
    "/match/m/draw": ["9 pips", "4 pips", "6 pips"],
    "/match/m/names": [("Our player", "Anita")],
    "/match/m/substitute": ["Cruz", ("Who takes the seat?", "Eli")],
    "/new": [("Their partner", "Eli"), "Ana", "3 players"],
    "/play": ["Two of us", ("Player 1", "Eli")],
    "/house-rules": ["Adjust these rules", "Target: more", ("A name for these rules", "Fridays")],
    "/night": ["Fixed pairs", "Ana", "Cruz", "Ben", ("Name of the evening (optional)", "Fridays")],
    "/shared-club": [("The club’s name", "Tuesdays")],
    "/tournaments": [("Tournament name", "Cup")],
    "/desk/empty/settings": ["As many as needed", "30 min", "Cuba…", ("Wi-Fi name", "Hall")],
    "/desk/empty/format": ["Teams: more", "Tables: less", "Single elimination…"],
    "/desk/empty/announcement": [("Announcement", "Lunch " * 30)],
    "/desk/drawn/team/t1": [("Player 2", "Eli")],
    "/desk/drawn/score/W1": [("Ana 0 & Cruz 0", "163")],
    "/desk/empty/add": [("One team a line", "Ana & Cruz\nBen & Dee\nEli\nMae"), "Pair the…", "Check them in"],
}
FROM_A_FILE = [
    "Open a file",
    "Column Notes…",
    "Paid",
    "Leave out Tarde",
    "Edit Tigres…",
    ("Player 1", "Pepe"),
    "Done",
]


@pytest.mark.parametrize(("route", "steps"), [*FORMS.items(), ("/desk/empty/add", FROM_A_FILE)])
async def test_a_form_reopens_as_it_was_until_it_is_left(phone, storage, route, steps):
    screen = await phone(route)
    untouched = screen.words
    await do(screen, steps)
    entered = screen.words
    assert entered != untouched

    for opened_at in ("/", route):
        screen = await phone(opened_at)
        assert (screen.app.navigator.route, screen.words) == (route, entered)
    await screen.tap("Back")
    assert await storage.keys(StoredDraft.PREFIX) == []


async def test_an_evenings_forms(phone):
    screen = await phone()
    store = EveningStore(screen.app)
    await store.begin(events.EveningSettings(), [("Ana", "Cruz"), ("Ben", "Dee")])
    (match,) = await store.start(store.log.next_lineups)
    for route, step in {
        f"/night/score/{match}": ("Ana & Cruz", "150"),
        "/night/settings": ("Name of the evening (optional)", "Fridays"),
        "/night/here": ("Someone new", "Eli"),
    }.items():
        await (await phone(route)).type(*step)
        assert "=".join(step) in (await phone()).words


async def test_a_restored_correction_goes_on_where_it_was_and_is_saved_once(phone, storage):
    await do(await phone("/match/m/won-0/0"), ["1"])
    screen = await phone()
    await do(screen, ["4", "Save…"])
    assert (screen.app.navigator.route, await events_of(screen)) == (
        "/match/m",
        (Score(Team.A, 14), PLAYED[1]),
    )
    assert await storage.keys(StoredDraft.PREFIX) == []


@pytest.mark.parametrize("opened_at", ["/", "/match/m/won-1"])
async def test_an_entry_saved_just_before_the_app_closed_is_not_offered_again(phone, storage, opened_at):
    screen = await phone("/match/m/won-1")
    await screen.tap("9")
    ((key, draft),) = (await storage.items(StoredDraft.PREFIX)).items()
    await screen.tap("Save…")
    await storage.swap(key, None, draft)
    await storage.swap("visit/m", await storage.get("visit/m"), None)

    screen = await phone(opened_at)
    assert screen.app.navigator.route == "/match/m"
    assert screen.app.prompts.notice.startswith("This has changed since.")
    assert await events_of(screen) == (*PLAYED, Score(Team.B, 9))
    assert await storage.keys(StoredDraft.PREFIX) == []


async def test_a_form_that_has_gone_is_tried_once_and_an_old_or_damaged_draft_is_dropped(phone, storage):
    drafts = (await phone()).app.collection(StoredDraft)
    await drafts.put("gone", StoredDraft('"x"', time.time(), route="/desk/deleted/add"))
    await drafts.put("old", StoredDraft('"x"', time.time() - KEPT_SECONDS - 1, route="/new"))
    await drafts.put("%2Fnew%2Fnames", StoredDraft('["Ana"]', time.time()))
    assert [(await phone()).app.navigator.route for _start in range(2)] == ["/desk/deleted/add", "/"]
    assert "Our player=" in (await phone("/new")).words
    assert await storage.keys(StoredDraft.PREFIX) == ["draft/gone"]


async def test_a_match_opened_since_comes_before_a_form(phone):
    await (await phone("/new")).type("Our player", "Eli")
    await phone("/match/m")
    assert (await phone()).app.navigator.route == "/match/m"
    assert "Our player=Eli" in (await phone("/new")).words
