"""An entry that is being typed: the numbers so far, and what saving them would do."""

from __future__ import annotations

import flet as ft

from app.scorekeeper.editor import MatchEditor, Revision
from app.scorekeeper.forms import Form, form_of
from app.scorekeeper.tally import DELETE, PLUS, Tally
from core.errors import Refusal
from core.match.events import Count, Event, Score, Start


class Draft(ft.Observable):
    def __init__(self, editor: MatchEditor, form: Form, form_name: str, correcting: int | None) -> None:
        self._editor = editor
        self._untouched: set[int] = set()
        """Fields that still hold an old number, which the next digit replaces."""
        self.form = form
        self.correcting = correcting
        self.base = editor.stored
        self.tallies = tuple(Tally() for _field in form.fields)
        self.active = 0
        self.capicua = False
        self.start: tuple[Start, ...] = ()
        """Who opened, once level counts have made that matter."""
        if correcting is not None:
            self._fill_from(editor.record.events[correcting], form_name)

    @property
    def next_empty(self) -> int | None:
        order = [(self.active + step) % len(self.tallies) for step in range(len(self.tallies))]
        return next((index for index in order if self.tallies[index].value is None), None)

    def choose(self, field: int) -> None:
        self.active = field

    def press(self, key: str) -> None:
        self._set(self._starting_point(replace_old=key not in (PLUS, DELETE)).press(key))

    def delete(self) -> None:
        self.press(DELETE)

    def pick_half(self, pips: int) -> None:
        self._set(self._starting_point(replace_old=True).pick_half(pips))

    def give_count(self, count: int) -> None:
        """The whole number at once, and on to the next that is missing."""
        self._set(Tally.of(count))
        self._untouched.add(self.active)
        if (empty := self.next_empty) is not None:
            self.active = empty

    def revision(self) -> Revision | Refusal | None:
        """None while a number is missing, or there is nothing to save."""
        numbers = [tally.value for tally in self.tallies if tally.value is not None]
        if len(numbers) < len(self.tallies) or not (events := self.form.events(numbers, self.capicua)):
            return None
        try:
            return self.revision_with(*self.start, *events)
        except Refusal as refusal:
            return refusal

    def revision_with(self, *events: Event) -> Revision:
        if self.correcting is None:
            return self._editor.adding(*events)
        # Against the match as it was opened: if another tab has moved the rows, saving is refused.
        return self._editor.replacing(self.correcting, *events, base=self.base)

    def _starting_point(self, *, replace_old: bool) -> Tally:
        return Tally() if replace_old and self.active in self._untouched else self.tallies[self.active]

    def _set(self, tally: Tally) -> None:
        self._untouched.discard(self.active)
        self.tallies = (*self.tallies[: self.active], tally, *self.tallies[self.active + 1 :])

    def _fill_from(self, event: Event, form_name: str) -> None:
        old_name, numbers = form_of(event) or ("", ())
        if old_name.partition("-")[0] == form_name.partition("-")[0]:
            self.tallies = tuple(map(Tally.of, numbers))
            self._untouched = set(range(len(numbers)))
            self.capicua = isinstance(event, Score | Count) and event.capicua
