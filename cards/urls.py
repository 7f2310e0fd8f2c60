from django.urls import path

from cards.decks import views
from cards.decks.pages import bulk, card_views, deck_views, exchange_views, proposal_views

app_name = "cards"
urlpatterns = [
    path("images/<str:name>", views.picture, name="picture"),
    path("vignettes/<str:name>", views.picture, {"small": True}, name="thumbnail"),
    path("paquets/<int:pk>/", deck_views.deck, name="deck"),
    path("paquets/<int:pk>/reglages/", deck_views.deck_settings, name="deck_settings"),
    path("paquets/<int:pk>/decrire/", deck_views.describe, name="describe"),
    path("paquets/<int:pk>/selection/", bulk.bulk, name="bulk"),
    path("paquets/<int:pk>/ajouter/", card_views.new_card, name="new_card"),
    path("paquets/<int:pk>/importer/", exchange_views.upload, name="import"),
    path("paquets/<int:pk>/importer/<slug:token>/", exchange_views.import_preview, name="import_preview"),
    path("paquets/<int:pk>/importer/<slug:token>/<str:name>", exchange_views.import_picture, name="import_picture"),
    path("paquets/<int:pk>/exporter.<slug:extension>", exchange_views.export, name="export"),
    path("<int:pk>/", card_views.card, name="card"),
    path("apercu/<slug:kind>/", card_views.preview, name="preview"),
    path("proposer/", proposal_views.propose, name="propose"),
    path("proposer/<slug:kind>/", proposal_views.propose, name="propose"),
    path("propositions/", proposal_views.waiting, name="proposals"),
    path("propositions/<int:pk>/", proposal_views.review, name="review"),
    path("propositions/<int:pk>/retirer/", proposal_views.withdraw, name="withdraw"),
]
