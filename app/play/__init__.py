"""Playing on this device, with people and bots."""
