"""What every job shares while the app runs: matches, preferences, the route and open questions."""
