"""The game of Hearts, with no Django and no I/O."""
