"""Text from outside: JSON within limits, and names kept harmless on a screen or in a spreadsheet."""
