"""Phones sending their matches to a real server."""

from dataclasses import replace

import pytest

from app.application import new_app
from app.client.errors import UnreachableError
from app.club.membership import Invitation, join_club
from app.club.sending import Sender
from app.device.file_storage import FileStorage
from app.history import transfer
from app.state.club import ONLY, SharedClub, add_season_starts, season_starts
from app.state.ui import Display
from core.match.events import Score
from core.match.record import Pair, Seating
from core.match.seats import Team
from tests.server.club_client import Member, won
from tests.server.table_client import api_of
from tests.support.device import scored

pytestmark = pytest.mark.anyio


@pytest.fixture
def keeper(bones):
    with api_of(bones) as api:
        yield Member.keeper(api)


@pytest.fixture
def phone_of(bones, tmp_path):
    async def join(member, **more):
        app = new_app(FileStorage(tmp_path / member.sender), "/", Display(390, 844))
        club = SharedClub(bones.url, member.code, member.token, "Club", member.sender, **more)
        await app.collection(SharedClub).put(ONLY, club)
        return app

    return join


async def test_finished_matches_wait_out_an_outage_and_corrections_follow(bones, keeper, phone_of):
    phone = await phone_of(keeper.invite(), since=1_700_000_000)
    sender, first = Sender(phone), await phone.matches.save(won("one"))
    for left_out in (
        scored("open", Score(Team.A, 41)),
        won("nameless", teams=(Pair(), Pair())),
        won("earlier", started="2020-01-01T20:00:00+00:00"),
        replace(won("bots"), seating=Seating(("club", None, None, None))),
    ):
        await phone.matches.save(left_out)
    bones.stop()
    with pytest.raises(UnreachableError):
        await sender.send()
    bones.start()
    await sender.send()
    assert keeper.totals() == {"one": [150, 0]}

    reopened = await phone.matches.save(scored("one"), replacing=first)
    await sender.send()
    assert "Ana" not in keeper.api.get(keeper.ladder_url()).text
    corrected = await phone.matches.save(scored("one", Score(Team.B, 150)), replacing=reopened)
    await Sender(phone).send()
    await phone.matches.delete(corrected)
    other = await phone_of(keeper.invite())
    await other.matches.save(won("one"))
    await sender.send()
    await Sender(other).send()
    assert keeper.totals() == {"one": [0, 150]}


async def test_after_a_revocation_matches_wait_for_a_new_invitation(bones, keeper, phone_of):
    phone = await phone_of(keeper.invite())
    keeper.call("POST", "/revoke")
    await phone.matches.save(won("one"))
    await Sender(phone).send()
    assert (await phone.collection(SharedClub).get(ONLY)).revoked
    await join_club(phone, Invitation(bones.url, keeper.code, keeper.invite().token))
    await Sender(phone).send()
    assert keeper.totals() == {"one": [150, 0]}


async def test_the_export_brings_matches_names_and_seasons_to_another_device(keeper, phone_of):
    phone, other = await phone_of(keeper, is_keeper=True), await phone_of(keeper.invite())
    await phone.matches.save(won("one"))
    await phone.players.change(lambda players: players.including(["Grandma"]).renamed("Cruz", "Tito"))
    await add_season_starts(phone, [1_800_000_000])
    await Sender(phone).send()
    result = await transfer.import_files(other.matches, [("club", keeper.call("GET", "/export").content)])
    await transfer.take_in_clubs(other, result)
    assert (result.problems, (await other.matches.load("one")).record) == ([], won("one"))
    assert sorted(other.players.now.listed) == ["Ana", "Ben", "Dee", "Tito"]
    assert (other.players.now.name_of("cruz"), await season_starts(other)) == ("Tito", [1_800_000_000])
