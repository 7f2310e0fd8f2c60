from django.urls import path

from games.reterra import views

app_name = "reterra"
urlpatterns = [
    path("", views.rules, name="rules"),
    path("tuiles/", views.tiles, name="tiles"),
    path("choix/<int:category>/oublier/", views.forget_choice, name="forget_choice"),
    path("revoir/<slug:code>/", views.review, name="review"),
]
