from api.frame import no_route
from django.urls import path

from api import routes
from replays.exchange.downloads import download
from replays.exchange.importing import delete_import, import_page

urlpatterns = [
    path("import/", import_page, name="import"),
    path("replays/<slug:table>/delete/", delete_import, name="delete_import"),
    path("download/<str:table>.txt", download, {"form": "txt"}, name="download_notation"),
    path("download/<str:table>.json", download, {"form": "json"}, name="download_events"),
    path("api/v1/", no_route),
    path("api/v1/", routes.urls),
    path("api/v1/<path:rest>", no_route),
]
