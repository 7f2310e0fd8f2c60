from django.urls import include, path

from games.clubs.views import (
    badges,
    clubs,
    content,
    imports,
    leagues,
    managing,
    parents,
    players,
    playing,
    plays,
    standings,
    veillees,
)
from games.clubs.views.events import calendars, running, showing

app_name = "clubs"

club_pages = [
    path("", clubs.front, name="club"),
    path("invitation/<slug:key>/", clubs.join, name="join"),
    path("mon-nom/", clubs.own_name, name="own_name"),
    path("quitter/", clubs.leave, name="leave"),
    path("classement/", standings.table, name="standings"),
    path("classement.<slug:extension>", standings.export, name="export"),
    path("parties/", plays.listing, name="plays"),
    path("parties/noter/", plays.record, name="record"),
    path("parties/<int:pk>/", plays.detail, name="play"),
    path("parties/<int:pk>/corriger/", plays.correct, name="correct"),
    path("parties/<int:pk>/supprimer/", plays.delete, name="delete_play"),
    path("parties/<int:pk>/retablir/", plays.restore, name="restore_play"),
    path("journal/", plays.journal, name="journal"),
    path("joueurs/", players.listing, name="players"),
    path("joueurs/ajouter/", players.add, name="add_players"),
    path("joueurs/<int:pk>/", players.detail, name="player"),
    path("joueurs/<int:pk>/modifier/", players.edit, name="edit_player"),
    path("demandes/<int:pk>/", players.answer_claim, name="claim"),
    path("jouer/<slug:kind>/", playing.open_table, name="open_table"),
    path("feuilles/", playing.open_sheet, name="open_sheet"),
    path("feuilles/<slug:code>/", playing.columns, name="columns"),
    path("soiree/", running.plan_night, name="plan_night"),
    path("soiree/<int:pk>/", showing.night, name="night"),
    path("soiree/<int:pk>/retirer-au-sort/", running.redraw, name="redraw"),
    path("cartes/", content.listing, name="content"),
    path("cartes/paquets/", content.new_deck, name="new_deck"),
    path("cartes/paquets/<int:pk>.pdf", content.print_deck, name="print_deck"),
    path("cartes/categories/", content.new_category, name="new_category"),
    path("cartes/categories/<int:pk>/", content.edit_category, name="category"),
    path("cartes/batiments/", content.new_building, name="new_building"),
    path("cartes/batiments/<int:pk>/", content.edit_building, name="building"),
    path("gerer/", managing.hub, name="manage"),
    path("gerer/membres/", managing.members, name="members"),
    path("gerer/membres/<int:pk>/", managing.change_member, name="member"),
    path("gerer/invitation/", managing.renew_invitation, name="renew_invitation"),
    path("gerer/reglages/", managing.settings, name="settings"),
    path("gerer/jeux/", managing.list_titles, name="titles"),
    path("gerer/jeux/<int:pk>/", managing.edit_title, name="title"),
    path("gerer/fusions/", managing.merges, name="merges"),
    path("gerer/import/", imports.preview_import, name="import"),
    path("gerer/import/<int:pk>/", imports.confirm_import, name="confirm_import"),
    path("gerer/resultats.csv", imports.export_results, name="export_results"),
    path("gerer/ligues/", leagues.listing, name="leagues"),
    path("gerer/ligues/nouvelle/", leagues.new_league, name="new_league"),
    path("gerer/ligues/<int:pk>/", leagues.edit_league, name="league"),
    path("gerer/ligues/<int:pk>/saison/", leagues.new_season, name="new_season"),
    path("gerer/saisons/<int:pk>/", leagues.edit_season, name="season"),
    path("gerer/saisons/<int:pk>/cloture/", leagues.close_or_reopen, name="close_season"),
]

writing_pages = [
    path("veillees/", veillees.listing, name="veillees"),
    path("veillees/chaque-semaine/", veillees.weekly, name="weekly_veillee"),
    path("jouer/veillee/", veillees.start, name="start_veillee"),
    path("gerer/badges/", badges.sheet, name="badges"),
    path("gerer/badges/<int:pk>/", badges.card, name="badge"),
]

urlpatterns = [
    path("", clubs.home, name="home"),
    # Without the club's name, which may change while a parent keeps the link.
    path("parent/accord/<str:token>/", parents.parent, name="parent"),
    path("calendrier/<int:pk>/<slug:key>.ics", calendars.feed, name="calendar_feed"),
    path("<slug:slug>/", include(writing_pages)),
    path("<slug:slug>/", include(club_pages)),
    path("<slug:slug>/", include("games.clubs.author_urls")),
    path("<slug:slug>/", include("games.clubs.event_urls")),
]
