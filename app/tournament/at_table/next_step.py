"""What the scoring phone says about its tournament match, and what it offers to do next."""

from __future__ import annotations

from typing import Literal, NamedTuple

from app.state.match_links import MatchUpdate, TournamentEntry
from app.texts import _
from app.tournament.at_table.reports import is_reported
from app.wording.names import Names
from core.match.record import Record
from core.match.seats import Team
from core.match.state import end_at_time_cap

Action = Literal["report", "end", "take_back", "second_final", "find_team", "board"]


class Step(NamedTuple):
    words: str
    action: Action | None = None


def next_step(record: Record, entry: TournamentEntry, *, time_is_up: bool, trouble: str = "") -> Step | None:
    """None while the match simply goes on. `trouble` is why a report waits, if the server has said."""
    news = entry.news
    if news and news.kind == "changed":
        return Step(
            _("The desk has changed this match’s teams, so this score no longer counts."), "find_team"
        )
    if news and news.kind in ("decided", "second_final", "over"):
        return _decided(record, entry, news)
    if is_reported(record, entry):
        return _reported(entry, trouble)
    if news and news.kind == "revoked":
        return Step(_("This card no longer works. Ask at the desk."))
    if record.match.winner is not None:
        if entry.status == "returned":
            return Step(
                _("The desk has taken this result back. Check the score, and report it again."), "report"
            )
        if news and news.kind == "reported":
            return Step(_("The desk is checking another result for this match."), "report")
        return Step(_("The tournament needs this result."), "report")
    if entry.status in ("accepted", "held") or (news and news.kind == "reported"):
        return Step(_("A result was already reported. Tell the desk if it was wrong."))
    if news and news.kind == "taken_over":
        return Step(
            _("Another phone keeps this score now."), "take_back" if news.table == entry.table else None
        )
    placing = _placing(news) if news else ""
    if not time_is_up or (news and news.table is None):
        return Step(placing) if placing else None
    if end_at_time_cap(record.match) is None:
        level = _("Time is up, and the score is level. Play one more game.")
        return Step(f"{placing} {level}".strip())
    last_game = _("Time is up. The game in hand is the last, unless it leaves the score level.")
    return Step(f"{placing} {last_game}".strip(), "end")


def _placing(news: MatchUpdate) -> str:
    if news.kind == "held":
        return _("The desk has put this match on hold. The score is kept.")
    if news.table is None:
        return _("This match waits for another table. The score is kept.")
    return _("This match is now at table {n}. Scan the card there to carry on.").format(n=news.table)


def _reported(entry: TournamentEntry, trouble: str) -> Step:
    if entry.status == "waiting":
        waits = _("The report waits on this phone, and goes when the Wi-Fi is back. Keep Bones open.")
        return Step(trouble or waits)
    if entry.status == "refused":
        return Step(_("The server refused the report. Take the result to the desk."), "find_team")
    accepted = entry.status == "accepted"
    words = _("Reported. The table is free.") if accepted else _("Reported. The desk will check it.")
    # What follows a final is known only once the server says so.
    return Step(words, None if entry.final else "find_team")


def _decided(record: Record, entry: TournamentEntry, news: MatchUpdate) -> Step:
    match = record.match
    if news.winner is None:
        words = _("The desk has withdrawn both teams.")
    elif news.winner != match.winner or news.score not in (None, match.totals):
        score = f" ({news.score[0]} – {news.score[1]})" if news.score else ""
        result = Names(record.teams).won(Team(news.winner)) + score
        words = _("The desk has this result: {result}. Tell them if it is wrong.").format(result=result)
    else:
        words = _("Reported. The table is free.") if news.kind == "decided" else _("Reported.")
    if news.kind == "decided":
        return Step(words, "find_team")
    if news.kind == "over":
        return Step(words + " " + _("The tournament is over."), "board")
    words += " " + _("Each team has now lost once, so they play a second final.")
    if news.table == entry.table:
        return Step(words, "second_final")
    if news.table is None:
        return Step(words + " " + _("It waits for a table."))
    return Step(words + " " + _("Scan the card at table {n}.").format(n=news.table), "find_team")
