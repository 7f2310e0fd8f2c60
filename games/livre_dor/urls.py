from django.urls import path
from django.views.generic import TemplateView

app_name = "livre_dor"
urlpatterns = [
    path("", TemplateView.as_view(template_name="base.html"), name="home"),
    path("carnet/", TemplateView.as_view(template_name="base.html"), name="notebook"),
]
