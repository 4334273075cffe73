from api.urls import urlpatterns  # noqa: F401
