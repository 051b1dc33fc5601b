"""Live, read-only scores from a real table. The scorekeeper's device owns the record; this is a copy."""
