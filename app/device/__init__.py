"""Each thing that differs by platform, behind one module."""
