from django.urls import path

from cards import views

app_name = "cards"
urlpatterns = [path("images/<str:name>", views.picture, name="picture")]
