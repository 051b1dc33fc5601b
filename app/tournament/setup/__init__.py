"""The desk's pages that set an event up: its format, settings, announcement and network."""
