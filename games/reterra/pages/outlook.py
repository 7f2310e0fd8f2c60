"""What a tile promises or spoils, which the score does not show yet."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from cards.buildings.wording import terrain_name
from games.reterra.rules.community import Community
from games.reterra.rules.geometry import central_places, connected, next_to, spots_of
from scoring.rules.scorer import SEGMENT_CELLS

SEGMENT_WORTH_TELLING = 5


class Outlook(NamedTuple):
    text: str
    warns: bool = False


def outlooks(before: Community, after: Community) -> list[Outlook]:
    """`after` has one more tile."""
    place, found = after.tiles[-1].place, []
    gained = _sources_in_reach(after) - _sources_in_reach(before)
    if gained < 0:
        found.append(Outlook(_("Une source restera au bord"), warns=True))
    elif place in after.sources and not gained:
        found.append(Outlook(_("Source : pas de points en plus ici"), warns=True))
    elif place in after.sources and not next_to([place], diagonals=True) <= after.places:
        found.append(Outlook(_("Source : +8 une fois entourée")))
    fresh = spots_of(place)
    for terrain in dict.fromkeys(after.cells[spot].terrain for spot in fresh):
        segments = connected(spot for spot, cell in after.cells.items() if cell.terrain is terrain)
        size = max(len(segment) for segment in segments if set(segment) & set(fresh))
        if SEGMENT_WORTH_TELLING <= size < SEGMENT_CELLS and after.open_places:
            found.append(Outlook(f"{terrain_name(terrain).capitalize()} {size}/{SEGMENT_CELLS}"))
    return found


def _sources_in_reach(community: Community) -> int:
    return max(len(community.sources & central_places(corner)) for corner in community.final_corners)
