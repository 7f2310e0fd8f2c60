"""What scoring a grid through the API costs, against an empty API view: `python -m tests.benchmarks.score`.

Both views run in one `tablee serve` and receive the same bodies, in turn, over one connection.
The server gets the site’s own settings, with nothing added but the empty view.
"""

import http.client
import json
import statistics
import sys
import tempfile
import time
from pathlib import Path

from scoring import notation
from scoring.rules.grid import Grid
from scoring.rules.scorer import score
from tests.scoring.grids import FORTY_ONE, random_grid
from tests.server import RealServer

TARGET = 2
WARM_UP = 300
REQUESTS = 3000
SETTINGS = 'from config.settings import *\nROOT_URLCONF = "benchmark_urls"\n'
URLS = """
from django.urls import path
from rest_framework.response import Response
from rest_framework.views import APIView
from config.urls import *
from scoring import api_urls

class Empty(APIView):
    def post(self, request):
        return Response({})

api_urls.urlpatterns.append(path("empty/", Empty.as_view(), name="empty"))
"""


def workloads():
    """The rulebook's example; then grids that all differ, with typed points and with the site's cards."""
    grids = [random_grid(seed) for seed in range(WARM_UP + REQUESTS)]
    typed = [Grid(grid.cells, dict.fromkeys(grid.buildings, 4)) for grid in grids]
    return {
        "the 41-point grid": [FORTY_ONE] * len(grids),
        "random grids, typed points": list(map(notation.to_text, typed)),
        "random grids, named cards": list(map(notation.to_text, grids)),
    }


def timed(connection, view, body):
    start = time.perf_counter()
    connection.request("POST", f"/api/v1/{view}/", body, {"Content-Type": "application/json"})
    response = connection.getresponse()
    answer = response.read()
    assert response.status == 200, answer
    return time.perf_counter() - start


def medians(connection, texts):
    times = {"empty": [], "score": []}
    for number, text in enumerate(texts):
        for view in sorted(times, reverse=number % 2):
            times[view].append(timed(connection, view, json.dumps({"grid": text}).encode()))
    return [statistics.median(each[WARM_UP:]) for each in times.values()]


def scorer_alone():
    grid, times = notation.parse(FORTY_ONE), []
    for _ in range(REQUESTS):
        start = time.perf_counter()
        score(grid)
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def main():
    ratios = []
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "benchmark_settings.py").write_text(SETTINGS)
        Path(folder, "benchmark_urls.py").write_text(URLS)
        with RealServer(Path(folder, "site"), DJANGO_SETTINGS_MODULE="benchmark_settings", PYTHONPATH=folder) as server:
            for name, texts in workloads().items():
                empty, scored = medians(http.client.HTTPConnection("127.0.0.1", server.port), texts)
                ratios.append(scored / empty)
                print(f"{name}: {1000 * scored:.2f} ms against {1000 * empty:.2f} ms, ratio {ratios[-1]:.2f}")
    print(f"the scorer alone, on the 41-point grid: {1e6 * scorer_alone():.0f} µs")
    if max(ratios) > TARGET:
        sys.exit(f"Over the target of {TARGET}.")


if __name__ == "__main__":
    main()
