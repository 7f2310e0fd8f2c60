from django.urls import path

from games.clubs.views import badges

app_name = "badges"
urlpatterns = [
    path("", badges.home, name="home"),
    path("code/", badges.type_code, name="code"),
    path("appareil/", badges.whose_device, name="device"),
    path("ranger/", badges.put_away, name="put_away"),
    path("de/<slug:key>/", badges.open_link, name="open"),
]
