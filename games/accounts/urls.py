from django.contrib.auth.views import LoginView, LogoutView
from django.urls import path

from games.accounts import views
from games.accounts.forms import SignInForm

app_name = "accounts"
urlpatterns = [
    path("", views.profile, name="profile"),
    path("connexion/", LoginView.as_view(template_name="accounts/sign_in.html", form_class=SignInForm), name="sign_in"),
    path("deconnexion/", LogoutView.as_view(), name="sign_out"),
    path("inscription/", views.sign_up, name="sign_up"),
    path("mot-de-passe/", views.ChangePassword.as_view(), name="password"),
    path("nouveau-mot-de-passe/<str:uidb64>/<str:token>/", views.NewPassword.as_view(), name="new_password"),
    path("premier-administrateur/<str:token>/", views.create_first_admin, name="first_admin"),
]
