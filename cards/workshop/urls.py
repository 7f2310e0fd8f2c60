from django.urls import path

from cards.workshop import views

app_name = "workshop"
urlpatterns = [
    path("", views.companion, name="companion"),
    path("imprimer/", views.print_and_play, name="print"),
    path("imprimer/paquet-<int:pk>.pdf", views.deck_pdf, name="deck_pdf"),
    path("imprimer/plateau-<int:pk>.pdf", views.board_pdf, name="board_pdf"),
]
