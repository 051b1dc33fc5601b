"""The first lesson, from Home to the match that it offers."""

from app.learn.script import LEARNER, STEPS
from core.match.events import Pass, Play
from tests.browser.player import sees, stored, tap

QUICK_BOTS = (
    "() => { const wait = setTimeout; globalThis.setTimeout = (then, ms) => wait(then, ms > 800 ? 20 : ms); }"
)


def test_it_is_played_through_and_leaves_no_match(open_app):
    page = open_app()
    page.workers[-1].evaluate(QUICK_BOTS)
    tap(page, "Learn")
    for step in STEPS:
        if step.does is not None and getattr(step.does, "seat", None) is not LEARNER:
            continue
        sees(page, step.says)
        if isinstance(step.does, Play):
            tap(page, str(step.does.tile))
        else:
            tap(
                page,
                "Next" if step.does is None else "Pass" if isinstance(step.does, Pass) else "Play this hand",
            )
    sees(page, "You know how to play")
    assert stored(page, "match/") == {}
    tap(page, "Play a match")
    sees(page, "Player 1’s hand")
    (record,) = stored(page, "match/").values()
    assert record.count('"random"') == 3
