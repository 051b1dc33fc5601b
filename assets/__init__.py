"""Icons, fonts, sounds and translations, read with `importlib.resources`."""
