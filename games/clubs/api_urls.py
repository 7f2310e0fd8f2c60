from django.urls import path

from games.clubs.api import clubs

urlpatterns = [
    path("clubs/<slug:slug>/", clubs.club_summary, name="club"),
    path("clubs/<slug:slug>/standings/", clubs.club_standings, name="club_standings"),
    path("clubs/<slug:slug>/plays/", clubs.club_plays, name="club_plays"),
]
