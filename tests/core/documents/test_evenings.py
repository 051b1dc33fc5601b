"""An evening as a chain of steps, and a result that was both kept and entered."""

from dataclasses import replace
from itertools import count
from random import Random

from core.club.evening.events import Arrive, Configure, EveningSettings, StartMatch
from core.club.evening.log import Log, with_final_score
from core.documents.device import parcels
from core.documents.device.copy import Copy, Held
from core.documents.device.membership import new_membership
from core.documents.evenings import evening_id, shared_evening, tonights
from core.match.events import Score
from core.match.seats import Team

BEGUN = Log("2026-01-06T19:30:00+00:00").extended(
    Configure(EveningSettings()),
    *(Arrive((name,)) for name in ("Ana", "Ben", "Cruz", "Dee")),
    StartMatch("m", 1, (("Ana", "Ben"), ("Cruz", "Dee"))),
)
NOW, IDS = int(evening_id(BEGUN)) / 1000 + 60, map(str, count())


def phone():
    return Copy(new_membership("Tuesdays", IDS.__next__), IDS.__next__, lambda: NOW)


def run(copy, *logs):
    return [version for log in logs for version in copy.edit(lambda edits, log=log: edits.run_evening(log))]


def test_the_phone_that_took_over_stands_in_any_order_however_far_the_old_one_went():
    old, new, late = phone(), phone(), BEGUN.extended(Arrive(("Eve",)))
    steps = run(old, BEGUN, BEGUN, late, late.undone())
    assert (len(steps), tonights(old.club.documents, NOW)) == (3, BEGUN)
    new.put(map(Held, steps))
    steps += run(new, BEGUN, late)
    steps += run(old, *(BEGUN.extended(Arrive((name,))) for name in "XYZ"))
    for seed in range(5):
        Random(seed).shuffle(steps)
        (reader := phone()).put(map(Held, steps))
        shared = shared_evening(reader.club.documents, evening_id(BEGUN))
        assert (shared.log, shared.last.runner) == (late, new.membership.device)
    assert tonights(new.club.documents, NOW + 24 * 3600) is None


def test_a_link_has_no_steps_and_forgetting_someone_erases_them_for_good():
    copy = phone()
    run(copy, BEGUN)
    assert parcels.read_link(parcels.link_of(copy)).documents == ()
    assert b"Cruz" in parcels.file_of(copy)
    copy.edit(lambda edits: edits.forget("cruz", int(NOW)))
    copy.put(map(Held, run(phone(), BEGUN.extended(Arrive(("Eve",))))))
    assert run(copy, BEGUN) == []
    assert b"Cruz" not in parcels.file_of(copy)


def test_a_final_score_that_agrees_with_the_tables_sheet_needs_no_choice_even_after_a_correction():
    blank, runner, table = BEGUN.new_record("m"), phone(), phone()
    kept = blank.extended(Score(Team.B, 20), Score(Team.A, 150))
    runner.edit(lambda edits: edits.put_match(with_final_score(blank, (150, 20))))
    runner.put(map(Held, sent := table.edit(lambda edits: edits.put_match(kept))))
    assert (runner.club.conflicts, runner.club.match("m").record) == ([], kept)
    corrected = replace(kept, events=(Score(Team.B, 25), Score(Team.A, 150)))
    runner.edit(lambda edits: edits.put_match(corrected, after=sent[0]))
    assert (runner.club.conflicts, runner.club.match("m").record) == ([], corrected)
    table.put(map(Held, phone().edit(lambda edits: edits.put_match(with_final_score(blank, (150, 21))))))
    assert len(table.club.conflicts) == 1
