from django.urls import path, register_converter
from django.urls.converters import StringConverter

from games.tables.views import holidays, lists, opening, pictures, playing, reacting, seating, turns


class CodeConverter(StringConverter):
    regex = "[A-Za-z]{1,12}"


register_converter(CodeConverter, "code")

app_name = "games"
urlpatterns = [
    # Nearly every request is a poll, so it is tried first.
    path("t/<code:code>/pouls/", playing.poll, name="poll"),
    path("t/<code:code>/", playing.table_page, name="table"),
    path("t/<code:code>/jouer/", playing.play, name="play"),
    path("t/<code:code>/reagir/", reacting.react, name="react"),
    path("t/<code:code>/hote/", playing.host, name="host"),
    path("t/<code:code>/reglages/", opening.table_options, name="options"),
    path("t/<code:code>/ecran/<slug:key>/", playing.screen, name="screen"),
    path("t/<code:code>/rejoindre/", seating.join, name="join"),
    path("t/<code:code>/tour/", turns.take_turn, name="turn"),
    path("t/<code:code>/prendre-place/", seating.sit_down, name="sit_down"),
    path("t/<code:code>/vacances/", holidays.holiday, name="holiday"),
    path("t/<code:code>/partir/", seating.leaving, name="leaving"),
    path("t/<code:code>/quitter/", seating.leave, name="leave"),
    path("t/<code:code>/revanche/", seating.rematch, name="rematch"),
    path("t/<code:code>/lien/", seating.my_links, name="my_links"),
    path("t/<code:code>/lien/<int:seat_id>/", seating.reissued_link, name="reissued"),
    path("place/<str:key>/", seating.restore_seat, name="restore_seat"),
    path("figurines.svg", pictures.sprite_file, name="sprite"),
    path("rejoindre/", seating.find_table, name="find"),
    path("nouvelle-table/<slug:kind>/", opening.new_table, name="new"),
    path("essai/<slug:kind>/", opening.practice, name="practice"),
    path("mes-parties/", lists.my_games, name="mine"),
    path("mes-tables/", lists.hosted_tables, name="hosted"),
]
