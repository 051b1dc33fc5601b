"""What each event does, in any format. `transition.apply` is the one way in."""
