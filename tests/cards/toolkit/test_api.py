import os
import subprocess
import sys

import pytest


@pytest.mark.parametrize("first", ["cards.toolkit.api", "rest_framework.views"])
def test_it_imports_before_or_after_the_views_of_drf(first, tmp_path):
    program = (
        f"import django; django.setup(); import {first}; "
        "from rest_framework.views import APIView; print(APIView.parser_classes[0].__name__)"
    )
    environment = os.environ | {"DJANGO_SETTINGS_MODULE": "config.settings", "TABLEE_DATA": str(tmp_path)}
    done = subprocess.run([sys.executable, "-c", program], env=environment, capture_output=True, text=True, check=False)
    assert done.stdout.strip() == "CarefulJSONParser", done.stderr
