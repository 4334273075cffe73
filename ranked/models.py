"""`LadderCounter`, `LadderRating` and `Step` are projections of the log. `Ticket` stands outside it."""

from django.db import models

from accounts.models import Player
from games.models import Table
from hearts.table.events import Skill


class LadderCounter(models.Model):
    """How many facts a ladder has. Whoever holds this row's lock is the ladder's one rater."""

    ladder = models.CharField(primary_key=True, max_length=20)
    facts = models.PositiveIntegerField(default=0)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.ladder


class LadderRating(models.Model):
    """A player's rating on a ladder. Void matches are not counted."""

    pk = models.CompositePrimaryKey("player_id", "ladder")
    player = models.ForeignKey(Player, models.CASCADE, db_index=False, related_name="ratings")
    ladder = models.CharField(max_length=20)
    mu = models.FloatField()
    sigma = models.FloatField()
    rating = models.IntegerField()
    provisional = models.BooleanField()
    matches = models.PositiveIntegerField(default=0)
    wins = models.PositiveIntegerField(default=0)
    steps = models.PositiveIntegerField(default=0)
    played_at = models.DateTimeField()

    class Meta:
        default_permissions = ()
        indexes = [
            # It covers the leaderboard's conditions, so that a rank is counted without reading a row.
            models.Index(fields=["ladder", "-rating", "player", "provisional", "played_at"], name="leaderboard"),
            models.Index(
                fields=["ladder", "-rating", "player"], condition=models.Q(provisional=True), name="unsettled"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.rating}{'?' * self.provisional}"

    @property
    def skill(self) -> Skill:
        return Skill(self.mu, self.sigma, self.rating, self.provisional)


class Step(models.Model):
    """One change to a player's rating: a match, or the refund of one. Each player's are numbered from 1."""

    pk = models.CompositePrimaryKey("player_id", "ladder", "number")
    player = models.ForeignKey(Player, models.CASCADE, db_index=False, related_name="rating_steps")
    ladder = models.CharField(max_length=20)
    number = models.PositiveIntegerField()
    table = models.ForeignKey(Table, models.DO_NOTHING, db_constraint=False, related_name="rating_steps")
    at = models.DateTimeField()
    rating = models.IntegerField()
    change = models.IntegerField()
    provisional = models.BooleanField()
    refund = models.BooleanField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.rating} ({self.change:+})"

    @property
    def rating_before(self) -> int:
        return self.rating - self.change


class Ticket(models.Model):
    """A place in the queue, and then a seat. A player has only one, so nobody is in two ranked matches at once."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True)
    ladder = models.CharField(max_length=20)
    strength = models.FloatField()
    recent = models.JSONField(default=list)  # the ids of recent opponents
    joined = models.FloatField()
    seen = models.FloatField(db_index=True)
    bots_since = models.FloatField(null=True)  # when they agreed to bots
    # Once paired: the ids of the people at their table-to-be, and whether their page has been heard from since.
    party = models.CharField(max_length=100, blank=True, default="")
    answered = models.BooleanField(default=False)
    table = models.ForeignKey(Table, models.DO_NOTHING, null=True, db_constraint=False, db_index=False)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.player_id} for {self.ladder}"
