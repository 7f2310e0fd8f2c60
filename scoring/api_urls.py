from django.urls import path

from scoring.views.api import ScoreView
from scoring.views.photo_api import read_photo

urlpatterns = [path("score/", ScoreView.as_view(), name="score"), path("photo/", read_photo, name="photo")]
