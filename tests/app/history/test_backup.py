"""A backup brings all that the person made to a new phone, and no secret."""

import importlib
import json
import pkgutil
import shutil
from dataclasses import fields, replace
from pathlib import Path

import pytest

import app as package
from app.application import new_app
from app.club.evening.store import EveningStore
from app.club.job import ClubJob
from app.club.sharing.results_screen import arrival_at, take
from app.device import services
from app.device.file_storage import FileStorage
from app.history import backup, files
from app.history.job import HistoryJob
from app.state.club import add_season_starts, season_starts
from app.state.club_store import new_copy, random_id
from app.state.desks import FILES, StoredDesk, add_desk
from app.state.match_links import EveningUnderWay
from app.state.preferences import Preferences
from app.state.ui import Display
from app.widgets.house_rules import NamedRules
from core.club.evening import events
from core.documents.device.membership import new_membership
from core.match.events import Score
from core.match.rules import Rules
from core.match.seats import Team
from core.messages import tournament_file
from core.tournament.desk.transition import apply, replay
from core.tournament.events import AddTeams, Configure
from tests.support.desks import STAMP, TEAMS
from tests.support.device import scored

pytestmark = pytest.mark.anyio
SAMPLES = Path(__file__).parents[2] / "samples"
CUP = replay("cup", [Configure({"name": "Cup", "wifi_password": "secret-wifi"}, **STAMP)])
PAIRS = [("Ana", "Cruz"), ("Ben", "Dee")]


class Phone:
    def __init__(self, folder, monkeypatch):
        self.app = new_app(FileStorage(folder), "/", Display(390, 844))
        self.job, self.asked, self.answer = self.app.give(HistoryJob), [], None
        self._monkeypatch = monkeypatch
        self.app.prompts.ask = self._ask

    async def _ask(self, title, _options, *, text="", **_more):
        self.asked.append(f"{title} {text}")
        return self.answer

    async def backup(self):
        saved = []

        async def save_file(_name, _mime, data):
            saved.append(data)
            return "downloaded"

        self._monkeypatch.setattr(services, "save_file", save_file)
        await files.export_all(self.job)
        return saved[0]

    async def restore(self, data):
        await files.restore(self.job, [("backup.json", data)])
        return self.asked[-1]

    async def stored(self):
        return await self.app.storage.items("")

    async def evening(self):
        store = EveningStore(self.app)
        await store.load()
        return store

    async def add_desk(self, state, **values):
        desks = self.app.collection(StoredDesk)
        desk_id = await add_desk(self.app.storage, desks, state)
        await desks.change(desk_id, lambda desk: replace(desk, **values))

    async def tournaments(self):
        texts = (await self.app.storage.items(FILES)).values()
        return sorted(map(tournament_file.loads, texts), key=lambda state: len(state.teams))

    async def rules(self):
        return {one.name: one.rules.target for one in (await self.app.collection(NamedRules).all()).values()}


@pytest.fixture
def new(tmp_path, monkeypatch):
    return Phone(tmp_path / "new", monkeypatch)


@pytest.fixture
async def old(tmp_path, monkeypatch):
    phone = Phone(tmp_path / "old", monkeypatch)
    app = phone.app
    await app.matches.save(scored("won", Score(Team.A, 150)))
    await app.players.add(["Eli"])
    await add_season_starts(app, [1_700_000_000])
    await app.collection(NamedRules).put("friday", NamedRules("Friday", Rules(target=120)))
    await app.preferences.set(language="es", rules=Rules(target=120), server="http://hall.test/")
    club = replace(
        new_membership("Club", random_id), me="Eli", code="CODE", token="secret-token", key="secret-key"
    )
    await app.club.adopt(new_copy(club), 0)
    await app.club.edit(lambda edits: edits.put_match(scored("theirs", Score(Team.B, 150))))
    await phone.add_desk(CUP)
    store = EveningStore(app)
    await store.begin(events.EveningSettings("Friday night"), PAIRS)
    await store.start(store.log.next_lineups)
    return phone


def kinds_in_the_code():
    """Each constant or class attribute that starts a storage key."""
    for found in pkgutil.walk_packages(package.__path__, "app."):
        names = vars(importlib.import_module(found.name))
        yield from (
            value.PREFIX for value in names.values() if isinstance(value, type) and "PREFIX" in vars(value)
        )
        for name, value in names.items():
            is_prefix = isinstance(value, str) and value.endswith("/") and value.replace("/", "").isalpha()
            if is_prefix or (name == "KEY" and not found.name.endswith(".theme")):
                yield value


async def test_each_stored_kind_is_in_the_backup_or_has_a_reason_not_to_be(old):
    keys = [*kinds_in_the_code(), *await old.stored(), *await FileStorage(SAMPLES / "device-v1").keys("")]
    assert {key.partition("/")[0] for key in keys} == backup.IN_BACKUP | backup.LEFT_OUT.keys()
    assert not backup.IN_BACKUP & backup.LEFT_OUT.keys()


