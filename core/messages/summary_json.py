"""A match's summary as JSON. It is only a cache: one that can't be read is made again."""

from __future__ import annotations

import json

from core.match.seats import per_team
from core.match.summary import Summary
from core.messages.fields import Field
from core.messages.record_json import MAX_TEXT, read_pair, write_pair
from core.text import json_text


def dump_summary(summary: Summary) -> str:
    return json_text.write(
        {
            "id": summary.id,
            "started": summary.started,
            "teams": [write_pair(pair) for pair in summary.teams],
            "totals": summary.totals,
            "target": summary.target,
            "games": summary.games,
            "winner": summary.winner,
            "is_played": summary.is_played,
            "has_bots": summary.has_bots,
        }
    )


def load_summary(text: str) -> Summary:
    """Raises a ValueError or a Refusal if it is damaged."""
    top = Field(json.loads(text))
    teams, totals = top["teams"].items(2), top["totals"].items(2)
    return Summary(
        id=top["id"].text(MAX_TEXT),
        started=top["started"].text(MAX_TEXT),
        teams=per_team(lambda team: read_pair(teams[team])),
        totals=per_team(lambda team: totals[team].number()),
        target=top["target"].number(),
        games=top["games"].number(),
        winner=top["winner"].team() if top["winner"].given else None,
        is_played=top["is_played"].flag(),
        # An older summary lacks the key, and is made again only if the match could have had bots.
        has_bots=top["is_played"].flag() and top["has_bots"].flag(),
    )
