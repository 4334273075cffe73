from django.urls import path

from replays.pages import practice, preview, viewer

urlpatterns = [
    path("replays/try/", practice.start, name="practice"),
    path("replays/<slug:table>/", viewer.show, name="replay"),
    path("replays/<slug:table>/picture.png", preview.picture, name="replay_picture"),
    path("replays/<slug:table>/outcome/", practice.outcome, name="practice_outcome"),
]
