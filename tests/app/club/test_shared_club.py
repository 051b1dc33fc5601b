"""A club on several phones, through their real screens: by a real server, by links and by files."""

import asyncio
import json
import sqlite3
from contextlib import closing
from dataclasses import replace
from functools import partial

import pytest

from app.client.server import Server
from app.device.file_storage import FileStorage
from app.state.club import ClubCard
from app.state.collection import ALONE
from app.state.desks import FILES, StoredDesk, add_desk
from app.tournament.local_desk import LocalDesk
from app.widgets.house_rules import NamedRules
from core.match.events import Score
from core.match.record import Pair, Seating
from core.match.rules import Rules
from core.match.seats import Team
from core.tournament.desk.transition import replay
from core.tournament.events import AddTeams, Configure, Draw, SetResult
from tests.server.clubs.test_upgrade import LOSERS_POINTS, PHONES
from tests.server.process import Bones
from tests.support.cases import SAMPLES
from tests.support.club_phones import match
from tests.support.desks import STAMP, TEAMS, eventually
from tests.support.phones import SITE

pytestmark = pytest.mark.anyio


async def test_phones_that_kept_matches_apart_end_with_one_ladder(served, bones):
    ana = await served.keeper(
        match("one"),
        match("open", points=(41, 0)),
        replace(match("nameless"), teams=(Pair(), Pair())),
        replace(match("bots"), seating=Seating(("club", None, None, None))),
    )
    ben = await served.member("Ben", ana)
    bones.stop()
    two = match("two", "Ana Ben Cruz Eli", (20, 150))
    await ben.app.matches.save(two)
    await ben.app.matches.save(match("three", "Ben Dee Ana Eli"))
    await ana.app.matches.save(replace(two, id="twin"))
    await ben.sees("2 matches wait to be sent")
    await ben.go("/")
    await ben.tap("1 thing waits to be sent.")
    await ben.sees("What is new for Tuesdays")
    ben.kill()
    bones.start()
    await ben.open()
    await ana.go("/ladder")
    await ana.until(lambda: len(ana.totals) == 3 and "three" in ana.totals)

    await ben.correct(replace(two, events=(Score(Team.A, 150),)))
    await eventually(lambda: has_totals(ana, "twin", (150, 0)))
    await ben.go("/ladder")
    for phone in (ana, ben):
        await phone.has(one=(150, 0), two=(150, 0), three=(150, 0))
        await phone.sees("Ben: won 2, lost 1, place", "Eli: won 0, lost 2, place 5")
    assert [one for one in ana.words if ": won" in one] == [one for one in ben.words if ": won" in one]
    assert "Eli" in ana.app.players.now.listed

    async def card_agrees():
        card = await ben.app.collection(ClubCard).get(ALONE)
        return card.matches == 3 and all(
            f"{one.side[0]}: won {one.won}, lost {one.lost}, place {one.place}" in ben.words
            for one in card.podium
        )

    await eventually(card_agrees)


async def has_totals(phone, match_id, totals):
    return (await phone.app.matches.load(match_id)).record.match.totals == totals


async def test_two_corrections_at_once_are_both_kept_until_a_person_chooses(served, bones):
    first = match("one", points=(150, 30))
    ana = await served.keeper(first)
    ben = await served.member("Ben", ana)
    await ben.tap("More", "The club’s matches", "Ana & Cruz 150…", "Correct this match")
    await ben.until(lambda: ben.app.navigator.route == "/match/one")
    bones.stop()
    await ana.correct(replace(first, events=(Score(Team.B, 40), Score(Team.A, 150))))
    await ben.correct(replace(first, events=(Score(Team.B, 50), Score(Team.A, 150))))
    await ana.has(one=(150, 40))
    await ben.has(one=(150, 50))
    bones.start()
    await ben.go("/ladder")
    await ana.go("/ladder")
    await ana.tap("Two people corrected this at once…")
    await ana.sees("Corrected on this phone", "Ana & Cruz 150, Ben & Dee 40", "Ana & Cruz 150, Ben & Dee 50")
    await ana.tap("This one is right: Ana & Cruz 150, Ben & Dee 50")
    await eventually(lambda: has_totals(ana, "one", (150, 50)))
    await ben.until(lambda: ben.totals == {"one": (150, 50)} and not ben.app.club.club.conflicts)

    await ana.tap("More", "Remove the match")
    await ben.has()
    await ben.correct(replace(first, events=(Score(Team.B, 60), Score(Team.A, 150))))
    await ben.app.matches.save(match("two"))
    await ana.go("/ladder/matches/one")
    await ana.has(two=(150, 0))
    await ana.tap("More", "Erase it for good", "Yes, do it")
    await ana.until(lambda: ana.app.club.club.match("one") is None)

    async def is_gone():
        return "Ana" not in "".join(
            text for text in (await ana.storage.items("")).values() if '"one"' in text or "match/one" in text
        )

    await eventually(is_gone)


