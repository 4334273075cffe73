from django.db import models
from django.utils import timezone


class Press(models.Model):
    """A form that was sent a moment ago, and where it led. See `web.presses`."""

    key = models.CharField(primary_key=True, max_length=64)
    at = models.DateTimeField(default=timezone.now, db_index=True)
    status = models.PositiveSmallIntegerField(null=True)  # none while it is being carried out
    location = models.TextField(default="")
    cookies = models.JSONField(default=list)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.key
