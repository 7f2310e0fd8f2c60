from django.urls import path
from django.views.generic import TemplateView

from games.veillee import pile, views
from games.writing import views as desk

app_name = "veillee"
urlpatterns = [
    path("regle/", TemplateView.as_view(template_name="veillee/rules.html"), name="rules"),
    path("<slug:code>/brouillon/", desk.save_draft, name="draft"),
    path("<slug:code>/brouillon/auto/", desk.autosave, name="autosave"),
    path("<slug:code>/sujet/<int:number>/", views.subject, name="subject"),
    path("<slug:code>/sujet/<int:number>/choisir/", views.pick_subject, name="pick"),
    path("<slug:code>/feuilles/<int:number>/", pile.pile, name="pile"),
    path("<slug:code>/mur/", views.wall, name="wall"),
    path("<slug:code>/feuille/<str:name>", views.photo, name="photo"),
]
