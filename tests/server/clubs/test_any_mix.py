"""Several phones, offline by turns, with any mix of carriers, order, repeats, cuts and restores."""

from contextlib import suppress
from dataclasses import replace

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from sqlalchemy import create_engine, select

from core.club.merging import PlayersMet
from core.documents import errors, kinds
from core.match.names import fold
from server.api.tokens import new_id
from server.store.models import Club, ClubMember, ClubVersion
from tests.server.club_client import as_client
from tests.support.clubs import TOMORROW, CutOffError, Phone, played, rungs, share

NAMES = ["Ana", "Ben", "Cruz", "Dee", "José", "Jose", "Eva", ""]
TABLES = [model.__table__ for model in (Club, ClubMember, ClubVersion)]
MOVES = ["keep"] * 3 + ["correct", "sync", "post", "open"] * 2 + [
    "twin", "choose", "remove", "bring_back", "erase", "forget", "merge", "forge", "cut",
    "restart", "back_up", "restore",
]  # fmt: skip
UNSHRUNK = [Phase.generate]  # Shrinking a season takes minutes.
STEPS = st.lists(
    st.tuples(st.sampled_from(MOVES), st.integers(0, 3), st.integers(0, 99)), min_size=25, max_size=50
)


class Season:
    """Each move is a method, which gets a phone and a number to choose by."""

    def __init__(self, api, engine):
        self.engine, self.keeper = engine, Phone(api=api, seed="keeper")
        self.phones = [self.keeper, *(self.keeper.member(seed=seed) for seed in range(3))]
        self.chat, self.records, self.entered, self.removed, self.erased = [], [], [], set(), set()
        self.forgotten = set()
        if api:
            self.keeper.change_membership(secret=new_id())
            self.keeper.start_server()
            for phone in self.phones[1:3]:
                self.keeper.invite(phone)
            self.back_up()
            self.keeper.invite(self.phones[3])

    def keep(self, phone, number):
        names = ",".join(NAMES[(number + seat * (1 + number % 2 * 2)) % 8] for seat in range(4))
        self.records.append(
            played(f"m{len(self.records)}", names, number % 3, minutes=10 * len(self.records))
        )
        self.entered += phone.keep(self.records[-1])

    def twin(self, phone, number):
        if self.records:
            self.records.append(replace(self.records[number % len(self.records)], id=f"m{len(self.records)}"))
            self.entered += phone.keep(self.records[-1])

    def correct(self, phone, number):
        for match in _one(phone.club.matches, number):
            self.entered += phone.keep(
                replace(phone.club.match(match.id).record, events=played("", lost=number).events)
            )

    def choose(self, phone, number):
        for match in _one(phone.club.conflicts, number):
            self.entered += phone.do("choose", match.choices[-1])

    def remove(self, _phone, number):
        for match in _one(self.keeper.club.matches, number):
            self.entered += (made := self.keeper.do("remove_match", match.id))
            self.removed |= {version.id for version in made}

    def bring_back(self, _phone, number):
        for match in _one([match for match in self.keeper.club.all_matches if match.removed], number):
            self.entered += self.keeper.do("bring_back", match.id)

    def erase(self, _phone, number):
        for match in _one(self.keeper.club.matches, number):
            self.erased |= {version.id for version in self.keeper.do("erase_match", match.id)}

    def erase_late_twins(self):
        """As the keeper's app does whenever the club has changed."""
        self.erased |= {version.id for version in self.keeper.do("erase_late_twins")}

    def forget(self, _phone, number):
        player = self.keeper.club.players.find(name := NAMES[number % 7])
        self.forgotten |= set(map(fold, player.names if player else [name]))
        self.erased |= {version.id for version in self.keeper.do("forget", name, TOMORROW)}

    def merge(self, _phone, number):
        names = NAMES[number % 7], NAMES[number // 7 % 7]
        with suppress(PlayersMet):
            if self.forgotten.isdisjoint(map(fold, names)):
                self.entered += self.keeper.do("rename", *names)

    def forge(self, phone, number):
        for match in _one(phone.club.matches if phone.api else [], number):
            forger = phone.member(seed=f"forger {len(self.chat)}")
            forger.change_membership(is_keeper=True)
            forger.keep(phone.club.match(match.id).record)
            forger.do(*[("erase_match", match.id), ("forget", NAMES[number % 7], TOMORROW)][number % 2])
            self.chat.append(forger.link())

    def post(self, phone, number):
        self.chat.append(phone.link() if number % 2 else phone.file())

    def open(self, phone, number):
        for parcel in _one(self.chat, -number):
            phone.take(parcel)

    def sync(self, phone, _number):
        phone.sync()

    def cut(self, phone, number):
        phone.cut_after = number % 8
        with suppress(CutOffError):
            phone.sync()
        phone.cut_after = None
        phone.restart()

    def restart(self, phone, _number):
        phone.restart()

    def back_up(self, *_):
        if self.engine:
            with self.engine.begin() as database:
                queries = (select(table).filter_by(code=self.keeper.membership.code) for table in TABLES)
                self.backup = [[dict(row) for row in database.execute(query).mappings()] for query in queries]

    def restore(self, *_):
        """As `bones restore` does, but to this club alone and without a restart."""
        if self.engine:
            self.backup[0][0]["epoch"] = new_id()
            with self.engine.begin() as database:
                for table in reversed(TABLES):
                    database.execute(table.delete().filter_by(code=self.keeper.membership.code))
                for table, rows in zip(TABLES, self.backup, strict=True):
                    for row in rows:
                        database.execute(table.insert(), row)

    def play(self, steps):
        for move, who, number in steps:
            with suppress(errors.MatchRemoved):
                getattr(self, move)(self.phones[who], number)
            self.erase_late_twins()

    def check(self):
        club = self.keeper.club
        for phone in self.phones:
            phone.restart()
            assert (rungs(phone.club), phone.totals()) == (rungs(club), self.keeper.totals())
            assert rungs(phone.club, of_pairs=True) == rungs(club, of_pairs=True)
            held = {(one.key, one.revision): one for some in phone.club.documents.values() for one in some}
            for one in (one for one in self.entered if one.id not in self.erased):
                assert self.said_in(held[one.key, one.revision]) == self.said_in(one)
            # A link never erases, so with no server only the keeper's phone is rid of a name.
            shown = [one.body for one in held.values() if one.summary], phone.club.players
            assert not self.forgotten_in((shown, phone.storage if phone.api or phone is self.keeper else ""))
        for record in self.records:
            match = club.match(record.id)
            assert (match and not match.removed) or (self.removed | self.erased) & {
                record.id,
                *(match.ids if match else ()),
            }
        assert sum(one["won"] - one["lost"] for one in rungs(club)) == 0

    def forgotten_in(self, value):
        return [name for name in NAMES if fold(name) in self.forgotten and name in str(value)]

    def said_in(self, version):
        """All that a person entered, but for the names that were forgotten."""
        if version.summary is None:
            return version
        record = kinds.record_of(version).renamed(lambda name: "" if fold(name) in self.forgotten else name)
        return record, version.replaces, version.device


def _one(items, number):
    return [items[number % len(items)]] if items else []


@pytest.fixture
def engine(common_bones):
    engine = create_engine(common_bones.database.replace("postgresql:", "postgresql+psycopg:"))
    yield engine
    engine.dispose()


@pytest.mark.slow
def test_all_end_with_the_servers_ladder_and_nothing_entered_is_lost(api, engine, database_kind):
    """The merge is the same code on both, so PostgreSQL plays fewer seasons."""

    @settings(max_examples=20 if database_kind == "sqlite" else 4, derandomize=True, phases=UNSHRUNK)
    @given(STEPS)
    def play(steps):
        season = Season(api, engine)
        season.play(steps)
        for phone in season.phones * 3:
            season.erase_late_twins()
            phone.sync()
            if phone.membership.trouble:
                season.keeper.invite(phone).sync()
        season.check()
        assert as_client(season.keeper).ladder()["players"] == rungs(season.keeper.club)
        assert not season.forgotten_in(as_client(season.keeper).fetch())
        assert [phone.copy.waiting for phone in season.phones] == [[]] * 4

    play()


@settings(max_examples=20, derandomize=True, phases=UNSHRUNK)
@given(STEPS)
def test_with_no_server_links_and_files_give_one_ladder(steps):
    season = Season(None, None)
    season.play(steps)
    share(*season.phones)
    season.erase_late_twins()
    share(*season.phones)
    season.check()
