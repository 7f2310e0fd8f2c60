from django.urls import path

from cards.buildings.views import side_sentences
from scoring.views import boxes, grids, pads, photos, sheets

app_name = "scoring"
urlpatterns = [
    path("", sheets.home, name="home"),
    path("aide/", sheets.help_page, name="help"),
    path("batiments/phrase/", side_sentences, name="side_sentences"),
    path("boite/", boxes.own, name="box"),
    path("boite/<slug:code>/", boxes.shared, name="shared_box"),
    path("boite/<slug:code>/copier/", boxes.copy, name="copy_box"),
    path("grille/", grids.lone_grid, name="grid"),
    path("grille/verdict/", grids.verdict, name="verdict"),
    path("grille/photo/", photos.look, name="look"),
    path("grille/terrains/", photos.terrains, name="terrains"),
    path("f/<slug:code>/", sheets.detail, name="sheet"),
    path("f/<slug:code>/cle/<slug:key>/", sheets.unlock, name="unlock"),
    path("f/<slug:code>/image.png", sheets.picture, name="picture"),
    path("f/<slug:code>/reglages/", sheets.settings, name="settings"),
    path("f/<slug:code>/revoquer/", sheets.revoke, name="revoke"),
    path("f/<slug:code>/supprimer/", sheets.delete, name="delete"),
    path("f/<slug:code>/cartes/", boxes.in_play, name="in_play"),
    path("f/<slug:code>/bloc/", pads.pad, name="pad"),
    path("f/<slug:code>/bloc/totaux/", pads.totals, name="pad_totals"),
    path("f/<slug:code>/grille/<int:pk>/", grids.entry_grid, name="entry"),
    path("f/<slug:code>/grille/<int:pk>/verdict/", grids.verdict, name="entry_verdict"),
    path("f/<slug:code>/grille/<int:pk>/terrains/", photos.terrains, name="entry_terrains"),
    path("f/<slug:code>/grille/<int:pk>/photo.jpg", photos.kept, name="entry_photo"),
]
