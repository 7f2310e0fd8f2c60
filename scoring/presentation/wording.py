"""A score's explanation, in words."""

from functools import lru_cache
from typing import NamedTuple

from django.utils.translation import get_language, ngettext
from django.utils.translation import gettext as _

from cards.buildings import rules
from cards.buildings import wording as cards
from cards.buildings.card import Card
from cards.buildings.land import Relic, Terrain
from scoring.rules.counts import Measure
from scoring.rules.grid import places
from scoring.rules.score import Item, Line, Reason


class _Facts(NamedTuple):
    """What a sentence depends on. Without the cells, few different ones exist, and they are worth remembering."""

    reason: Reason
    number: int
    terrain: Terrain | None
    relic: Relic | None
    building: int
    card: Card | None
    bonuses: int
    rival: int | None


def line_names() -> dict[Line, str]:
    return {
        Line.SEGMENTS: _("Segments"),
        Line.ENERGY: _("Sources d’énergie"),
        Line.RELICS: _("Reliques"),
        Line.INHABITANTS: _("Habitants"),
        Line.BUILDINGS: _("Bâtiments"),
        Line.JUNK: _("Bric-à-brac"),
    }


def line_rules() -> dict[Line, str]:
    return {
        Line.SEGMENTS: _("3 points par segment de 7 cases ou plus"),
        Line.ENERGY: _("8 points par source entourée de tuiles"),
        Line.RELICS: _("1 point par relique visible"),
        Line.INHABITANTS: _("1 point par habitant"),
        Line.BUILDINGS: _("les points de chacun, selon sa carte"),
        Line.JUNK: _("−1 point par jeton"),
    }


def measure_name(measure: Measure) -> str:
    terrain = cards.of_terrain(measure.terrain) if measure.terrain else ""
    return {
        "largest": _("cases du plus grand segment %(terrain)s") if terrain else _("cases du plus grand segment"),
        "cells": _("cases %(terrain)s en tout"),
        "all_sources": _("sources en tout, entourées ou non"),
        "relic_kinds": _("sortes de reliques visibles"),
    }[measure.kind] % {"terrain": terrain}


def cell_names(mask: int) -> str:
    """Such as "L1 C2, L1 C3"."""
    name = _("L%(row)s\u00a0C%(column)s")
    return ", ".join(name % {"row": row, "column": column} for row, column in places(mask))


def sentence(item: Item, language: str | None = None) -> str:
    """Asking Django for the language costs more than the rest, so a caller with many items passes it."""
    facts = (item.reason, item.amount, item.terrain, item.relic, item.building, item.card, item.bonuses, item.rival)
    return _sentence(language or get_language() or "", facts)


@lru_cache(maxsize=4096)
def _sentence(language: str, values: tuple[object, ...]) -> str:
    facts = _Facts._make(values)
    return _about_card(facts, facts.card) if facts.card else _about_land(facts)


