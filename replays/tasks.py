"""Tallying each match as it ends."""

from games.following import Follower, follow
from replays.tally import owed, tally

# A long match takes a while, and other chores wait for the whole batch.
TALLIER = follow(Follower("tallier", owed=owed, handle=tally, batch=3))
