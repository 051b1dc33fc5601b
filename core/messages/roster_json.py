"""A team list as JSON: what `bones roster --json` prints."""

from __future__ import annotations

from core.roster.reader import Roster


def write_roster(roster: Roster) -> dict[str, object]:
    return {
        "teams": [{"name": team.pair.title, "players": list(team.players)} for team in roster.teams],
        "warnings": [str(warning) for warning in roster.warnings],
        "notes": [{"template": note.template, "values": list(note.values)} for note in roster.warnings],
        "paid": [team.paid for team in roster.teams],
        "left_out": [
            {"line": row.line, "text": row.name, "reason": str(row.left_out)} for row in roster.left_out
        ],
        "skipped_columns": list(roster.skipped_columns),
    }
