"""The ways in which a club's server says no. The core has those that a device knows too."""

from server.api.refusals import ApiRefusal


class UnknownMember(ApiRefusal):
    status, code = 404, "unknown_member"
    template = "The club has no such member."


class ClubFull(ApiRefusal):
    status, code = 409, "club_full"
    template = "The club has reached its limit of {versions} versions or {megabytes} MB."


class TooManyMembers(ApiRefusal):
    status, code = 409, "too_many_members"
    template = "The club has reached its limit of {most} devices."


class StaleCursor(ApiRefusal):
    status, code = 410, "stale_cursor"
    template = "The server was restored since this cursor. Start with a blank one, and send what it lacks."
