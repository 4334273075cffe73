from django.urls import path

from ranked.pages import daily, leaderboard, queue

urlpatterns = [
    path("ranked/", queue.show, name="ranked"),
    path("ranked/queue/", queue.act, name="queue"),
    path("leaderboard/", leaderboard.show, name="leaderboard"),
    path("daily/", daily.show, name="daily"),
    path("daily/play/", daily.play, name="play_daily"),
    path("daily/<slug:written>/", daily.show_day, name="day"),
]