def _about_land(facts: _Facts) -> str:
    count = facts.number
    match facts.reason:
        case Reason.SEGMENT:
            text = _("Segment %(terrain)s de %(n)s cases")
        case Reason.SHORT_SEGMENT:
            text = _("Segment %(terrain)s de %(n)s cases : il en faut 7")
        case Reason.SOURCE:
            text = _("Source entourée de ses huit tuiles")
        case Reason.SOURCE_ON_EDGE:
            text = _("Source au bord : elle n’est pas entourée")
        case Reason.SOURCE_NOT_SURROUNDED:
            text = ngettext(
                "Source à laquelle il manque %(n)s tuile", "Source à laquelle il manque %(n)s tuiles", count
            )
        case Reason.PRINTED_RELICS:
            text = ngettext("%(n)s relique imprimée", "%(n)s reliques imprimées", count)
            if facts.relic and facts.relic is not Relic.UNNAMED:
                text += f" ({cards.relic_name(facts.relic)})"
        case Reason.TOKENS:
            text = ngettext("%(n)s jeton relique", "%(n)s jetons relique", count)
        case Reason.BURIED_RELIC:
            text = _("Relique imprimée recouverte : elle ne compte pas")
        case Reason.BURIED_TOKEN:
            text = _("Jeton relique sous du bric-à-brac : il ne compte pas")
        case Reason.INHABITANTS:
            text = ngettext("%(n)s habitant", "%(n)s habitants", count)
        case Reason.JUNK:
            text = ngettext("%(n)s jeton bric-à-brac", "%(n)s jetons bric-à-brac", count)
        case Reason.TYPED_BUILDING:
            text = _("Bâtiment %(building)s : les points de sa carte")
        case _:
            text = ngettext(
                "Communauté inachevée, comptée telle quelle : il manque %(n)s tuile.",
                "Communauté inachevée, comptée telle quelle : il manque %(n)s tuiles.",
                count,
            )
    return text % {"n": count, "terrain": facts.terrain and cards.of_terrain(facts.terrain), "building": facts.building}


def _about_card(facts: _Facts, card: Card) -> str:
    match facts.reason:
        case Reason.ASSUMED_ALONE:
            text = _("%(name)s : faute d’adversaires à comparer, on suppose que vous avez droit au bonus.")
        case Reason.ASSUMED_UNSEEN:
            text = _("%(name)s : on suppose que les joueurs sans grille ne font pas mieux.")
        case Reason.ASSUMED_UNCOUNTED:
            text = _("%(name)s : on suppose que ceux qui n’ont pas donné ce compte ne font pas mieux.")
        case Reason.MISSING_COUNT:
            text = _("%(name)s : son bonus n’est pas compté, car il manque un nombre sur le bloc rapide.")
        case Reason.ASSUMED_NO_COPY:
            text = _("%(name)s : on suppose qu’aucun bâtiment entré par ses points n’en est un exemplaire.")
        case Reason.UNNAMED_RELICS:
            text = _("%(name)s : précisez la sorte de chaque relique, sinon seules les sortes certaines comptent.")
        case Reason.OTHER_SHAPE:
            text = _("%(name)s : ce bâtiment n’a pas la forme de sa carte, mais il est compté.")
        case _:
            side = cards.side_name(card.colour) + (f", {_('non officiel')}" if card.unofficial else "")
            words = {"name": f"{card.name} ({side})", "building": facts.building}
            opening = _("Bâtiment %(building)s, %(name)s :") % words
            return f"{opening} {cards.rule_sentence(card.rule)} {_finding(facts, card.rule)}".strip()
    return text % {"name": card.name}


def _finding(facts: _Facts, rule: rules.Rule) -> str:
    """What the rule found on this grid."""
    count = facts.number
    match rule:
        case rules.Fixed():
            return ""
        case rules.OnEdge():
            return _("Il touche le bord.") if facts.bonuses else _("Il ne touche pas le bord.")
        case rules.PerNeighbour() | rules.PerInCommunity():
            found = cards.counted(rule.target, count)
        case rules.PerInhabitantOn():
            found = cards.counted(rules.Target.INHABITANT, count)
        case rules.PerRelicKind():
            found = ngettext("%(n)s sorte", "%(n)s sortes", count) % {"n": count}
        case rules.PerCopy():
            found = ngettext("%(n)s autre exemplaire", "%(n)s autres exemplaires", count) % {"n": count}
        case rules.MostCopies():
            found = ngettext("%(n)s exemplaire", "%(n)s exemplaires", count) % {"n": count}
        case rules.LargestSegment():
            found = ngettext("%(n)s case", "%(n)s cases", count) % {"n": count}
    if facts.rival is None:
        return _("Ici : %(found)s.") % {"found": found}
    return _("Ici : %(found)s, contre %(rival)s au mieux chez les autres.") % {"found": found, "rival": facts.rival}
