"""One module for each subcommand of `bones`."""
