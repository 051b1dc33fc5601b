"""A short pass through each job, for any `Player`. The names that the passes use are all in `Names`."""

import json
from dataclasses import replace
from functools import partial

from app import routes
from core import codec
from core.match.events import Score, Start
from core.match.record import Record, Seating
from core.match.seats import Team
from tests.server.table_client import Guest, in_play, ok
from tests.support.device import scored
from tests.support.positions import deal, play


class Names:
    SCREEN_READER = "Use with a screen reader"

    KEEP_SCORE = "Keep score"
    PLAYER, PARTNER = "Our player", "Our partner"
    START = "Start"
    WON = "{} won".format
    SAVE = "Save: {} to {}".format
    STANDING = "{} {}, {} to go".format

    SHOW_TILES = "I’m {}: show my tiles".format
    PASS_TO = "Pass to {}".format
    PLAY_ON = "Play on the {}".format
    PASS = "Pass"

    YOUR_NAME, CODE, FIND, JOIN = "Your name", "Code or link", "Find it", "Join"
    SEATED = "Seat {}: {}".format
    KEEP_HAND = "Play this hand"
    YOUR_TURN = "Your turn"

    TOURNAMENT_NAME, ON_SERVER = "Tournament name", "Start it with a TV and cards"
    FORMAT, ADD_TEAMS, TEAM_LIST = "Double elimination…", "Add the teams", "One team a line"
    ADD = "Add {} teams".format
    DRAW = ("Check in every team", "Make the draw", "Seed as listed")
    AT_TABLE = "Table {}. {} v {}…".format


def keep_score(player):
    player.tap(Names.KEEP_SCORE)
    player.type(Names.PLAYER, "Ana")
    player.type(Names.PARTNER, "Cruz")
    player.tap(Names.START, Names.WON("Ana & Cruz"), "1", "4", Names.SAVE(14, 0))
    player.sees(Names.STANDING("Ana & Cruz", 14, 136))
    (record,) = map(partial(codec.loads, Record), player.stored("match/"))
    assert (record.teams[0].players, record.events) == (("Ana", "Cruz"), (Score(Team.A, 14),))


def pass_and_play(player):
    opening = [play(1, "7-6"), play(2, "6-5", 6), play(3, "5-2", 5)]
    events = [Start(Team.B), deal("7-2 9-4", "7-6 8-7", "6-5", "5-2"), *opening]
    record = replace(scored("here", *events), seating=Seating((None,) * 4))
    player.put_in_storage({"match/here": codec.dumps(record)})
    player.go(routes.table("here"))
    player.tap(Names.SHOW_TILES("Ana"))
    player.sees("9-4")
    player.tap("7-2", Names.PLAY_ON(2))
    player.sees(Names.PASS_TO("Ben"))
    assert not [tile for tile in ("9-4", "8-7") if tile in player.words()]
    player.tap(Names.SHOW_TILES("Ben"), "8-7")
    player.sees(Names.PASS_TO("Cruz"))
    moves = codec.loads(Record, *player.stored("match/here")).match.game.moves
    assert [(str(move.tile), move.on) for move in moves[3:]] == [("7-2", 2), ("8-7", 7)]


def play_online(player, api):
    host = Guest.create(api, "Ben")
    others = [host, host.invite("Cruz"), host.invite("Dee")]
    player.go(routes.ONLINE)
    player.type(Names.YOUR_NAME, "Ana")
    player.type(Names.CODE, host.code.lower())
    player.tap(Names.FIND, Names.JOIN)
    player.sees(Names.SEATED(4, "Ana"))
    (seat,) = map(json.loads, player.stored("seat/"))
    ana = Guest(api, host.code, seat["token"])

    player.until(lambda: host.attempt("begin").is_success, "The match never began")
    for guest in others:
        guest.do("ready")
    player.tap(Names.KEEP_HAND)
    player.until(lambda: in_play(host.view()), "The hand was never kept")
    while not (view := ana.view())["legal"]:
        guest = others[view["awaited"][0]]
        ok(guest.send(guest.view()["legal"][0]))

    move = next(legal for legal in view["legal"] if legal["type"] != "defer")
    if move["type"] == "pass":
        player.tap(Names.PASS)
    else:
        player.sees(Names.YOUR_TURN)
        player.tap(move["tile"])
        if len({legal.get("on") for legal in view["legal"] if legal.get("tile") == move["tile"]}) > 1:
            player.tap(Names.PLAY_ON(move["on"]))
    (made,) = player.until(lambda: host.view()["moves"][len(view["moves"]) :], "The move never arrived")
    assert (made["seat"], made["type"], made.get("tile")) == (3, move["type"], move.get("tile"))


def run_the_desk(player, api):
    player.go(routes.DESKS)
    player.type(Names.TOURNAMENT_NAME, "Friday")
    player.tap(Names.ON_SERVER, Names.FORMAT, Names.ADD_TEAMS)
    player.type(Names.TEAM_LIST, "Ana & Cruz\nBen & Dee")
    player.tap(Names.ADD(2), *Names.DRAW)
    player.tap(Names.AT_TABLE(1, "Ana & Cruz", "Ben & Dee"), Names.WON("Ben & Dee"))
    (desk,) = map(json.loads, player.stored("desk/"))

    def state():
        return ok(api.get(f"/tournaments/{desk['code']}"))

    winner = player.until(lambda: state()["matches"][0]["winner"], "The result never arrived")
    teams = {team["id"]: team["players"] for team in state()["teams"]}
    assert (state()["name"], teams[winner]) == ("Friday", ["Ben", "Dee"])
