"""History and the club's ladder follow a tournament that counts."""

import asyncio
import time
from dataclasses import replace
from datetime import UTC, datetime

import pytest

from app.application import new_app
from app.state.club_store import new_copy, random_id
from app.state.desks import FILES, StoredDesk, add_desk
from app.state.ui import Display
from app.tournament.club_results import share_results
from app.tournament.local_desk import LocalDesk
from core.club.ladder import counted
from core.documents.device.membership import new_membership
from core.match.events import Score
from core.match.record import Pair
from core.match.seats import Team
from core.tournament import events as ev
from core.tournament.choice import FormatChoice, Kind
from core.tournament.desk.transition import replay
from tests.support.device import scored

pytestmark = pytest.mark.anyio
TEAMS = (Pair(("Ana", "Cruz")), Pair(("Ben", "Dee")), Pair(("Eli", "Fay")), Pair(("Gil", "Hal")))
PEOPLE = [name for team in TEAMS for name in team.players]
CALLED = time.time() - 7200


class Club:
    """A single elimination: K1 is Ana's team against Gil's, K2 is Ben's against Eli's, and then F1."""

    def __init__(self, storage):
        self.app, self.now = new_app(storage, "/", Display(390, 844)), CALLED

    async def start(self, players=PEOPLE):
        app, stamp = self.app, {"by": "desk", "at": CALLED}
        await app.club.adopt(new_copy(new_membership("Club", random_id)), 0)
        await app.club.edit(lambda edits: edits.add_players(players))
        await app.find("club.sharing.keeping_up.keep_up")()
        self.background = set(app.tasks)
        events = [
            ev.Configure({"format": FormatChoice(Kind.SINGLE_ELIMINATION)}, **stamp),
            ev.AddTeams(TEAMS, True, **stamp),
            ev.Draw(("t1", "t2", "t3", "t4"), **stamp),
        ]
        await self.open(replay("cup", events))

    async def open(self, state):
        name = await add_desk(self.app.storage, desks := self.app.collection(StoredDesk), state)
        self.desk = LocalDesk(self.app, name, await desks.get(name), await self.app.storage.get(FILES + name))

    async def do(self, kind, *values, **keys):
        self.now += 900
        await self.desk.change(kind(*values, **keys, by="desk", at=self.now, force=True))
        async with asyncio.timeout(30):
            assert all(await asyncio.gather(*self.app.tasks - self.background))

    async def play(self):
        await self.do(ev.SetResult, "K1", "t1", (150, 41))
        await self.do(ev.SetResult, "K2", "t2", (150, 42))
        await self.do(ev.SetResult, "F1", "t1", (150, 43))

    async def kept_on_a_phone(self, *games):
        """K2, with the sides the other way round."""
        started = datetime.fromtimestamp(CALLED + 60, UTC).isoformat()
        record = scored("phone", *games, teams=(TEAMS[2], TEAMS[1]), started=started)
        await self.app.club.edit(lambda edits: replace(edits, device="other").put_match(record))

    @property
    def ladder(self):
        assert not self.app.club.club.conflicts
        return wins(counted(self.app.club.club.matches))

    async def history(self):
        return wins(await self.app.matches.summaries())


def wins(matches):
    """Each as one of its winners, and the losers' total."""
    return sorted((one.teams[one.winner].players[0], min(one.totals)) for one in matches)


@pytest.fixture
async def club(storage):
    yield (club := Club(storage))
    for task in club.app.tasks:
        task.cancel()


async def test_the_clubs_own_event_counts_by_itself_and_each_later_change_follows(club):
    await club.start()
    await club.play()
    assert club.ladder == await club.history() == [("Ana", 41), ("Ana", 43), ("Ben", 42)]
    await club.do(ev.SetResult, "F1", "t2", (44, 160))
    assert club.ladder == await club.history() == [("Ana", 41), ("Ben", 42), ("Ben", 44)]
    await club.do(ev.SetResult, "K1", "t4", forfeit=True)  # It clears the final too.
    assert club.ladder == await club.history() == [("Ben", 42)]
    await club.do(ev.Undo, len(club.desk.state.log) - 1)
    assert club.ladder == await club.history() == [("Ana", 41), ("Ben", 42), ("Ben", 44)]
    await club.do(ev.SetResult, "K2", "t3", (45, 150))
    await club.do(ev.SetResult, "F1", "t3", (46, 150))
    assert club.ladder == await club.history() == [("Ana", 41), ("Eli", 45), ("Eli", 46)]


