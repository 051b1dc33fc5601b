"""Walks each screen at each size, and lists its faults of layout. See docs/architecture.md.

To look at some: `python -m tests.browser.walk FOLDER [part of a screen's name …]` saves their pictures.
"""

import json
import re
import shutil
import sys
import tempfile
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from random import Random
from urllib.parse import quote

from playwright.sync_api import sync_playwright

from app import texts
from app.state.outbox import Letter
from core import codec
from core.club.evening.events import Arrive, Configure, EveningSettings, StartMatch
from core.club.evening.log import Log
from core.documents.device.parcels import pack
from core.documents.kinds import body_of
from core.match.events import Adjust, Count, LayDown, Score, Substitute
from core.match.record import Pair, Seating
from core.match.rules import Rules
from core.match.seats import Seat, Team
from core.messages.documents import Finisher, Parcel, TournamentResults, Version
from tests.benchmarks.long_line import at_last_result, first_position, tiles_down
from tests.browser.answers import wait_for_python
from tests.browser.installed import claim_installed
from tests.browser.player import (
    button,
    give_photo,
    go,
    put_in_storage,
    read_storage_again,
    sees,
    tap_on,
    type_into,
)
from tests.browser.support import Device
from tests.server.club_client import Member
from tests.server.evening_client import PEOPLE, Hall
from tests.server.process import CACHE, Bones, free_port
from tests.server.table_client import Guest, api_of, eventually, ok
from tests.support.device import scored
from tests.support.evenings import Evening
from tests.support.photos import PHOTOS

SIZES = [(360, 640), (390, 844), (820, 1180), (1280, 800), (844, 390), (740, 360), (640, 360)]
# The shortest words in the smallest type, and the longest in the largest.
LOOKS = {"en": {"large_text": False}, "es": {"large_text": True}}
# The test takes each kind of layout in its least room, with the longest words.
TESTED_SIZES = {"es": [(360, 640), (820, 1180), (1280, 800), (640, 360)]}
# These are one column at each size, so a tablet only gives them more room than a phone has.
ONE_COLUMN = re.compile(
    r"/(new|play|online|tournaments|history|shared-club|results|link|at|bring|outbox|install|rules|house-rules"
    r"|settings|score|ladder/\w+|night/(new|here|settings|score)|match/kept/(names|substitute)"
    r"|desk/\w+/(announcement|settings|check|team|score|round))\b.*"
)
PLAYERS = ["María de los Ángeles", "Francisco Javier", "Ben", "Guadalupe"]
TEAMS = ["Los Tigres del Barrio Norte", "Las Águilas", "Bravo", "Dobles", "Capicúas"]
CAMERA = "Count from a photo"
TEAM_LIST = f"Los Primos: {PLAYERS[0]} & {PLAYERS[1]} 555-0100 (paid)\nBravo: Al & Bo\nSolos: Cy\n~Di & Ed~"
OTHER_FORMATS = {
    "new": {},
    "rounds": {"kind": "swiss", "rounds": 3, "cut": 2},
    "all": {"kind": "round_robin"},
}
PROBE = (Path(__file__).parent / "layout.js").read_text("utf-8")

