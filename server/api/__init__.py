"""What every part of the HTTP API shares: refusals, limits, tokens, codes, routing and event streams."""
