"""Games in and out: downloads, imports, and the games in a player's own data."""
