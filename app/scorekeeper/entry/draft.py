"""An entry that is being typed: the numbers so far, and what saving them would do."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

import flet as ft

from app.scorekeeper.editor import MatchEditor, Revision
from app.scorekeeper.entry.tally import DELETE, PLUS, Tally
from app.scorekeeper.forms import Form, form_of
from app.wording.names import Names
from core.errors import Refusal
from core.match.events import Count, Event, Score, Start
from core.match.seats import AnyTeam, Team
from core.match.tiles import Tile


@dataclass(frozen=True)
class Entered:
    tallies: tuple[Tally, ...]
    active: int = 0
    untouched: frozenset[int] = frozenset()
    """Fields that still hold an old number, which the next digit replaces."""
    capicua: bool = False
    starter: AnyTeam | None = None
    """Who opened, once level counts have made that matter."""


class Draft(ft.Observable):
    def __init__(self, editor: MatchEditor, form: Form, form_name: str, correcting: int | None) -> None:
        self._editor = editor
        self.form = form
        self.correcting = correcting
        self.base = editor.stored
        self.names = Names.of(editor.record).at(correcting)
        self.entered = Entered(tuple(Tally() for _field in form.fields))
        if correcting is not None:
            self._fill_from(editor.record.events[correcting], form_name)

    @property
    def tallies(self) -> tuple[Tally, ...]:
        return self.entered.tallies

    @property
    def active(self) -> int:
        return self.entered.active

    @property
    def start(self) -> tuple[Start, ...]:
        return () if self.entered.starter is None else (Start(self.entered.starter),)

    @property
    def next_empty(self) -> int | None:
        order = [(self.active + step) % len(self.tallies) for step in range(len(self.tallies))]
        return next((index for index in order if self.tallies[index].value is None), None)

    def choose(self, field: int) -> None:
        self.entered = replace(self.entered, active=field)

    def flip_capicua(self) -> None:
        self.entered = replace(self.entered, capicua=not self.entered.capicua)

    def name_starter(self, team: Team | None) -> None:
        self.entered = replace(self.entered, starter=team)

    def press(self, key: str) -> None:
        self._set(self._starting_point(replace_old=key not in (PLUS, DELETE)).press(key))

    def delete(self) -> None:
        self.press(DELETE)

    def pick_half(self, pips: int) -> None:
        self._set(self._starting_point(replace_old=True).pick_half(pips))

    def give_count(self, count: int) -> None:
        """The whole number at once, and on to the next that is missing."""
        self._set(Tally.of(count), is_whole=True)
        if (empty := self.next_empty) is not None:
            self.choose(empty)

    def give_tiles(self, tiles: Sequence[Tile]) -> None:
        """Adds them. Where each hand has a field they end it, and the next that is missing follows."""
        tally = self._starting_point(replace_old=True).with_tiles(tiles, self.base.record.rules.highest)
        self._set(tally, is_whole=len(self.tallies) > 1)
        if (empty := self.next_empty) is not None:
            self.choose(empty)

    def with_tiles(self, tiles: Sequence[Tile]) -> Draft:
        """As it would be once they were given."""
        trial = Draft(self._editor, self.form, "", self.correcting)
        trial.base, trial.entered = self.base, self.entered
        trial.give_tiles(tiles)
        trial.choose(self.active)
        return trial

    def tiles_entered(self) -> list[Tile]:
        """Those that more tiles wouldn't replace."""
        tallies = self.with_tiles(()).tallies
        return [Tile.of(*halves) for tally in tallies for halves in tally.tiles if len(halves) == 2]

    def revision(self) -> Revision | Refusal | None:
        """None while a number is missing, or there is nothing to save."""
        numbers = [tally.value for tally in self.tallies if tally.value is not None]
        if len(numbers) < len(self.tallies) or not (
            events := self.form.events(numbers, self.entered.capicua)
        ):
            return None
        try:
            return self.revision_with(*self.start, *events)
        except Refusal as refusal:
            return refusal

    def revision_with(self, *events: Event) -> Revision:
        return self._editor.entering(self.correcting, *events, base=self.base)

    def _starting_point(self, *, replace_old: bool) -> Tally:
        return Tally() if replace_old and self.active in self.entered.untouched else self.tallies[self.active]

    def _set(self, tally: Tally, *, is_whole: bool = False) -> None:
        tallies = (*self.tallies[: self.active], tally, *self.tallies[self.active + 1 :])
        others = self.entered.untouched - {self.active}
        untouched = others | {self.active} if is_whole else others
        self.entered = replace(self.entered, tallies=tallies, untouched=untouched)

    def _fill_from(self, event: Event, form_name: str) -> None:
        old_name, numbers = form_of(event) or ("", ())
        if old_name.partition("-")[0] == form_name.partition("-")[0]:
            capicua = isinstance(event, Score | Count) and event.capicua
            self.entered = Entered(tuple(map(Tally.of, numbers)), 0, frozenset(range(len(numbers))), capicua)
