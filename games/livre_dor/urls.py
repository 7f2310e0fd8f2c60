from django.urls import path

from games.livre_dor import feed
from games.livre_dor.views import consent, keeping, paper, parents, personal, reading, recueils

app_name = "livre_dor"
urlpatterns = [
    path("", reading.home, name="home"),
    path("flux.atom", feed.atom, name="feed"),
    path("hasard/", reading.random_entry, name="random"),
    path("par/<slug:name>/", reading.facet, name="facet"),
    path("carte/<slug:key>/", reading.card, name="card"),
    path("texte/<slug:slug>/", reading.entry, name="entry"),
    path("texte/<slug:key>/feuille.jpg", reading.photo, name="photo"),
    path("texte/<slug:key>/apercu.png", reading.preview, name="preview"),
    path("texte/<slug:key>/favori/", reading.favourite, name="favourite"),
    path("texte/<slug:key>/signaler/", reading.report, name="report"),
    path("texte/<slug:key>/choix/", consent.choices, name="choices"),
    path("texte/<slug:key>/moderer/", keeping.moderate, name="moderate"),
    path("proposer/<int:pk>/", consent.nominate, name="nominate"),
    path("auteur/<str:token>/", consent.author_link, name="author_link"),
    path("parent/<str:token>/", parents.parent_link, name="parent_link"),
    path("parent/<str:token>/feuille.jpg", parents.parent_photo, name="parent_photo"),
    path("papier/", paper.paper, name="paper"),
    path("papier/carte/", paper.card_preview, name="card_preview"),
    path("moderation/<slug:key>/", keeping.moderation, name="moderation"),
    path("recueils/", recueils.recueils, name="recueils"),
    path("recueils/<slug:key>/", recueils.recueil, name="recueil"),
    path("recueils/<slug:key>/modifier/", recueils.edit, name="edit_recueil"),
    path("recueils/<slug:key>/choisir/", recueils.pick, name="pick"),
    path("recueils/<slug:key>/supprimer/", recueils.delete, name="delete_recueil"),
    path("recueils/<slug:key>/recueil.<slug:extension>", recueils.download, name="download"),
    path("parties/<slug:code>/livret.<slug:extension>", recueils.keepsake, name="keepsake"),
    path("carnet/", personal.notebook, name="notebook"),
    path("carnet/confies/", personal.entrusted, name="entrusted"),
    path("carnet/carnet.<slug:extension>", personal.download_notebook, name="download_notebook"),
    path("compte/donnees.zip", personal.download_data, name="download_data"),
    path("compte/supprimer/", personal.delete_account, name="delete_account"),
]
