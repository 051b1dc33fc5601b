"""What goes through the outbox, and the screen that shows what has failed."""
