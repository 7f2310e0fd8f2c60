from django.urls import path
from django.views.generic import TemplateView

from games.demots import views
from games.writing import views as desk

app_name = "demots"
urlpatterns = [
    path("regle/", TemplateView.as_view(template_name="demots/rules.html"), name="rules"),
    path("<slug:code>/manches/", views.past_rounds, name="rounds"),
    path("<slug:code>/brouillon/", desk.save_draft, name="draft"),
    path("<slug:code>/brouillon/auto/", desk.autosave, name="autosave"),
    path("<slug:code>/ouverture/", views.throw_to_open, name="throw"),
    path("<slug:code>/papiers/", views.hand_in_papers, name="papers"),
]
