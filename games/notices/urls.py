from django.urls import path

from games.notices.views import choosing, home_screen, mailed

app_name = "notices"
urlpatterns = [
    path("", choosing.choices, name="choices"),
    path("e-mail/", choosing.by_mail, name="by_mail"),
    path("appareil/", choosing.by_push, name="by_push"),
    path("arreter/", choosing.stop, name="stop"),
    path("confirmer/<str:token>/", mailed.confirm, name="confirm"),
    path("stop/<str:token>/", mailed.unsubscribe, name="unsubscribe"),
    path("mot-de-passe-oublie/", mailed.forgotten_password, name="forgotten_password"),
    path("tablee.webmanifest", home_screen.manifest, name="manifest"),
    path("service-worker.js", home_screen.service_worker, name="service_worker"),
]
