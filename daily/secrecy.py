"""The former names, until their last importers have changed."""

from games.embargo import require_unspoiled, start_of, today, unspoiled

__all__ = ["require_unspoiled", "start_of", "today", "unspoiled"]
