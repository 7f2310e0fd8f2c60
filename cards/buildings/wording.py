"""A card's sentences, generated from its rule and its power."""

from typing import assert_never

from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from cards.buildings import rules
from cards.buildings.card import Card, Colour, Side
from cards.buildings.land import Relic, Terrain
from cards.buildings.powers import Piece, Place, Power, Recipient
from cards.buildings.rules import Rule, Target


def signed(number: int) -> str:
    """With a real minus sign."""
    return str(number).replace("-", "−")


def points(number: int) -> str:
    return ngettext("%(n)s point", "%(n)s points", abs(number)) % {"n": signed(number)}


def terrain_name(terrain: Terrain) -> str:
    return {
        Terrain.FOREST: _("forêt"),
        Terrain.DESERT: _("désert"),
        Terrain.ASPHALT: _("asphalte"),
        Terrain.GRASS: _("herbe"),
        Terrain.WATER: _("eau"),
    }[terrain]


def of_terrain(terrain: Terrain) -> str:
    return {
        Terrain.FOREST: _("de forêt"),
        Terrain.DESERT: _("de désert"),
        Terrain.ASPHALT: _("d’asphalte"),
        Terrain.GRASS: _("d’herbe"),
        Terrain.WATER: _("d’eau"),
    }[terrain]


def relic_name(relic: Relic) -> str:
    return {
        Relic.WINDOW: _("Fenêtre magique"),
        Relic.CHRONICLES: _("Chroniques"),
        Relic.GADGET: _("Bidule"),
        Relic.TUBE: _("Tube d’énergie"),
        Relic.UNNAMED: _("Relique"),
    }[relic]


def side_name(colour: Colour) -> str:
    return _("face violette") if colour is Colour.VIOLET else _("face orange")


def card_title(card: Card) -> str:
    return f"{card.name} ({side_name(card.colour)})"


def counted(target: Target, count: int) -> str:
    """Such as "3 cases d’eau"."""
    match target:
        case Target.INHABITANT:
            phrase = ngettext("%(n)s habitant", "%(n)s habitants", count)
        case Target.RELIC:
            phrase = ngettext("%(n)s relique visible", "%(n)s reliques visibles", count)
        case Target.BUILDING:
            phrase = ngettext("%(n)s bâtiment", "%(n)s bâtiments", count)
        case Target.SOURCE:
            phrase = ngettext("%(n)s source d’énergie", "%(n)s sources d’énergie", count)
        case Target.JUNK:
            phrase = ngettext("%(n)s jeton bric-à-brac", "%(n)s jetons bric-à-brac", count)
        case _:
            phrase = ngettext("%(n)s case %(terrain)s", "%(n)s cases %(terrain)s", count)
            return phrase % {"n": count, "terrain": of_terrain(Terrain(target.value))}
    return phrase % {"n": count}


def target_name(target: Target) -> str:
    return counted(target, 1).removeprefix("1 ")


def sentences(side: Side | Card) -> str:
    return f"{rule_sentence(side.rule)} {power_sentence(side.power)}".strip()


def rule_sentence(rule: Rule) -> str:
    if isinstance(rule, rules.Fixed):
        return f"{points(rule.points)}."
    words = {"base": points(rule.points), "n": abs(rule.bonus), "condition": condition(rule)}
    if not rule.points:
        sentence = f"{points(rule.bonus)} {words['condition']}"
    elif rule.bonus < 0:
        sentence = _("%(base)s, et %(n)s de moins %(condition)s") % words
    else:
        sentence = _("%(base)s, et %(n)s de plus %(condition)s") % words
    return f"{sentence}{_brackets(_rule_details(rule))}."


def condition(rule: Rule) -> str:
    match rule:
        case rules.Fixed():
            return ""
        case rules.OnEdge():
            return _("s’il touche le bord de votre communauté")
        case rules.PerNeighbour(diagonals=True):
            return _("par %(target)s autour de lui") % {"target": target_name(rule.target)}
        case rules.PerNeighbour():
            return _("par %(target)s qui le touche par un côté") % {"target": target_name(rule.target)}
        case rules.PerInCommunity(every=1):
            return _("par %(target)s dans votre communauté") % {"target": target_name(rule.target)}
        case rules.PerInCommunity():
            return _("par groupe de %(targets)s dans votre communauté") % {"targets": counted(rule.target, rule.every)}
        case rules.PerRelicKind():
            return _("par sorte de relique visible dans votre communauté")
        case rules.PerCopy():
            return _("par autre exemplaire dans votre communauté")
        case rules.PerInhabitantOn():
            return _("par habitant posé dessus")
        case rules.MostCopies():
            return _("si c’est vous qui en avez le plus")
        case rules.LargestSegment():
            if rule.terrain:
                return _("si vous avez le plus grand segment %(terrain)s de la table") % {
                    "terrain": of_terrain(rule.terrain)
                }
            return _("si vous avez le plus grand segment de la table")
        case _:
            assert_never(rule)


def _rule_details(rule: Rule) -> list[str]:
    details = []
    if isinstance(rule, rules.PerNeighbour) and rule.diagonals:
        details.append(_("diagonales comprises"))
    if limit := getattr(rule, "limit", None):
        details.append(ngettext("%(n)s fois au plus", "%(n)s fois au plus", limit) % {"n": limit})
    if isinstance(rule, rules.MostCopies | rules.LargestSegment):
        details.append(_("même à égalité") if rule.ties_win else _("pas en cas d’égalité"))
        if rule.once:
            details.append(_("pour un seul exemplaire"))
    return details


def power_sentence(power: Power | None) -> str:
    if power is None:
        return ""
    if power.at_once:
        when = _("Dès sa construction, puis à chaque tour") if power.each_turn else _("Dès sa construction")
    else:
        when = _("À chaque tour, dès le suivant") if power.each_turn else _("Au tour suivant")
    whom = {
        Recipient.OWNER: "",
        Recipient.ONE_NEIGHBOUR: _("chez le voisin de votre choix"),
        Recipient.EACH_NEIGHBOUR: _("chez chaque voisin"),
    }[power.recipient]
    where = f"{_where(power.place)} {whom}".strip()
    sentence = pgettext("power", "%(when)s, placez %(pieces)s %(where)s")
    return f"{sentence % {'when': when, 'pieces': _pieces(power), 'where': where}}{_brackets(_power_details(power))}."


def _where(place: Place) -> str:
    return {
        Place.AROUND_THIS_BUILDING: _("autour de ce bâtiment"),
        Place.AROUND_A_BUILDING: _("autour d’un bâtiment"),
        Place.AROUND_AN_INHABITANT: _("autour d’un habitant"),
        Place.ON_THIS_BUILDING: _("sur ce bâtiment"),
        Place.ON_A_BUILDING: _("sur un bâtiment"),
    }[place]


def _pieces(power: Power) -> str:
    if power.piece is Piece.RELIC:
        return ngettext("%(n)s jeton relique", "%(n)s jetons relique", power.count) % {"n": power.count}
    return counted(Target(power.piece.value), power.count)


def _power_details(power: Power) -> list[str]:
    if power.place.on_building:
        capacity = counted(Target.INHABITANT, power.capacity) if power.capacity else ""
        return [_("%(inhabitants)s au plus par bâtiment") % {"inhabitants": capacity}] if capacity else []
    details = [_("diagonales comprises") if power.diagonals else _("sans les diagonales")]
    if power.terrain:
        details.append(_("sur une case %(terrain)s") % {"terrain": of_terrain(power.terrain)})
    return details


def _brackets(details: list[str]) -> str:
    return f" ({', '.join(details)})" if details else ""
