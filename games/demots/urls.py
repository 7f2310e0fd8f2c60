from django.urls import URLPattern

app_name = "demots"
urlpatterns: list[URLPattern] = []