async def test_a_cleared_final_takes_the_places_back_and_an_earlier_copy_does_not(club):
    def champions():
        (results,) = club.app.club.club.tournaments.values()
        return [one.team for one in results.finishers if one.place == 1]

    await club.start()
    earlier = club.desk.state
    await club.play()
    await share_results(club.app, earlier)
    assert champions() == [TEAMS[0]]
    await club.do(ev.ClearResult, "F1")
    assert champions() == []
    await club.do(ev.SetResult, "F1", "t2", (44, 150))
    assert champions() == [TEAMS[1]]


async def test_an_event_of_strangers_waits_to_be_counted_and_one_taken_off_stays_off(club):
    await club.start(PEOPLE[:4])
    await club.play()
    assert club.ladder == []
    await club.desk.count(True)
    assert len(club.ladder) == 3
    await club.desk.count(False)
    await club.do(ev.SetResult, "F1", "t1", (150, 44))
    await club.open(club.desk.state)
    await club.do(ev.SetResult, "F1", "t1", (150, 45))
    assert club.ladder == await club.history() == []
    await club.desk.count(True)
    assert club.ladder == await club.history() == [("Ana", 41), ("Ana", 45), ("Ben", 42)]


async def test_a_second_desk_carries_on_what_the_first_has_counted(club):
    await club.start([])
    await club.play()
    await club.desk.count(True)
    await club.open(club.desk.state)
    await club.do(ev.SetResult, "K1", "t1", forfeit=True)
    assert club.ladder == [("Ana", 43), ("Ben", 42)]


@pytest.mark.parametrize("is_late", [False, True])
@pytest.mark.parametrize("first_game", [42, 24])
async def test_a_match_that_a_phone_kept_counts_once_with_the_desks_result(club, is_late, first_game):
    await club.start()
    if is_late:
        await club.play()
    await club.kept_on_a_phone(Score(Team.A, first_game), Score(Team.B, 150))
    await (club.desk.count() if is_late else club.play())
    assert club.ladder == [("Ana", 41), ("Ana", 43), ("Ben", 42)]
    await club.do(ev.ClearResult, "K2")
    assert club.ladder == [("Ana", 41)]
    await club.do(ev.SetResult, "K2", "t3", (99, 150))
    assert club.ladder == [("Ana", 41), ("Eli", 99)]
    assert is_late or club.app.club.club.match("phone").record.events[0] == Score(Team.A, first_game)


async def test_a_match_counts_for_those_who_played_it_and_not_for_a_later_substitute(club):
    await club.start()
    await club.do(ev.SetResult, "K1", "t1", (150, 41))
    await club.do(ev.EditTeam, "t1", Pair(("Zoe", "Cruz")))
    await club.do(ev.SetResult, "K2", "t2", (150, 42))
    await club.do(ev.SetResult, "F1", "t1", (150, 43))
    assert club.ladder == [("Ana", 41), ("Ben", 42), ("Zoe", 43)]


async def test_what_the_keeper_has_removed_or_forgotten_does_not_return(club):
    await club.start()
    await club.play()
    (removed,) = (one.id for one in club.app.club.club.matches if 42 in one.totals)
    await club.app.club.edit(lambda edits: edits.remove_match(removed))
    await club.app.club.edit(lambda edits: edits.forget("Cruz", int(time.time()) + 1))
    await club.do(ev.SetResult, "K2", "t2", (150, 52))
    await club.do(ev.SetResult, "F1", "t1", (150, 53))
    assert club.ladder == [("Ana", 41), ("Ana", 53)]
    assert "Cruz" not in str((club.app.club.club.matches, club.app.club.club.tournaments))
