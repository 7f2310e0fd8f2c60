from django.urls import path
from django.views.generic import TemplateView

from cards.buildings.views import side_sentences

app_name = "scoring"
page = TemplateView.as_view(template_name="base.html")
urlpatterns = [
    path("", page, name="home"),
    path("batiments/phrase/", side_sentences, name="side_sentences"),
    path("f/<slug:code>/", page, name="sheet"),
    path("f/<slug:code>/cle/<slug:key>/", page, name="unlock"),
]
