"""Tournaments on the server. `Service.halls` is the way in for other parts, such as the pages.

    hall = await halls.hall(code)      raises UnknownCode
    hall.state                         the core's Tournament
    hall.version                       its number of events
    hall.live(), hall.online()         running totals, and online tables' codes, by match id
    hall.revision                      text that changes with any of those
    await hall.changed(revision, 25)   returns at the next change, or after that many seconds
    hall.following(signal)             for a server.api.streams.Feed
    hall.keys                          `check_key(token)`, `table_of(token)`, `card(table)`

`cards.card_view` and `cards.report` are what a table's card may see and do.
"""
