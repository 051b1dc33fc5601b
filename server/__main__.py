"""Lets `python -m server` stand for `bones`."""

from server.cli import cli

cli(prog_name="bones")
