"""One run of the server: its settings, addresses, logs and listening."""
