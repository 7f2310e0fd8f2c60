from django.urls import path
from django.views.generic import TemplateView

PAGES = {"hosting": "", "club": "club/", "cards": "cartes/", "installing": "installer/"}

app_name = "help"
urlpatterns = [
    path(address, TemplateView.as_view(template_name=f"help/{name}.html"), name=name) for name, address in PAGES.items()
]
