"""Each way in which a tournament can say no, by name."""

from __future__ import annotations

from collections.abc import Sequence

from core.errors import N_, Refusal


class UnknownTeam(Refusal):
    code = "unknown_team"
    template = N_("There is no team {team}.")


class UnknownMatch(Refusal):
    code = "unknown_match"
    template = N_("There is no match {match}.")


class UnknownTable(Refusal):
    code = "unknown_table"
    template = N_("There is no table {table}.")


class UnknownReport(Refusal):
    code = "unknown_report"
    template = N_("That report isn't waiting at the desk.")


class UnknownProposal(Refusal):
    code = "unknown_proposal"
    template = N_("That is no longer waiting at the desk.")


class OtherTournament(Refusal):
    code = "other_tournament"
    template = N_("That copy is of another tournament.")


class UnknownChange(Refusal):
    code = "unknown_change"
    template = N_("The log has no such change.")


class NamelessTeam(Refusal):
    code = "nameless_team"
    template = N_("A team needs a name or a player.")


class TooManyTeams(Refusal):
    code = "too_many_teams"
    template = N_("A tournament has at most {most} teams.")


class TooFewTeams(Refusal):
    code = "too_few_teams"
    template = N_("The draw needs at least two teams that are checked in.")


class NoTeams(Refusal):
    code = "no_teams"
    template = N_("Choose at least one team.")


class AlreadyDrawn(Refusal):
    code = "already_drawn"
    template = N_("The draw is already made.")


class NotDrawn(Refusal):
    code = "not_drawn"
    template = N_("The draw isn't made yet.")


class WrongDraw(Refusal):
    code = "wrong_draw"
    template = N_("The draw must list each checked-in team once, and no other.")


class TeamInDraw(Refusal):
    code = "team_in_draw"
    template = N_("{team} is already in the draw.")


class TeamNotInDraw(Refusal):
    code = "team_not_in_draw"
    template = N_("{team} isn't in the draw.")


class AlreadyWithdrawn(Refusal):
    code = "already_withdrawn"
    template = N_("{team} has already withdrawn.")


class AlreadyOut(Refusal):
    code = "already_out"
    template = N_("{team} has no match left to play.")


class NoOpenBye(Refusal):
    code = "no_open_bye"
    template = N_("No bye is still open.")


class ByeNotOpen(Refusal):
    code = "bye_not_open"
    template = N_("That bye isn't open.")


class RoundsNotSet(Refusal):
    code = "rounds_not_set"
    template = N_("Only a Swiss or an individual event has a set number of rounds.")


class NoCut(Refusal):
    code = "no_cut"
    template = N_("Only a Swiss or a round robin can end in a cut.")


class TooManyRounds(Refusal):
    code = "too_many_rounds"
    template = N_("{rounds} rounds are too many: a field of {teams} can play {most} at most.")


class CutTooLarge(Refusal):
    code = "cut_too_large"
    template = N_("A cut to the best {cut} is larger than the field of {teams}.")


class TooFewPeople(Refusal):
    code = "too_few_people"
    template = N_("An individual event needs at least four people who are checked in.")


class NotOnePerson(Refusal):
    code = "not_one_person"
    template = N_("{team} is two people. In an individual event each enters alone.")


class RoundRobinTooLarge(Refusal):
    code = "round_robin_too_large"
    template = N_("A round robin has at most {most} teams.")


class FormatFixed(Refusal):
    code = "format_fixed"
    template = N_("The format can't change after the draw. Undo the draw first.")


class WrongRound(Refusal):
    code = "wrong_round"
    template = N_("Round {round} can't be paired or changed now.")


class WrongPairing(Refusal):
    code = "wrong_pairing"
    template = N_("A round must list each of its teams once, at full tables.")


class NotLevel(Refusal):
    code = "not_level"
    template = N_("The desk chooses the champion only among leaders who have finished level.")


class MatchNotReady(Refusal):
    code = "match_not_ready"
    template = N_("Match {number} is still waiting for a team.")


class MatchDone(Refusal):
    code = "match_done"
    template = N_("Match {number} is already decided.")


class MatchNotHeld(Refusal):
    code = "match_not_held"
    template = N_("Match {number} isn't on hold.")


class NoResult(Refusal):
    code = "no_result"
    template = N_("Match {number} has no result.")


class WonByWithdrawal(Refusal):
    code = "won_by_withdrawal"
    template = N_("A withdrawal decided match {number}. Undo the withdrawal instead.")


class WinnerNotInMatch(Refusal):
    code = "winner_not_in_match"
    template = N_("The winner must be one of the match's two teams.")


class WinnerBehind(Refusal):
    code = "winner_behind"
    template = N_("The winner can't have the lower score.")


class TeamsChanged(Refusal):
    code = "teams_changed"
    template = N_("The match's teams have changed since that report.")


class ReportRepeated(Refusal):
    code = "report_repeated"
    template = N_("Another report already has that id.")


class TableClosed(Refusal):
    code = "table_closed"
    template = N_("Table {table} is closed.")


class TablesUnlimited(Refusal):
    code = "tables_unlimited"
    template = N_("Every match already gets a table. Set a number of tables first.")


class AlreadyUndone(Refusal):
    code = "already_undone"
    template = N_("That change is already undone.")


class Superseded(Refusal):
    code = "superseded"
    template = N_("A later change builds on this one. Undo that one first.")


class TooMuchRedone(Refusal):
    code = "too_much_redone"
    template = N_("A tournament's changes may touch teams and matches at most {most} times in all.")


class TooManyWaiting(Refusal):
    code = "too_many_waiting"
    template = N_("{most} reports already wait for the desk. Give the result there.")


class LogFull(Refusal):
    code = "log_full"
    template = N_("A tournament holds at most {most} changes.")


class WouldAffect(Refusal):
    code = "would_affect"
    template = N_("This change would clear later matches: {numbers}.")

    def __init__(self, affected: Sequence[str], numbers: Sequence[int]) -> None:
        super().__init__(numbers=", ".join(map(str, numbers)))
        self.affected = tuple(affected)
