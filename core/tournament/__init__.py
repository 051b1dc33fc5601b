"""A double-elimination tournament, from team list to champion."""
