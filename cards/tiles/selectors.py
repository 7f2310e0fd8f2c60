from cards.tiles.models import LandTile
from cards.tiles.tile import Tile


def tiles_in_play() -> dict[int, Tile]:
    return {record.number: record.tile for record in LandTile.objects.filter(in_play=True)}