@pytest.mark.slow
async def test_the_keeper_shuts_out_a_phone_hands_the_club_on_and_it_moves(served, tmp_path_factory):
    ana = await served.keeper(match("one"))
    ben, cruz = await served.member("Ben", ana), await served.member("Cruz", ana)
    old_invitation = await served.invitation(ana)
    await ana.tap("Members’ phones", "Shut out: Cruz", "Yes, do it")
    await cruz.sees("The club no longer knows this phone")
    await cruz.app.matches.save(match("two", points=(150, 2)))
    await cruz.go(old_invitation)
    await cruz.sees("This invitation no longer works")
    await cruz.tap("OK")
    await ben.app.matches.save(match("three", points=(150, 9)))
    await ana.has(one=(150, 0), three=(150, 9))
    await cruz.go(await served.invitation(ben))
    await ana.has(one=(150, 0), two=(150, 2), three=(150, 9))

    await ben.go(await served.invitation(ana, "Hand the club on"))
    await ben.tap("Yes, do it")
    await ana.sees("You are a member.")
    await ben.go("/shared-club")
    with Bones(tmp_path_factory.mktemp("new"), env={"BONES_RATE_LIMIT": "off"}) as elsewhere:
        await ben.tap("The club’s address")
        await ben.type("A new address", elsewhere.url)
        await served.link(ben, "Move the club there", "Share the link")
        await ana.type("The link", f"Follow me: {served.sent[0]}")
        await ana.tap("Open the link")
        await ana.sees("Follow Tuesdays to its new address?", elsewhere.url)
        await ana.tap("Yes, do it")
        await ana.app.matches.save(match("four", points=(150, 4)))
        await ben.has(one=(150, 0), two=(150, 2), three=(150, 9), four=(150, 4))


@pytest.mark.slow
async def test_merges_seasons_house_rules_and_a_tournaments_results_are_shared(served):
    ana = await served.keeper(match("one"), match("two", "Tito Cruz Ben Dee"))
    ben = await served.member("Ben", ana)
    await ana.go("/ladder/players/Tito")
    await ana.tap("Merge with another player", "Cruz")
    await ana.sees("are two people: both played in Tito & Cruz 150–0 Ben & Dee")
    await ana.tap("OK", "Ana", "Merge them")
    await ben.sees("Ana: won 2, lost 0")
    await ben.until(lambda: ben.app.players.now.name_of("tito") == "Ana")
    await ben.tap("Ana: won 2…")
    await ben.sees("Last matches: a win, a win", "Best partner: Cruz, won 2, lost 0")
    assert "Rename or merge" not in ben.words
    await ben.go("/ladder/player/Dee")
    await ben.sees("Last matches: a loss, a loss", "Hardest opponent: Ana, won 0, lost 2")
    await ben.app.preferences.set(last_table=("Ana", "Ben", "Cruz", "Dee"))

    await ben.app.collection(NamedRules).put("fridays", NamedRules("Fridays", Rules(target=120)))
    cup = replay(
        "cup",
        [
            Configure({"name": "Cup"}, **STAMP),
            AddTeams(TEAMS, True, **STAMP),
            Draw(("t1", "t2", "t3", "t4"), **STAMP),
        ],
    )
    desk_id = await add_desk(ben.storage, ben.app.collection(StoredDesk), cup)
    desk = LocalDesk(ben.app, desk_id, StoredDesk("Cup"), await ben.storage.get(FILES + desk_id))
    while not desk.state.champion:
        playing = next(table.match for table in desk.state.tables if table.match)
        await desk.change(SetResult(playing.id, min(playing.teams), **STAMP))
    await ana.go("/ladder/tournaments")
    await ana.tap("Cup: Ana 0 & Cruz 0…")
    await ana.sees("Ana 3 & Cruz 3")
    await eventually(lambda: ana.app.collection(NamedRules).get("fridays"))

    await ana.go("/ladder")
    await ana.tap("Season 1", "Start a new season", "Yes, do it")
    await ben.go("/ladder")
    await ben.sees("Season 2", "Finish a match with names")
    await ana.go("/ladder/players/Dee")
    await ana.tap("Erase this player for good", "Yes, do it")
    await ben.app.matches.save(match("late", "Dee Ana Ben Eli", (150, 7)))
    await ana.until(lambda: ana.totals.get("late") == (150, 7))
    for phone in (ana, ben):
        await phone.until(lambda phone=phone: not phone.app.players.now.find("Dee"))
        await phone.until(lambda phone=phone: not phone.app.preferences.now.last_table)
        await eventually(partial(is_nowhere, "Dee", phone))


