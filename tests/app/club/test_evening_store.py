"""An evening on a device: in step with its records, and with another tab."""

import pytest

from app.application import new_app
from app.club.evening.store import KEY, EveningStore
from app.state.evening import drop_if_erased
from app.state.match_links import EveningUnderWay, is_tonight
from app.state.matches import ChangedElsewhereError
from app.state.ui import Display
from core.club.evening.errors import TableNotFree
from core.club.evening.events import Arrive, EveningSettings, Finish
from core.club.evening.log import reopened
from core.club.evening.tally import tally
from core.match.events import Score
from core.match.rules import Rules
from core.match.seats import Team

pytestmark = pytest.mark.anyio


@pytest.fixture
def app(storage):
    return new_app(storage, "/", Display(390, 844))


@pytest.fixture
async def store(app):
    store = EveningStore(app)
    await store.begin(EveningSettings(), [("Ana", "Cruz"), ("Ben", "Dee"), ("Luis", "Mae")])
    return store


async def start(store):
    (match_id,) = await store.start(store.log.next_lineups)
    return match_id


def standings(store):
    return [(one.who[0], one.won, one.difference) for one in tally(store.log.evening)]


async def test_the_tally_follows_a_record_that_is_won_corrected_and_deleted(app, store):
    await app.preferences.set(rules=Rules(target=100))
    stored = await app.matches.load(await start(store))
    for team, expected in (Team.A, ["Ana", "Ben"]), (Team.B, ["Ben", "Ana"]):
        record = stored.record if team is Team.A else reopened(stored.record)
        stored = await app.matches.save(record.extended(Score(team, 101)), replacing=stored)
        await store.load()
        assert standings(store) == [(expected[0], 1, 101), (expected[1], 0, -101)]
        assert store.log.next_lineups[1][0][0] == expected[0]
    await app.matches.delete(stored)
    await store.load()
    assert standings(store) == []


async def test_undo_takes_back_a_start_and_then_a_final_score_in_their_records(app, store):
    first = await start(store)
    await store.enter_score(await app.matches.load(first), (80, 155))
    second = await start(store)
    await store.undo(store.log.last_step)
    assert (await app.matches.load(second), standings(store)) == (None, [("Ben", 1, 75), ("Ana", 0, -75)])
    await store.undo(store.log.last_step)
    assert (store.record(first).record.events, store.log.evening.in_play[1].id) == ((), first)


async def test_a_match_with_a_score_keeps_its_record_when_it_is_called_off_or_undone(app, store):
    stored = await app.matches.load(await start(store))
    await app.matches.save(stored.record.extended(Score(Team.A, 20)), replacing=stored)
    await store.call_off(stored.record.id)
    for in_play in ([1], []):
        await store.undo(store.log.last_step)
        assert list(store.log.evening.in_play) == in_play
    assert [match.totals for match in app.matches.open] == [(20, 0)]


async def test_a_second_tab_starts_no_second_match_and_undoes_no_step_it_has_not_seen(app, store):
    other = EveningStore(app)
    await other.load()
    await start(store)
    with pytest.raises(TableNotFree):
        await start(other)
    with pytest.raises(ChangedElsewhereError):
        await other.undo(other.log.last_step)
    await other.add(Arrive(("Ramón", "Tito")))
    assert (len(await app.matches.texts()), len(other.log.evening.in_play)) == (1, 1)


async def test_other_screens_know_of_the_evening_until_it_ends(app, store):
    match_id = await start(store)
    under_way = await app.collection(EveningUnderWay).get(EveningUnderWay.NAME)
    assert (under_way.matches, is_tonight(under_way.started)) == ([match_id], True)
    assert not is_tonight("2020-01-07T19:30:00+00:00")
    await store.add(Finish())
    assert await app.collection(EveningUnderWay).get(EveningUnderWay.NAME) is None


async def test_an_evening_that_cannot_be_read_is_named_and_left_as_it_is(app):
    text = '{"format": "bones-evening", "version": 2}'
    await app.storage.swap(KEY, None, text)
    store = EveningStore(app)
    await store.load()
    assert (store.unreadable.code, await app.storage.get(KEY)) == ("later_version", text)


async def test_an_evening_that_is_over_goes_when_one_of_its_matches_is_erased(app, store):
    erased = {await start(store)}
    await drop_if_erased(app.storage, erased.__contains__)
    await store.add(Finish())
    await drop_if_erased(app.storage, {"another"}.__contains__)
    assert "Cruz" in await app.storage.get(KEY)
    await drop_if_erased(app.storage, erased.__contains__)
    assert await app.storage.get(KEY) is None
