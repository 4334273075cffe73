"""Levels, weight files and outside engines against each other, on duplicate deals or whole matches."""
