from django.urls import path

from games.livre_dor import api

urlpatterns = [
    path("livre-dor/", api.EntryList.as_view(), name="entries"),
    path("livre-dor/<slug:key>/", api.EntryDetail.as_view(), name="entry"),
]
