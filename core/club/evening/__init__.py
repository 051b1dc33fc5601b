"""A club's evening: who is here, who plays next, and tonight's tally."""
