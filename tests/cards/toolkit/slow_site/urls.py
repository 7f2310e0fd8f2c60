from django.http import HttpResponse
from django.urls import path

from cards.toolkit.slow_work import run_apart, slow_download
from config.urls import *  # noqa: F403
from config.urls import urlpatterns
from tests.cards.toolkit.slow_site import work


@slow_download
def gated(request, name):
    content = run_apart(work.wait_for_gate, request.GET["folder"], name)
    return HttpResponse(content, "application/pdf", headers={"Content-Disposition": f'attachment; filename="{name}"'})


urlpatterns = [*urlpatterns, path("gated/<name>", gated)]
