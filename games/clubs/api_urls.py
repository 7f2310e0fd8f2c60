from django.urls import path

from games.clubs import api

urlpatterns = [
    path("clubs/<slug:slug>/", api.club_summary, name="club"),
    path("clubs/<slug:slug>/standings/", api.club_standings, name="club_standings"),
    path("clubs/<slug:slug>/plays/", api.club_plays, name="club_plays"),
]
