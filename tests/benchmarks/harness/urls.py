from django.http import HttpResponse
from django.urls import path

from config.urls import urlpatterns as site

# First in the list, and under /t/ so that the games' threads answer it: nothing makes it slower than it need be.
urlpatterns = [path("t/-/empty/", lambda request: HttpResponse(status=204)), *site]
