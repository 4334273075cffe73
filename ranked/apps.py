from django.apps import AppConfig


class RankedConfig(AppConfig):
    name = "ranked"

    def ready(self) -> None:
        from ranked import receivers  # noqa: F401
