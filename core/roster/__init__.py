"""Team lists, in three steps: text to `rows`; rows and a choice of columns to `teams`; a `guess` at it."""