async def is_nowhere(name, phone):
    return name not in "".join((await phone.storage.items("")).values())


async def test_a_club_whose_address_did_not_answer_at_its_start_gets_there_by_itself(served, bones):
    bones.stop()
    ana = await served.keeper(match("one"), status="Results travel by link")
    await ana.until(lambda: ana.app.outbox.troubles)
    assert ana.app.outbox.failed == []
    ana.kill()
    bones.start()
    await ana.open("/ladder")
    await ana.sees("Up to date at")
    await (await served.member("Ben", ana)).has(one=(150, 0))


async def test_a_club_with_no_server_has_one_ladder_by_links(club):
    ana = await club.keeper(match("one"))
    await ana.has(one=(150, 0))
    ben = await club.phone("Ben", await club.invitation(ana))
    await ben.sees("Join this club?", "Ana & Cruz 150, Ben & Dee 0")
    assert await ben.storage.keys("club/") == []
    await ben.tap("Join the club", "Ben")
    await ben.app.matches.save(match("two", "Ben Eli Ana Dee"))
    await ben.has(one=(150, 0), two=(150, 0))
    link = await club.link(ben, "Send tonight’s results")
    assert SITE in club.sent[0]

    before = await ana.storage.items("club/version/")
    for bad, why in {
        link[:-40]: "lost its end",
        link[:30] + link[30:].swapcase(): "damaged",
        link + "A" * 16_000: "more than a link may",
    }.items():
        await ana.go(bad)
        await ana.sees(why, "Nothing has changed.")
    await ana.go(link)
    await ana.sees("1 new match", "Ben & Eli 150, Ana & Dee 0")
    assert await ana.storage.items("club/version/") == before
    await ana.tap("Add it to my phone")
    await ana.has(one=(150, 0), two=(150, 0))
    await ana.go(link)
    await ana.sees("Your phone has all of this already.")

    await ana.go("/ladder/matches/one")
    await ana.tap("More", "Remove the match")
    await ana.go("/ladder")
    await ben.go(await club.link(ana, "Send tonight’s results"))
    await ben.sees("Removed: Ana & Cruz 150, Ben & Dee 0")
    await ben.tap("Add it to my phone")
    await ben.has(two=(150, 0))

    await ben.go(await club.link(ana, "Send tonight’s results") + "/keeper")
    await ben.sees("Your phone has all of this already.")
    await ben.go(await club.invitation(ana, "Hand the club on"))
    await ben.tap("Add it to my phone", "Yes, do it")
    await ben.go("/shared-club")
    await ben.sees("You look after this club.")
    await ben.go("/ladder/matches/two")
    await ben.tap("More", "Remove the match")
    await ben.go("/ladder")
    await ana.go(await club.link(ben, "Send tonight’s results"))
    await ana.tap("Add it to my phone")
    await ana.sees("Only the keeper may make these, and this phone didn’t.\nRemoved: Ben & Eli 150")
    await ana.tap("No")
    await ana.sees("Season 1")
    assert ana.totals == {"two": (150, 0)}
    await ana.go("/shared-club")
    await ana.tap("Hand the club on", "They have scanned it")
    await ana.sees("You are a member.")
    await ana.tap(
        "More",
        "Leave the club",
        "Yes, do it",
    )
    await ana.sees("Start one")
    assert (await ana.storage.keys("club/"), await ana.app.matches.finished_ids()) == ([], {"one"})


