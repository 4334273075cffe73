"""Recording the scores of tries."""

from daily import tries
from games.following import Follower, follow

RECORDER = follow(Follower("daily", tries.owed, tries.record))
