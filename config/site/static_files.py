"""Static files as `tablee serve` collects them: fingerprinted and compressed, once for each version."""

import hashlib
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles import finders
from django.core.management import call_command
from whitenoise.compress import Compressor
from whitenoise.storage import CompressedManifestStaticFilesStorage

UNUSED = ["*.map", "redoc", "*-4.js", "*-4.min.js", "AlegreyaSans-[!RB]*", "AlegreyaSans-B*k*", "rest_framework"]
# An import takes its module's fingerprint, so that a module is never stale and has one address.
# Django's own patterns also match text inside the libraries' minified files.
MODULE_IMPORT = (r'(?m)^(?P<matched>import (?P<names>[^;"]*)"(?P<url>\.[^"]+)";)', 'import %(names)s"%(url)s";')


class QuicklyCompressedStorage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    # Source maps are not collected, so references to them must not be rewritten.
    patterns = (("*.css", (CompressedManifestStaticFilesStorage.patterns[0][1][0],)), ("*.js", (MODULE_IMPORT,)))

    def create_compressor(self, **options: Any) -> Compressor:
        """Brotli would add most of a minute to a first start, for a tenth fewer bytes."""
        return Compressor(**options, use_brotli=False)


def collect() -> None:
    sources = [Path(storage.path(name)) for finder in finders.get_finders() for name, storage in finder.list(UNUSED)]
    listing = sorted((str(source), source.stat().st_size, source.stat().st_mtime_ns) for source in sources)
    fingerprint = hashlib.sha256(repr(listing).encode()).hexdigest()
    stamp = Path(settings.DATA_DIR) / "static" / "fingerprint"
    if not stamp.exists() or stamp.read_text("ascii") != fingerprint:
        call_command("collectstatic", interactive=False, clear=True, verbosity=0, ignore_patterns=UNUSED)
        stamp.write_text(fingerprint, "ascii")
