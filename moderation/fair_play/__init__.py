"""Two figures that show moderators where to look. Nothing here sanctions anyone."""
