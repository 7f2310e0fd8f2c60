from django.urls import path

from games.clubs.api import tournaments

urlpatterns = [
    path("clubs/<slug:slug>/tournaments/", tournaments.create, name="tournaments"),
    path("clubs/<slug:slug>/tournaments/<int:id>/", tournaments.detail, name="tournament"),
    path("clubs/<slug:slug>/tournaments/<int:id>/rounds/", tournaments.draw_round, name="tournament_rounds"),
]
