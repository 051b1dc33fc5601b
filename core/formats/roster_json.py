"""A team list as JSON: what `bones roster --json` prints."""

from __future__ import annotations

import re

from core.errors import N_
from core.formats.fields import Field, Phrase
from core.record import Pair
from core.roster import MAX_NAME, MAX_TEAMS, Roster

_LONGEST_WARNING = 1000
_LONGEST_TITLE = 2 * MAX_NAME + len(" & ")
_SLOT = re.compile(r"\{(\d)\}")


def write_roster(roster: Roster) -> dict[str, object]:
    return {
        "teams": [{"name": team.title, "players": [p for p in team.players if p]} for team in roster.teams],
        "warnings": [str(warning) for warning in roster.warnings],
        "notes": [{"template": note.template, "values": list(note.values)} for note in roster.warnings],
    }


def read_roster_json(value: object) -> Roster:
    top = Field(value, "roster")
    teams = tuple(map(_team, _at_most(top["teams"], MAX_TEAMS)))
    if top["notes"].given:
        return Roster(teams, tuple(map(_note, top["notes"].items())))
    sentences = top["warnings"].items() if top["warnings"].given else []
    return Roster(teams, tuple(Phrase("{0}", (item.text(_LONGEST_WARNING),)) for item in sentences))


def _at_most(field: Field, most: int) -> list[Field]:
    if len(items := field.items()) > most:
        field.refuse(N_("a list of at most {0}"), most)
    return items


def _team(field: Field) -> Pair:
    first, second, *_ = *(item.text(MAX_NAME) for item in _at_most(field["players"], 2)), "", ""
    unnamed = Pair((first, second))
    name = field["name"].text(_LONGEST_TITLE) if field["name"].given else ""
    # A name that was made from the players must follow them when one is swapped.
    return unnamed if name == unnamed.title else Pair(unnamed.players, name and field["name"].text(MAX_NAME))


def _note(field: Field) -> Phrase:
    template = field["template"].text(_LONGEST_WARNING)
    values = tuple(
        item.text(_LONGEST_WARNING) if isinstance(item.value, str) else item.number()
        for item in field["values"].items()
    )
    # str.format can reach into its values and pad without bound, so only plain slots pass.
    if set("{}") & set(_SLOT.sub("", template)) or any(
        int(n) >= len(values) for n in _SLOT.findall(template)
    ):
        field["template"].refuse(N_("a sentence with a value for each gap"))
    return Phrase(template, values)