# A route, the buttons to tap there, and words that then show. Each is in English; {…} is from `prepare`.
WALK = [
    ("/", "Keep score"),
    ("/new", "Names are optional."),
    ("/new", "3 players", "Each for themselves, in playing order. It won’t count on the ladder."),
    ("/match/kept", "Five doubles"),
    ("/match/kept", "More", "Delete this match"),
    ("/match/kept", "Game {n}…", "Delete this row"),
    ("/match/kept/won-0", "9", "Plus", "8", "Save: {what}"),
    ("/match/kept/won-0", CAMERA, "Add a photo"),
    ("/match/kept/blocked", CAMERA, "Tile {tile}…", "Tap both halves of the tile, or delete it."),
    ("/match/kept/won-1", "Tap tiles", "9…", "8…", "5…", "Save: {what}"),
    # Counts that need no scrolling, after which the accessibility tree misplaces a half-hidden row.
    ("/match/kept/blocked", "7", "12", "21", "14", "Save: {what}"),
    ("/match/kept/blocked", "Keypad", "9", "Plus", "8", "Next: {field}"),
    ("/match/kept/draw", "9…", "3…", "8…", "4…", "Save: {what}"),
    ("/match/kept/names", "Names"),
    ("/match/kept/substitute", "Who leaves?"),
    ("/match/won", "Rematch"),
    ("/match/three", "Five doubles"),
    ("/match/three/blocked", "7", "12", "21", "Save: {what}"),
    ("/play", "House rules"),
    ("/table/long", "More"),
    ("/table/long", "More", "Delete this match"),
    ("/learn", "Play this hand"),
    ("/table/people", "Pass to {player}"),
    ("/table/result", "Next game"),
    ("/match/long/review/1", "Play from here"),
    ("/online", "Join or watch"),
    ("/c/{open_table}", "Just watch, or be the shared table"),
    ("/c/{own_table}", "Turn timer"),
    ("/c/{live_score}", "Match to {target}"),
    ("/t/{tournament}/key/{key}", "Tables"),
    ("/desk/desk", "Table {code}…", "No-show or forfeit"),
    ("/desk/desk", "Teams", "Add teams"),
    ("/desk/desk", "Log", "Matches"),
    ("/desk/desk/add", TEAM_LIST, "Edit {team}…", "Team name (optional)"),
    ("/desk/desk/announcement", "Show it"),
    ("/desk/desk/bracket", "Save the picture"),
    ("/desk/desk/settings", "Time cap"),
    ("/desk/desk/check", "Hall check"),
    ("/desk/desk/team/t1", "Team name (optional)"),
    ("/desk/desk/score/W1", "Enter each team’s total. The higher one wins."),
    ("/desk/new/format", "Hours in the hall"),
    ("/desk/new/format", "People come alone, and change partners", "Add the players"),
    ("/desk/rounds", "Standings", f"{TEAMS[0]}…", "Withdraw"),
    ("/desk/rounds", "Standings", "Add teams"),
    ("/desk/rounds/round/2", "To swap two, tap one and then the other."),
    ("/desk/rounds/settings", "Whole totals"),
    ("/desk/all/cross-table", "Cross table"),
    ("/night", "TV and tables"),
    ("/score/{hall}", "Tap your table to keep its score."),
    ("/night/new", "Fixed pairs"),
    ("/night/here", "Done"),
    ("/night/settings", "Who plays next"),
    ("/night/score/night-1", "Enter each team’s total. The higher one wins."),
    ("/night/results", "Send the picture"),
    ("/match/night-2", "Next: {match}"),
    ("/tournaments", "New tournament"),
    ("/card/{tournament}/{card}", "Five doubles"),
    ("/history", "Save a copy"),
    ("/ladder", "won {won}, lost {lost}"),
    ("/ladder", "Pairs", "won {won}, lost {lost}"),
    (f"/ladder/player/{quote(PLAYERS[0])}", "Head to head"),
    ("/ladder", "More", "The club’s matches"),
    (f"/ladder/players/{quote(PLAYERS[0])}", "Merge with another player"),
    ("/ladder/matches", "The club’s matches"),
    ("/ladder/matches/won", "Correct this match"),
    ("/ladder/matches/disputed", "Corrected on another phone"),
    ("/ladder/tournaments/cup", "Friday dominoes"),
    ("/shared-club", "Invite a member"),
    ("/shared-club/phones", "This phone"),
    ("/shared-club/address", "Move the club there"),
    ("/results/{results}", "Add it to my phone"),
    ("/link", "Open the link"),
    ("/at/127.0.0.1%3A{closed_port}", "No Bones answers at this link"),
    ("/bring/1z", "Bring them here"),
    ("/outbox", "Got it"),
    ("/install", "Install Bones"),
    ("/rules", "Who starts"),
    ("/house-rules", "Target"),
    ("/settings", "Text size"),
    ("/settings/table", "Raise the tiles that fit"),
    # From here on the phone is in no club.
    ("/shared-club", "More", "Leave the club", "Yes, do it", "Start one"),
    ("/shared-club/{invitation}", "Which of these is you?"),
]


def stored_evening(pairs):
    """Last week's, never ended: a match in play at one table, and one just won at the other."""
    others = [("Ana", "Cruz"), ("Luis", "Mae"), ("Ramón", "Tito")]
    here = [*others[:2], *(pair.players for pair in pairs), others[2]]
    log = Log("2026-01-06T19:30:00+00:00").extended(
        Configure(EveningSettings(tables=2)),
        *map(Arrive, here),
        StartMatch("night-1", 1, (here[0], here[1])),
        StartMatch("night-2", 2, (here[2], here[3])),
    )
    return {
        "evening/latest": codec.dumps(log),
        "match/night-1": codec.dumps(scored("night-1", teams=(Pair(here[0]), Pair(here[1])))),
        "match/night-2": codec.dumps(scored("night-2", Score(Team.A, 150), teams=pairs)),
    }


