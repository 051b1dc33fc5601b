"""A long log costs no more for each event than a short one. Work is counted in lines of Python run."""

import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.tournament import errors
from core.tournament import events as ev
from core.tournament.desk.transition import extended, replay
from core.tournament.growing import GrowingList, GrowingMap
from tests.support.brackets import Evening
from tests.support.long_evenings import KINDS, long_evening


def lines_for_each_event(kind, teams, length):
    """After the draw."""
    events = long_evening(kind, teams, length, tables=4).events
    drawn, lines = replay("evening", events[:3]), 0

    def count(_frame, _event, _value):
        nonlocal lines
        lines += 1
        return count

    def traced():
        sys.settrace(count)
        return extended(drawn, events[3:])

    with ThreadPoolExecutor(1) as thread:
        after = thread.submit(traced).result()
    assert after.log.shared is drawn.log.shared, "The log was copied"
    return lines / length


@pytest.mark.parametrize("kind", KINDS)
def test_an_event_is_no_more_work_in_a_longer_log_and_little_more_among_32_times_the_teams(kind):
    short = lines_for_each_event(kind, 8, 100)
    assert lines_for_each_event(kind, 8, 400) < 1.15 * short
    assert lines_for_each_event(kind, 256, 100) < 4 * short


def test_a_chain_of_undos_keeps_as_much_for_its_last_link_as_for_its_first():
    state = long_evening("a chain of undos", 4, 1005)
    first, last = state.log[4], state.log[-1]
    assert (last.own, last.first, last.undos) == (first.own, 3, 1001)
    assert [state.is_undone(index) for index in range(3, 1005)] == [True, False] * 501


def test_a_redo_cannot_be_undone_once_its_change_is_undone_again():
    evening = Evening(4)
    unchanged = evening.do(ev.Configure, {})
    redo = evening.do(ev.Undo, evening.do(ev.Undo, unchanged))
    evening.do(ev.Undo, unchanged)
    with pytest.raises(errors.Superseded):
        evening.do(ev.Undo, redo)


@given(st.lists(st.tuples(st.integers(0, 50), st.sampled_from("abcdef")), max_size=25))
def test_growing_collections_keep_their_items_however_they_branch(steps):
    versions = [(GrowingList(), GrowingMap(), {})]
    for number, (which, key) in enumerate(steps):
        items, mapping, plain = versions[which % len(versions)]
        if key not in plain:
            versions.append((items.plus(number), mapping.plus(key, number), {**plain, key: number}))
    for items, mapping, plain in versions:
        values = list(plain.values())
        assert (list(items), list(reversed(items)), items[1:]) == (values, values[::-1], values[1:])
        assert (list(mapping.items()), mapping.values_of("fedcba")) == (list(plain.items()), values)
        assert [mapping.get(key) for key in "abcdef"] == [plain.get(key) for key in "abcdef"]
