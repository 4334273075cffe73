from django.apps import AppConfig


class DailyConfig(AppConfig):
    name = "daily"

    def ready(self) -> None:
        from daily import receivers  # noqa: F401
