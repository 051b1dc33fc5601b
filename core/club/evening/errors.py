"""Each way in which an evening can say no."""

from core.errors import N_, Refusal


class EveningOver(Refusal):
    code = "evening_over"
    template = N_("This evening has ended.")


class AlreadyHere(Refusal):
    code = "already_here"
    template = N_("{name} is here already.")


class NotHere(Refusal):
    code = "not_here"
    template = N_("{name} isn’t here.")


class AlreadyPlaying(Refusal):
    code = "already_playing"
    template = N_("{name} is playing already.")


class TooManyPeople(Refusal):
    code = "too_many_people"
    template = N_("An evening has room for {most} people.")


class AloneOrPair(Refusal):
    code = "alone_or_pair"
    template = N_("People come alone, or as a pair.")


class TableTaken(Refusal):
    code = "table_taken"
    template = N_("Another phone is keeping this table’s score.")


class TableNotFree(Refusal):
    code = "evening_table_not_free"
    template = N_("Table {table} isn’t free.")


class NotTonightsMatch(Refusal):
    code = "not_tonights_match"
    template = N_("That match isn’t one of this evening’s, or is in it twice.")


class NoSingleWinner(Refusal):
    code = "no_single_winner"
    template = N_("The totals must differ, and only one can reach {target}.")


class NotInPlay(Refusal):
    code = "evening_match_not_in_play"
    template = N_("That match is over, or was called off.")
