"""Renders scenes of dominoes, and trains the photo counter on them."""
