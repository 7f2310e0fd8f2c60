from django.urls import include, path

from games.clubs.views import pictures
from games.clubs.views.events import calendars, fixtures, planning, running, showing, tables

of_one_event = [
    path("", showing.event, name="event"),
    path("ecran/", showing.screen, name="event_screen"),
    path("imprimer/", showing.prints, name="event_prints"),
    path("modifier/", planning.edit, name="edit_event"),
    path("inscription/", planning.sign_up, name="sign_up"),
    path("appel/", running.roll_call, name="roll_call"),
    path("mener/", running.run, name="run_event"),
    path("journee/", fixtures.change_matchday, name="change_matchday"),
    path("joueurs/", running.players, name="event_players"),
    path("tables/<int:pk>/", tables.result, name="event_table"),
    path("tables/<int:pk>/ouvrir/", tables.start, name="start_table"),
]

urlpatterns = [
    path("agenda/", showing.calendar, name="events"),
    path("agenda/soiree/", planning.new_night, name="new_night"),
    path("agenda/tournoi/", planning.new_tournament, name="new_tournament"),
    path("agenda/championnat/", planning.new_fixtures, name="new_fixtures"),
    path("agenda/abonnement/", calendars.subscribe, name="calendar_link"),
    path("agenda/<int:event>/", include(of_one_event)),
    path("image.jpg", pictures.show, name="picture"),
    path("gerer/image/", pictures.change, name="change_picture"),
]
