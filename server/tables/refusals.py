"""Each way in which a table says no, beyond the rules of the game."""

from server.api.refusals import ApiRefusal


class NotHost(ApiRefusal):
    status, code = 403, "not_host"
    template = "Only the host can do that."


class WatchOnly(ApiRefusal):
    status, code = 403, "watch_only"
    template = "This code only watches. The players get theirs from the table's card or the desk."


class UnknownMatch(ApiRefusal):
    status, code = 404, "unknown_match"
    template = "This table has had no match with that id."


class StaleVersion(ApiRefusal):
    status, code = 409, "stale_version"
    template = "The table has changed since that view."


class TableExpired(ApiRefusal):
    status, code = 409, "table_expired"
    template = "This table has expired. Its finished games can still be read."


class TableFull(ApiRefusal):
    status, code = 409, "table_full"
    template = "All four seats are taken."


class AlreadyBegun(ApiRefusal):
    status, code = 409, "already_begun"
    template = "The match has already begun."


class SeatTaken(ApiRefusal):
    status, code = 409, "seat_taken"
    template = "Someone has that seat."


class NoBotSeat(ApiRefusal):
    status, code = 409, "no_bot_seat"
    template = "Only a bot's seat can be asked for or given, and not after the match."


class UnknownTicket(ApiRefusal):
    status, code = 409, "unknown_ticket"
    template = "Nobody with that ticket is waiting for a seat."


class StaleChain(ApiRefusal):
    status, code = 409, "stale_chain"
    template = "That isn't the end of this match's chain."


class ValueGiven(ApiRefusal):
    status, code = 409, "value_given"
    template = "You have already added a random value for this match."


class NotInPlay(ApiRefusal):
    status, code = 409, "not_in_play"
    template = "No match is being played."


class NotOver(ApiRefusal):
    status, code = 409, "not_over"
    template = "A rematch comes after the match."


class TournamentMatch(ApiRefusal):
    status, code = 409, "tournament_match"
    template = "A tournament's match has no bots and no rematch."


class SeatsEmpty(ApiRefusal):
    status, code = 422, "seats_empty"
    template = "A match needs all four seats filled."


class WrongSeat(ApiRefusal):
    status, code = 422, "wrong_seat"
    template = "That needs another player's seat."
