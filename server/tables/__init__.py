"""Online tables. `state`, `lobby`, `play`, `requests` and `views` are pure; the rest store and serve them."""
