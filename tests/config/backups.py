import json
from zipfile import ZipFile


def tables_in(path):
    """A backup's rows, as dictionaries, by table."""
    with ZipFile(path) as backup:
        return {
            table: [
                dict(zip(entry["columns"], json.loads(line), strict=True))
                for line in backup.read(f"tables/{table}.jsonl").splitlines()
            ]
            for table, entry in json.loads(backup.read("manifest.json"))["tables"].items()
        }


def back_up(site, name="copy.zip"):
    result = site.run("backup", str(path := site.data / name))
    assert result.returncode == 0, result.stderr
    return path
