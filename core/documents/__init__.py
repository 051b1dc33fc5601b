"""What devices share among themselves, and how two copies are merged."""
