from django.urls import re_path

from cards.toolkit.jobs import views

app_name = "waiting"
urlpatterns = [
    re_path(r"^(?P<token>[0-9a-f]{32})/$", views.page, name="page"),
    re_path(r"^(?P<token>[0-9a-f]{32})/fichier/$", views.file, name="file"),
]
