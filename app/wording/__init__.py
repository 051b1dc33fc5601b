"""The words that several jobs share."""
