"""`python -m config.translations [CATALOGUE…]` brings the English catalogues up to date with the source."""

import sys

from config.translations.extracting import CATALOGUES, update_catalogue

for name in sys.argv[1:] or CATALOGUES:
    print(f"config/locale/en/{name}.po: {update_catalogue(name)} to translate")
