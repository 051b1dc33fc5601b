"""A form's state that outlasts a reload, or the phone closing the app.

It ends with its component, as any state does: when the form is saved or left. `name` tells it from every
other form's, `kind` is its type, and `basis` is what it was entered against.
"""

from __future__ import annotations

import contextlib
import time
from collections.abc import Callable
from typing import TypeVar

import flet as ft

from app.state.drafts import StoredDraft
from app.state.ui import Ui
from app.texts import _
from app.widgets.hooks import use_while
from core import codec
from core.errors import Refusal

T = TypeVar("T")


def use_draft(
    ui: Ui, name: str, kind: object, first: T, basis: object = ""
) -> tuple[T, Callable[[T | Callable[[T], T]], None]]:
    """In place of `ft.use_state(first)`."""
    restored, keep = _use_stored(ui, name, kind, first, basis)
    value, set_value = ft.use_state(restored)
    ft.use_effect(lambda: keep(value), [value, basis])
    return value, set_value


def use_draft_of(
    ui: Ui, name: str, kind: object, owner: ft.Observable, attribute: str, basis: object = ""
) -> None:
    """For state in an observable, whose changes needn't draw the whole form again."""
    restored, keep = _use_stored(ui, name, kind, getattr(owner, attribute), basis)
    ft.use_memo(lambda: setattr(owner, attribute, restored), [])

    def follow() -> Callable[[], None]:
        keep(getattr(owner, attribute))
        return owner.subscribe(lambda _owner, _changed: keep(getattr(owner, attribute)))

    use_while(follow)


def use_leaving_if_outdated(ui: Ui, name: str, basis: object, parent: str) -> None:
    """For a form that adds to its basis. Reopened empty, it would invite what was saved already."""
    is_outdated = ft.use_memo(lambda: _is_outdated(ui, name, basis), [])

    def leave() -> None:
        if is_outdated:
            ui.navigator.back(parent)

    ft.use_effect(leave, [])


def _is_outdated(ui: Ui, name: str, basis: object) -> bool:
    """The app has started on this form, but what the draft was for has changed."""
    draft = ui.drafts.get(name)
    return draft is not None and draft.basis != str(basis) and ui.navigator.is_at_start


def _use_stored(ui: Ui, name: str, kind: object, first: T, basis: object) -> tuple[T, Callable[[T], None]]:
    def read() -> tuple[T, T, bool]:
        if (draft := ui.drafts.get(name)) and draft.basis == str(basis):
            with contextlib.suppress(Refusal):  # Another release's form may have had other fields.
                return first, codec.loads(kind, draft.entered), False
        return first, first, _is_outdated(ui, name, basis)

    untouched, restored, is_outdated = ft.use_memo(read, [])

    def keep(value: T) -> None:
        draft = StoredDraft(codec.dumps(value, kind), time.time(), str(basis), ui.navigator.route)
        ui.drafts.put(name, None if value == untouched else draft)
        ui.run_alone("drafts", ui.drafts.store)

    def begin() -> Callable[[], None]:
        if is_outdated:
            ui.prompts.notify_briefly(_("This has changed since. Check it before you enter it again."))
        return lambda: keep(untouched)

    use_while(begin)
    return restored, keep
