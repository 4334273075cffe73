"""`Screening`, `Sample` and `Occasion` are what the engine found in each match. `Agreement` and `Pair` sum them up."""

from django.db import models

from accounts.models import Player
from games.models import Table


class Screening(models.Model):
    table = models.OneToOneField(Table, models.DO_NOTHING, primary_key=True, db_constraint=False)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.table_id


class Sample(models.Model):
    """One person's real choices in one match."""

    screening = models.ForeignKey(Screening, models.CASCADE, related_name="samples")
    player = models.ForeignKey(Player, models.CASCADE, related_name="samples")
    seat = models.PositiveSmallIntegerField()
    company = models.PositiveSmallIntegerField()  # how many other people played
    choices = models.PositiveIntegerField()
    agreed = models.PositiveIntegerField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.agreed} of {self.choices}"


class Occasion(models.Model):
    """A turn at which a costly card could spare another seat points. If one was played, that is a favour."""

    sample = models.ForeignKey(Sample, models.CASCADE, related_name="occasions")
    spared = models.ForeignKey(Player, models.CASCADE, null=True, related_name="+")  # none for a bot
    hand = models.PositiveIntegerField()
    played = models.PositiveSmallIntegerField()
    card = models.CharField(max_length=2)
    best = models.CharField(max_length=2)
    points = models.PositiveSmallIntegerField()  # that were spared; 0 if there was no favour

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.card} for {self.best}"


class Agreement(models.Model):
    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="agreement")
    matches = models.PositiveIntegerField()
    choices = models.PositiveIntegerField()
    agreed = models.PositiveIntegerField()
    floor = models.FloatField(db_index=True)  # the lowest true rate that fits these counts

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.agreed} of {self.choices}"


class Pair(models.Model):
    giver = models.ForeignKey(Player, models.CASCADE, related_name="+")
    taker = models.ForeignKey(Player, models.CASCADE, related_name="+")
    meetings = models.PositiveIntegerField()
    expected = models.FloatField()  # meetings, had opponents been drawn at random
    occasions = models.PositiveIntegerField()  # on which the giver could have spared the taker
    favours = models.PositiveIntegerField()
    usual = models.FloatField()  # the giver's favours per occasion, with everyone else
    points = models.PositiveIntegerField()  # that the taker was spared
    surprise = models.FloatField(db_index=True)  # in standard deviations

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["giver", "taker"], name="pair_once")]

    def __str__(self) -> str:
        return f"{self.giver} and {self.taker}"
