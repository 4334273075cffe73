"""The former names, until their last importers have changed."""

from accounts.models import Player
from ranked.leaderboard import history, leaders, listed, ratings_of

__all__ = ["history", "leaders", "listed", "standings_of"]

standings_of = ratings_of
Player.standings = Player.ratings  # type: ignore[attr-defined]
