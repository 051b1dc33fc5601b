"""Each way in which a tournament's routes say no, beyond the rules of a tournament."""

from server.api.refusals import ApiRefusal


class NotOrganiser(ApiRefusal):
    status, code = 403, "not_organiser"
    template = "That takes the organiser's key, and this is a table's card."


class NotCard(ApiRefusal):
    status, code = 403, "not_card"
    template = "That takes a table's card, and this is the organiser's key."


class WrongTable(ApiRefusal):
    status, code = 403, "wrong_table"
    template = "This card is for table {table}, and that match isn't there."


class StaleLength(ApiRefusal):
    status, code = 409, "stale_length"
    template = "The tournament has changed since that copy."

    def __init__(self, length: int) -> None:
        super().__init__()
        self.extra["length"] = length


class TooManyReports(ApiRefusal):
    status, code = 429, "too_many_reports"
    template = "This table has already sent {most} reports on that match. Go to the desk."


class SignUpClosed(ApiRefusal):
    status, code = 409, "sign_up_closed"
    template = "This tournament takes no sign-ups now. Ask at the desk."


class TooManySignUps(ApiRefusal):
    status, code = 429, "too_many_sign_ups"
    template = "The desk has all the sign-ups that it can take. Ask there."
