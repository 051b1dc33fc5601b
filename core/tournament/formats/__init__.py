"""Who meets whom, and how they stand. The rest of Bones asks a `Format`, from `kinds.format_of`."""