def fill_club(keeper, pairs):
    """Three evenings, a guest, a match corrected in two ways and a tournament. Gives a link with more."""
    random, members = Random(2), [*PLAYERS, "Ana", "Cruz", "Luis", "Mae"]

    def played(match_id, day, names, points=40):
        teams, started = (Pair(tuple(names[:2])), Pair(tuple(names[2:]))), f"2026-03-0{day}T20:00:00+00:00"
        record = scored(match_id, Score(Team.B, points), Score(Team.A, 150), teams=teams, started=started)
        return Version(f"match/{match_id}", f"{match_id}-{points}", (), body_of(record))

    versions = [played(f"club-{n}", 1 + n // 8, random.sample(members, 4)) for n in range(24)]
    versions += [played("disputed", 3, ["Tomás", *PLAYERS[:3]], points) for points in (40, 45)]
    cup = TournamentResults(
        "Friday dominoes", "2026-03-03", (Finisher(1, pairs[0], 4, 0), Finisher(2, pairs[1], 3, 2))
    )
    versions.append(Version("tournament/cup", "cup", (), body_of(cup)))
    ok(keeper.call("POST", "/documents", documents=list(map(codec.write, versions))))
    more = played("new", 4, PLAYERS), replace(played("club-0", 1, PLAYERS, 7), replaces=("club-0-40",))
    return pack(codec.dumps(Parcel(ok(keeper.call("GET"))["club"], TEAMS[0], more, 99)).encode())


def prepare(page, bones):
    """Fills the device and the server, and gives the values that the routes need."""
    pairs = (Pair((PLAYERS[0], PLAYERS[1])), Pair((PLAYERS[2], PLAYERS[3])))
    games = [Score(Team.A, 41), Count((20, 4, 9, 17)), Count((9, 9, 20, 30)), LayDown(Seat.SOUTH)]
    games += [Adjust(Team.B, -10), Count((6, 40, 22, 31))]
    played, _view = first_position(lambda view, _after: view.known.games == 1 and tiles_down(view) > 20)
    played = replace(played, teams=pairs)
    kept = scored("kept", *games, teams=pairs, started="2026-02-01T20:00:00+00:00")
    records = [kept, scored("won", *games, Score(Team.A, 60), teams=pairs), played, at_last_result(played)]
    alone = tuple(Pair((name,)) for name in PLAYERS[:3])
    three = scored(
        "three", Count((40, 3, 72)), Substitute(Seat.NORTH, PLAYERS[3]), Count((31, 12, 7)), teams=alone
    )
    records.append(replace(three, rules=Rules(players=3)))
    records.append(replace(played, id="people", seating=Seating()))
    stored = stored_evening(pairs) | {f"match/{record.id}": codec.dumps(record) for record in records}
    stored |= {f"summary/open/{record.id}": "" for record in records}  # A blank one is made again.

    evening = Evening(bones, TEAMS, tables=2)
    desk = {"name": "Friday dominoes", "by": "desk", "server": bones.url, "code": evening.code}
    stored["desk/desk"] = json.dumps({**desk, "token": evening.key})
    for name, choice in OTHER_FORMATS.items():
        other = Evening(bones, TEAMS if choice else [], draw=bool(choice), format=choice)
        other.play(3 if choice else 0)
        stored[f"desk/{name}"] = json.dumps({**desk, "code": other.code, "token": other.key})
    with api_of(bones) as api:
        stranger, host = Guest.create(api, PLAYERS[1]), Guest.create(api, PLAYERS[0])
        host.invite(PLAYERS[1])
        hall = Hall(api, 2, [*PLAYERS, *PEOPLE[:4]])
        hall.score("m1", 91, 40)
        scanned = f"{hall.keeper.code}/{hall.id}/{hall.guest.token}"
        keeper = Member.keeper(api)
        results = fill_club(keeper, pairs)
        invitation = f"{keeper.code}/{ok(keeper.call('GET'))['invitation']}"
        live = ok(api.post("/scores", json={}))
        sent = {"version": 1, "record": json.loads(stored["match/kept"])}
        ok(
            api.put(
                f"/scores/{live['code']}", json=sent, headers={"Authorization": f"Bearer {live['token']}"}
            )
        )
    stored[f"seat/{host.code}"] = json.dumps({"server": bones.url, "token": host.token})
    club = {"server": bones.url, "code": keeper.code, "token": keeper.token, "name": TEAMS[0]}
    refused = Letter("report", "won", bones.url, "12", refusal={"error": "wrong_table"})
    stored[Letter.PREFIX + refused.name] = codec.dumps(refused)
    put_in_storage(page, stored)
    tables = {
        "open_table": stranger.code,
        "own_table": host.code,
        "live_score": live["code"],
        "results": results,
        "invitation": invitation,
        "club": json.dumps({**club, "sender": "walk", "is_keeper": True}),
    }
    tables["closed_port"] = free_port()
    return {
        **tables,
        "hall": scanned,
        "tournament": evening.code,
        "key": evening.key,
        "card": evening.card(1),
    }


def translated(words):
    """Up to its first placeholder."""
    return texts._(words.removesuffix("…")).partition("{")[0] + "…" * words.endswith("…")


def come_to_rest(page):
    seen = []

    def is_still():
        wait_for_python(page)
        seen.append(page.evaluate("layout.activity()"))
        return seen[-2:] == [seen[-1]] * 2

    eventually(is_still)


def open_screen(page, route, *steps):
    *taps, words = map(translated, steps)
    go(page, route)
    come_to_rest(page)
    for name in taps:
        if name == TEAM_LIST:
            type_into(page, translated("One team a line"), name)
        elif name == translated(CAMERA):
            give_photo(page, name, (PHOTOS / "pipcounter-1.jpg").read_bytes())
            sees(page, translated("Retake"))
        else:
            tap_on(button(page, name).first)
        come_to_rest(page)
    sees(page, words.strip())


def walk(page, bones, sizes_by_language, screens=WALK, on_screen=lambda name: None):
    """Yields each fault, with where it is."""
    values = prepare(page, bones)
    page.evaluate(PROBE)
    try:
        for language, wanted_sizes in sizes_by_language.items():
            look, sizes = LOOKS[language], list(wanted_sizes)
            texts.use_language(language)
            settings = json.dumps({**look, "language": language, "bot_pace": "slow"})
            put_in_storage(page, {"settings": settings, "shared/club": values["club"]})
            read_storage_again(page)
            open_screen(page, "/settings", "Text size")
            for route, *steps in screens:
                open_screen(page, route.format(**values), *steps)
                on_phones = ONE_COLUMN.fullmatch(route) or steps[0] == "More"
                for width, height in [size for size in sizes if min(size) < 600 or not on_phones]:
                    if page.viewport_size != {"width": width, "height": height}:
                        page.set_viewport_size({"width": width, "height": height})
                        page.wait_for_function("(size) => layout.toldSize === size", arg=f"{width}x{height}")
                    come_to_rest(page)
                    where = f"{' '.join([route, *steps[:-1]])} {language} {width}x{height}"
                    on_screen(where)
                    faults = page.evaluate("(names) => layout.faults(names)", [*PLAYERS, *TEAMS])
                    yield from (f"{where}: {fault}" for fault in faults)
                sizes.reverse()  # The next screen starts at the size that this one ended at.
                if len(steps) > 1:  # Leaving closes any dialog.
                    open_screen(page, "/install", "Install Bones")
    finally:
        texts.use_language("en")


def save_pictures(folder, wanted):
    screens = [screen for screen in WALK if not wanted or any(part in " ".join(screen) for part in wanted)]
    with (
        tempfile.TemporaryDirectory() as scratch,
        sync_playwright() as playwright,
        claim_installed() as installed,
        Bones(Path(scratch), port=installed.port, env={"BONES_CACHE_DIR": str(CACHE)}) as bones,
        closing(
            Device(
                playwright, Path(scratch) / "profile", webgl=False, optimised=False, reduced_motion="reduce"
            )
        ) as device,
    ):
        shutil.copytree(installed.profile_for(playwright, bones), Path(scratch) / "profile", symlinks=True)
        page = device.open(bones.url)

        def save(where):
            page.screenshot(path=folder / (re.sub(r"\W+", "-", where).strip("-") + ".png"))

        for fault in walk(page, bones, dict.fromkeys(LOOKS, SIZES), screens, save):
            print(fault, flush=True)


if __name__ == "__main__":
    save_pictures(Path(sys.argv[1]), sys.argv[2:])
