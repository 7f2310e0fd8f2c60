from django.urls import path

from games.accounts import views

app_name = "accounts"
urlpatterns = [
    path("", views.profile, name="profile"),
    path("connexion/", views.sign_in, name="sign_in"),
    path("deconnexion/", views.sign_out, name="sign_out"),
    path("inscription/", views.sign_up, name="sign_up"),
    path("mot-de-passe/", views.change_password, name="password"),
    path("nouveau-mot-de-passe/<str:uidb64>/<str:token>/", views.new_password, name="new_password"),
    path("premier-administrateur/<str:token>/", views.create_first_admin, name="first_admin"),
]