async def test_a_new_phone_gets_everything_and_a_second_restore_changes_nothing(old, new):
    file = await old.backup()
    assert "House rules: Friday\nClub night\nTournament: Cup\nSettings" in await new.restore(file)

    assert (new.app.navigator.route, await new.app.club.open()) == ("/results", None)
    new.answer = True
    job = new.app.give(ClubJob)
    await take(job, await arrival_at(job, ()), "Eli")
    new.answer = None
    for task in new.app.tasks:
        task.cancel()
    assert [match.id for match in job.club.club.matches] == ["theirs"]
    assert (job.club.stored.membership.is_keeper, job.club.stored.membership.code) == (True, "")
    assert {key.partition("/")[0] for key in await new.stored()} >= backup.IN_BACKUP
    assert await new.app.matches.summaries() == await old.app.matches.summaries()
    assert "Eli" in new.app.players.now.listed
    assert await season_starts(new.app) == [1_700_000_000]
    assert await new.rules() == {"Friday": 120}
    assert new.app.preferences.now == replace(old.app.preferences.now, server="")
    evening = (await new.evening()).log.evening
    assert evening == (await old.evening()).log.evening
    assert (await new.app.collection(EveningUnderWay).get("under-way")).matches == [evening.in_play[1].id]
    assert [state.settings.name for state in await new.tournaments()] == ["Cup"]

    for phone in (new, old):
        before = await phone.stored()
        assert "Besides" not in await phone.restore(file)
        assert await phone.stored() == before


async def test_each_setting_that_a_person_chooses_comes_along(old, new):
    flags = {one.name: not one.default for one in fields(Preferences) if isinstance(one.default, bool)}
    await old.app.preferences.set(**flags, theme="light", own_name="Ana", seats=("", "", "club", "club"))
    await new.restore(await old.backup())
    theirs, ours = vars(old.app.preferences.now), vars(new.app.preferences.now)
    left = {name for name in theirs if theirs[name] != ours[name]}
    assert left == {"server", "told_needs_server", "told_storage_is_apart", "install_answered"}


async def test_no_token_or_password_is_in_it(old, new, tmp_path):
    await old.add_desk(replace(CUP, id="shared"), code="KXQP", token="secret-key", server="http://hall.test/")
    shutil.copytree(SAMPLES / "device-v1", tmp_path / "old", dirs_exist_ok=True)
    assert "sample-token" in str(await old.stored())
    file = await old.backup()
    assert [word for word in (b"secret", b"sample-token", b"hall.test") if word in file] == []
    assert "A copy of Cup. To run it on its server again" in await new.restore(file)
    assert {desk.code for desk in (await new.app.collection(StoredDesk).all()).values()} == {""}


async def test_what_a_phone_in_use_has_done_since_stands(old, new):
    await new.app.matches.save(scored("mine"))
    await new.app.collection(NamedRules).put("friday", NamedRules("Friday", Rules(target=75)))
    await new.app.preferences.set(rules=Rules(target=75))
    await new.add_desk(apply(CUP, AddTeams(TEAMS, True, **STAMP)))
    await EveningStore(new.app).begin(events.EveningSettings("Mine"), PAIRS)
    later = await old.evening()
    await later.begin(events.EveningSettings("Theirs"), PAIRS)
    file = await old.backup()

    assert "The one on this device was kept." in await new.restore(file)
    assert new.app.preferences.now.language == ""
    new.answer = True
    await new.restore(file)
    assert (new.app.preferences.now.language, new.app.preferences.now.rules.target) == ("es", 75)
    assert await new.rules() == {"Friday": 75, "Friday 2": 120}
    assert (await new.evening()).log.evening.settings.name == "Mine"
    assert [len(state.teams) for state in await new.tournaments()] == [4]


async def test_a_later_backup_carries_on_and_one_that_went_another_way_stands_beside(old, new):
    await new.add_desk(CUP)
    first = await old.backup()
    await new.restore(first)
    await (await old.evening()).add(events.Arrive(("Luis", "Mae")))
    await old.add_desk(apply(CUP, AddTeams(TEAMS, True, **STAMP)))
    await old.add_desk(apply(CUP, AddTeams(TEAMS[:2], True, **STAMP)))
    for file in (await old.backup(), await old.backup(), first):
        await new.restore(file)
        assert ("Luis", "Mae") in (await new.evening()).log.evening.line
        found = await new.tournaments()
        assert [len(state.teams) for state in found] == [2, 4]
        assert {state.settings.wifi_password for state in found} == {"secret-wifi", ""}


@pytest.mark.parametrize("part", [part.name for part in backup.PARTS])
@pytest.mark.parametrize("damage", ["text", [{"name": None}]])
async def test_a_damaged_part_is_named_and_the_others_come_in(old, new, part, damage):
    said = await new.restore(json.dumps({**json.loads(await old.backup()), part: damage}).encode())
    assert f"backup.json, {part}: " in said
    assert ("House rules: Friday" in said, "Tournament: Cup" in said) == (
        part != "house_rules",
        part != "tournaments",
    )


async def test_a_name_in_a_file_writes_nothing_outside_its_kind(old, new):
    await new.restore((await old.backup()).replace(b'"Friday"', b'"../match/x"'))
    assert await new.rules() == {"../match/x": 120}
    assert "match/x" not in await new.stored()


@pytest.mark.parametrize(
    ("sample", "besides"),
    [("matches-v1.json", False), ("matches-v1-club.json", False), ("matches-v1-whole.json", True)],
)
async def test_each_releases_backup_opens(new, sample, besides):
    file = json.loads(data := (SAMPLES / sample).read_bytes())
    said = await new.restore(data)
    assert said.startswith(f"Opened New: {len(file['matches'])}.")
    assert await season_starts(new.app) == file.get("seasons", [])
    assert ("House rules: Friday\nClub night\nTournament: Cup\nSettings" in said) == besides


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
async def test_a_clubs_file_goes_to_its_preview_however_it_was_saved(tmp_path, monkeypatch, encoding):
    phone, text = Phone(tmp_path, monkeypatch), (SAMPLES / "club-v1.json").read_text("utf-8")
    await files.restore(phone.job, [("club.json", text.encode(encoding))])
    assert (phone.asked, phone.app.navigator.route) == ([], "/results")
    assert [file.parcel for file in phone.app.club_files] == [json.loads(text)]
