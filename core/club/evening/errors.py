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


class SinglesOrPairs(Refusal):
    code = "singles_or_pairs"
    template = N_("In one evening everyone comes alone, or everyone in a fixed pair.")


class TableNotFree(Refusal):
    code = "evening_table_not_free"
    template = N_("Table {table} isn’t free.")


class NotTonightsMatch(Refusal):
    code = "not_tonights_match"
    template = N_("That match isn’t one of this evening’s, or is in it twice.")


class NoSingleWinner(Refusal):
    code = "no_single_winner"
    template = N_("The totals must differ, and only one can reach {target}.")
