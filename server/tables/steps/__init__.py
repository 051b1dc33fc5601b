"""From one state of a table to the next. Nothing here reads a clock, stores or sends."""
