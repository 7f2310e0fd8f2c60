from django.urls import path

from scoring.views.api import ScoreView

urlpatterns = [path("score/", ScoreView.as_view(), name="score")]
