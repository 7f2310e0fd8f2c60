import os
import subprocess
import sys

from django.core.management import call_command

from tests.api_players import ApiTable

CHECKS = "not_a_server_error,content_type_conformance,response_schema_conformance"


def test_the_schema_is_valid_and_generated_without_a_warning(tmp_path):
    call_command("spectacular", validate=True, fail_on_warn=True, file=str(tmp_path / "schema.yml"))
    assert "/api/v1/games/{code}/moves/" in (tmp_path / "schema.yml").read_text()


def test_schemathesis_finds_no_server_error(real_server, tmp_path):
    """With a running game's code and its host's token, so that requests get past the door."""
    table = ApiTable.open(real_server.url)
    (tmp_path / "schemathesis.toml").write_text(f'[parameters]\n"path.code" = "{table.code}"\n')
    command = [sys.executable, "-m", "schemathesis.cli", "run", f"{real_server.url}/api/v1/schema/"]
    options = ["--checks", CHECKS, "--seed", "1", "--max-examples", "25", "--phases", "coverage,fuzzing"]
    bearer = ["--header", f"Authorization: Bearer {table.tokens[0]}"]
    environment = {name: value for name, value in os.environ.items() if not name.startswith("DJANGO_")}
    result = subprocess.run(
        [*command, *options, *bearer], cwd=tmp_path, env=environment, capture_output=True, text=True
    )
    assert result.returncode == 0, result.stdout + result.stderr
    assert "Traceback" not in real_server.log.read_text()
