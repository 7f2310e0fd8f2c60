from django.urls import path
from django.views.generic import TemplateView

app_name = "games"
urlpatterns = [path("mes-parties/", TemplateView.as_view(template_name="site/home.html"), name="mine")]
