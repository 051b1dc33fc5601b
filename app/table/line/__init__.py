"""The line of tiles: where each lies, which part of the table is in view, and its drawing."""
