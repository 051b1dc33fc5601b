"""A played match's table: its ceremony, and what each seat may know of it."""