async def test_results_that_outgrow_a_link_go_as_a_file_and_another_clubs_are_refused(club, monkeypatch):
    monkeypatch.setattr("app.club.sharing.links._LONGEST_LINK", 200)
    ana = await club.keeper(match("one"), match("two"))
    await ana.go("/ladder")
    await ana.tap("Send tonight’s results", "Send the file")
    (file,) = club.sent
    ben = await club.phone("Ben")
    await club.open_file(ben, file)
    await ben.tap("Join the club", "Ben")
    await ben.has(one=(150, 0), two=(150, 0))
    club_id = ben.app.club.stored.membership.club.encode()
    for bad, why in {
        file.replace(club_id, b"another"): "from another club",
        file[:-9]: "That can’t be done",
    }.items():
        await club.open_file(ben, bad)
        await ben.sees(why)
    assert ben.totals == {"one": (150, 0), "two": (150, 0)}


@pytest.mark.slow
async def test_two_tabs_hold_one_club_and_earlier_matches_stay_private_until_asked(served):
    ana = await served.keeper(match("one"))
    ben = await served.member("Ben", ana)
    tab = await served.phone("Ben", "/ladder")
    await ben.app.matches.save(match("old", started="2020-01-01T20:00:00+00:00"))
    await asyncio.gather(
        ben.app.matches.save(match("two", points=(150, 2))),
        tab.app.matches.save(match("three", points=(150, 3))),
    )
    for phone in (ana, ben, tab):
        await phone.has(one=(150, 0), two=(150, 2), three=(150, 3))
        await phone.sees("Up to date at")
    await tab.go("/shared-club")
    await tab.tap("More", "Count my earlier matches too", "Count them too")
    await ana.until(lambda: "old" in ana.totals)
    await tab.tap("More", "Leave the club", "Yes, do it")
    await ben.sees("Start or join a club")


async def test_a_server_and_two_phones_of_the_release_that_only_uploaded_agree_after_the_update(
    club, tmp_path
):
    with closing(sqlite3.connect(tmp_path / "old.db")) as database:
        database.executescript((SAMPLES / "club-server-v4.sql").read_text("utf-8"))
    flags = "--database", f"sqlite:///{tmp_path / 'old.db'}"
    with Bones(tmp_path, flags, env={"BONES_RATE_LIMIT": "off"}) as bones:
        for name, stored in PHONES.items():
            old = json.loads(stored["shared/club"])
            await FileStorage(tmp_path / name).write(
                stored | {"shared/club": json.dumps(old | {"server": bones.url})}
            )
        phones = member, keeper = await club.phone("member"), await club.phone("keeper")
        await member.until(lambda: "plain" in (member.totals or ()))
        for phone in phones:
            await phone.go("/ladder")
        wanted = {"both-fixed", *LOSERS_POINTS}
        for phone in phones:
            await phone.until(lambda phone=phone: (phone.totals or {}).keys() == wanted)
            await phone.sees("Up to date at", "Two people corrected this at once")
            assert {one: phone.totals[one][1] for one in LOSERS_POINTS} == LOSERS_POINTS
            assert await phone.storage.keys("offer/") == await phone.storage.keys("shared/") == []
        membership = member.app.club.stored.membership
        listed = await Server(bones.url).call(
            "GET", f"clubs/{membership.code}/matches", token=membership.token
        )
        assert {one["id"]: tuple(one["totals"]) for one in listed["matches"]} == member.totals
        await keeper.go("/shared-club/phones")
        await keeper.sees("Shut out: Ana", "The name is a guess")
        await eventually(lambda: has_totals(member, "stale", (150, 11)))
        kept = {key for key in PHONES["member"] if key.startswith("match/")}
        assert set(await member.storage.keys("match/")) == kept
