from django.urls import path

from ranked.pages import leaderboard, queue

urlpatterns = [
    path("ranked/", queue.show, name="ranked"),
    path("ranked/queue/", queue.act, name="queue"),
    path("leaderboard/", leaderboard.show, name="leaderboard"),
]
