"""`python -m config.translations [CATALOGUE…]` brings the English catalogues up to date with the source."""

import argparse

from config.translations.extracting import CATALOGUES, update_catalogue

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("names", nargs="*", metavar="CATALOGUE", help=f"all by default: {', '.join(CATALOGUES)}")
names = parser.parse_args().names
if unknown := set(names) - set(CATALOGUES):
    parser.error(f"no catalogue is called {', '.join(sorted(unknown))}")
for name in names or CATALOGUES:
    print(f"config/locale/en/{name}.po: {update_catalogue(name)} to translate")
