from django.urls import path

from games.clubs.views import authors, parents

urlpatterns = [
    path("auteurs/<int:pk>/", authors.author, name="author"),
    path("auteurs/<int:pk>/livre.<slug:extension>", authors.book, name="author_book"),
    path("auteurs/<int:pk>/offrir/<int:text>/", authors.offer, name="author_offer"),
    path("auteurs/<int:pk>/feuille/<int:text>/", authors.sheet, name="author_sheet"),
    path("auteurs/<int:pk>/choix/<slug:key>/", authors.choices, name="author_choices"),
    path("gerer/accords/", parents.tracker, name="consents"),
    path("gerer/accords/<int:pk>/", parents.child, name="consent"),
    path("gerer/accords/coupons/", parents.slips, name="slips"),
    path("gerer/accords/auteurs/", parents.attribute, name="attribute"),
    path("gerer/textes/", authors.club_texts, name="club_texts"),
    path("gerer/textes/<int:pk>/", authors.correct, name="correct_text"),
]
