from django.db.models import Max

from cards.starter.loading import claim_new
from cards.tiles.models import LandTile
from cards.tiles.starter_tiles import starter_tiles

# Lower numbers are kept for starter tiles.
FIRST_OWN_NUMBER = 201


def next_number() -> int:
    highest: int = LandTile.objects.aggregate(highest=Max("number", default=0))["highest"]
    return max(highest + 1, FIRST_OWN_NUMBER)


def load_starter_tiles() -> None:
    tiles = starter_tiles()
    new = claim_new("tile", map(str, tiles))
    LandTile.objects.bulk_create(
        LandTile(number=number, plots=str(tile), start=tile.start)
        for number, tile in tiles.items()
        if str(number) in new
    )
