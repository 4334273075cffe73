from django.apps import AppConfig
from django.db.models.signals import post_migrate


class ModerationConfig(AppConfig):
    name = "moderation"

    def ready(self) -> None:
        from moderation import receivers, staff  # noqa: F401

        post_migrate.connect(staff.set_up_moderators, sender=self)
