from django.urls import path

from moderation import pages
from moderation.admin.site import site

urlpatterns = [
    path("report/", pages.report, name="report"),
    path("standing/", pages.standing, name="standing"),
    path("admin/", site.urls),
]
