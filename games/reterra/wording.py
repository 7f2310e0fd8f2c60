"""Turns and refusals, in words."""

from collections import Counter
from collections.abc import Mapping

from django.utils.text import get_text_list
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from cards.buildings.powers import Piece
from cards.buildings.rules import Target
from cards.buildings.wording import counted
from games.models import Seat
from games.reterra.rules.community import Built, Laid, Put
from games.reterra.rules.state import View


def pieces(piece: Piece, count: int) -> str:
    if piece is Piece.RELIC:
        return ngettext("%(n)s jeton relique", "%(n)s jetons relique", count) % {"n": count}
    return counted(Target(piece.value), count)


def tell_turn(view: View, turn: int, seats: Mapping[int, Seat]) -> str:
    acts: list[str] = []
    for _seat, deed in view.deeds_of(turn):
        if isinstance(deed, Laid):
            acts.append(_laying(view, deed))
        elif isinstance(deed, Built):
            acts.append(_("construit « %(name)s »") % {"name": view.box.cards[deed.card].name})
        elif deed.card is None:
            acts.append(_("installe un habitant"))
    told = f"{seats[view.player_of(turn)]} {get_text_list(list(acts), _('et'))}."
    return " ".join([told, *tell_effects(view, turn, seats)])


def tell_effects(view: View, turn: int, seats: Mapping[int, Seat]) -> list[str]:
    """What the turn's powers did, such as "Roulotte : 1 jeton bric-à-brac chez Zoé."."""
    effects = Counter(
        (view.box.cards[deed.card].name, deed.piece, seat)
        for seat, deed in view.deeds_of(turn)
        if isinstance(deed, Put) and deed.card is not None
    )
    at_home, elsewhere = _("%(card)s : %(pieces)s."), _("%(card)s : %(pieces)s chez %(name)s.")
    return [
        (at_home if seat == view.player_of(turn) else elsewhere)
        % {"card": card, "pieces": pieces(piece, count), "name": seats[seat]}
        for (card, piece, seat), count in effects.items()
    ]


def tell_replacement(seat: Seat) -> str:
    return _("%(name)s remplace deux sources d’énergie de la rangée.") % {"name": seat}


def _laying(view: View, laid: Laid) -> str:
    if view.box.tiles[laid.tile].source:
        return _("dévoile une source d’énergie") if laid.secret else _("pose une source d’énergie")
    return _("pose une tuile secrète") if laid.secret else _("pose une tuile")


def refusal(code: str) -> str | None:
    return {
        "not_now": _(
            "Un tour se joue dans l’ordre : une tuile, un bâtiment ou un habitant, les pouvoirs, la validation."
        ),
        "tile": _("Choisissez une tuile de la rangée ou l’une de vos tuiles secrètes."),
        "place": _("Une tuile se pose le long d’une des vôtres, sans dépasser 4 tuiles sur 4."),
        "replace": _("Il faut deux sources d’énergie dans la rangée, et on ne les remplace qu’une fois par tour."),
        "build": _(
            "Un bâtiment encore en réserve se pose sur des engrenages libres d’un même terrain, "
            "dont un au moins sur la tuile de ce tour."
        ),
        "inhabitant": _("Un habitant se pose sur un engrenage libre de la tuile de ce tour."),
        "power": _("Ce pouvoir ne peut rien poser sur cette case."),
        "too_many_steps": _("Ce tour a été repris trop de fois : il ne reste qu’à le terminer."),
        "nothing_to_take_back": _("Il n’y a rien à reprendre."),
    }.get(code)
