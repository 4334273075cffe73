"""The engine's review of a game. docs/review.md gives the method."""
