"""A tournament: a list of events, and all that follows from it.

    state = Tournament("some-random-id")
    state = apply(state, AddTeams(pairs, checked_in=True, by="desk", at=now))
    state = apply(state, Draw(draw_order(state, random), by="desk", at=now))
    state = apply(state, SetResult("W1", "t4", (80, 152), by="desk", at=now))

`events` has each change, and `state` the `Tournament` that they make, with the values in `views`.
"""
