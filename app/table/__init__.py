"""The table screen and the line's geometry, for play, online and review."""
