from django.urls import path

from games.tables.api import views

urlpatterns = [
    path("games/", views.create_game, name="games"),
    path("games/<str:code>/", views.game_state, name="game"),
    path("games/<str:code>/moves/", views.post_move, name="moves"),
    path("games/<str:code>/seats/", views.take_seat, name="seats"),
    path("games/<str:code>/start/", views.start_game, name="start"),
    path("games/<str:code>/host/", views.use_power, name="host"),
]
