"""Entering numbers: the count sheet, its pads, and what saving would do."""
