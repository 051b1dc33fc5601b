"""Past matches, records, export and import."""
