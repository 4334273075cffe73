"""Games in and out: downloads and imports."""
