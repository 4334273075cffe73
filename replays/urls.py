from django.urls import path

from replays.pages import practice, preview, profile, search, viewer

urlpatterns = [
    path("replays/", search.show, name="replays"),
    path("replays/try/", practice.start, name="practice"),
    path("replays/<slug:table>/", viewer.show, name="replay"),
    path("replays/<slug:table>/picture.png", preview.picture, name="replay_picture"),
    path("replays/<slug:table>/outcome/", practice.outcome, name="practice_outcome"),
    path("players/<int:player>/", profile.show, name="profile"),
    path("players/<int:player>/trend/", profile.trend, name="trend"),
]
