from django.utils.translation import gettext as _

from cards.buildings.wording import relic_name, terrain_name
from cards.tiles.tile import Plot, Tile


def plot_name(plot: Plot) -> str:
    if plot.relic:
        return f"{terrain_name(plot.terrain)} + {relic_name(plot.relic)}"
    return f"{terrain_name(plot.terrain)} + {_('engrenage')}" if plot.gear else terrain_name(plot.terrain)


def describe(tile: Tile) -> str:
    """For those who cannot see it."""
    if tile.source:
        return _("Source d’énergie")
    names = [plot_name(plot) for plot in tile.plots]
    return _("En haut : %(top)s. En bas : %(bottom)s.") % {"top": ", ".join(names[:2]), "bottom": ", ".join(names[2:])}
