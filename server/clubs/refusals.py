"""The ways in which a club says no."""

from server.api.refusals import ApiRefusal


class NotKeeper(ApiRefusal):
    status, code = 403, "not_keeper"
    template = "Only the club's keeper can do that."


class UnknownClubMatch(ApiRefusal):
    status, code = 404, "unknown_match"
    template = "The club has no such match."


class ClubFull(ApiRefusal):
    status, code = 409, "club_full"
    template = "The club has reached its limit of {matches} matches or {megabytes} MB."


class MatchWithBots(ApiRefusal):
    status, code = 422, "match_with_bots"
    template = "A match with bots doesn't count for a club."
