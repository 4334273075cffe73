"""The admin at /admin/: its own site, on which nothing is added, edited or deleted but through an action."""
