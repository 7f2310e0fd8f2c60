from django.urls import URLPattern

app_name = "reterra"
urlpatterns: list[URLPattern] = []
