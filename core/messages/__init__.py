"""Files and JSON, read strictly and written one way."""
