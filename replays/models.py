from django.db import models

from accounts.models import Player
from games.models import Table


class SavedImport(models.Model):
    """A game played elsewhere. Its names stay out of the log, so that they can be erased."""

    table = models.OneToOneField(Table, models.DO_NOTHING, primary_key=True, db_constraint=False, related_name="+")
    owner = models.ForeignKey(Player, models.CASCADE, related_name="imports")
    names = models.JSONField(default=list)  # four, from North; or none

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.table_id
