"""A double-elimination tournament: a list of events, and all that follows from it.

    state = Tournament("some-random-id")
    state = apply(state, AddTeams(pairs, checked_in=True, by="desk", at=now))
    state = apply(state, Draw(draw_order(state, random), by="desk", at=now))
    state = apply(state, SetResult("W1", "t4", (80, 152), by="desk", at=now))

`events`      Each change. All take `by`, `at` (Unix time) and `force` as keywords.
`transition`  `apply(state, event)`, `replay(id, events)`, and `affected(state, event)`: the later
              matches that a change would clear or take off a table. `apply` refuses such a change
              with `errors.WouldAffect` until it has `force=True`.
`state`       `Tournament`: `settings`, `teams`, `team(id)`, `matches`, `match(id)`, `tables`, `up_next`,
              `champion`, `standings`, `path(team)`, `next_match(team)`, `open_byes`, `held_reports`,
              `reports`, `events`, `log`, `is_undone(index)`.
`views`       The values that those give: `Entrant`, `Fixture`, `Origin`, `Table`, `Bye`, `Filed`.
`log`         `Entry`: one event with the names, match number and table calls of its moment.
`signup`      `draw_order(state, random=None)`: the checked-in teams, as listed or shuffled.
`forecast`    `expected_finish(state, now)`, and `preview(state, changes, now)` for other settings.
`errors`      The refusals.

`core.messages.tournament_json` reads and writes the file, single events and the public state.
"""
