from django.urls import path

from daily import pages

urlpatterns = [
    path("daily/", pages.show, name="daily"),
    path("daily/play/", pages.play, name="play_daily"),
    path("daily/<slug:written>/", pages.show_day, name="day"),
]
