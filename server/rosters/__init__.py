"""Reads team lists, .xlsx files too, for the command line and the API."""
