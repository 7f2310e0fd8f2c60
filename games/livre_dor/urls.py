from django.urls import URLPattern

app_name = "livre_dor"
urlpatterns: list[URLPattern] = []
