"""The sentence that states an effect. It is generated, so that card and rule cannot disagree."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from cards.boards.town import Town
from cards.decks.effects import Effect, EffectKind, Target


def effect_sentence(effect: Effect, town: Town) -> str:
    steps = abs(effect.steps)
    values = {
        "squares": ngettext("%(count)d case", "%(count)d cases", steps) % {"count": steps},
        "pawn": _pawn(effect.target),
        "task": effect.task,
    }
    if effect.kind in {EffectKind.GO_TO_STREET, EffectKind.GO_TO_IMPASSE}:
        square = town.entrance(effect.street) if effect.street else town.dead_end
        if square is None:
            return _("Cette rue n’existe pas sur ce plateau : restez où vous êtes.")
        values["street"] = town.street_name(square)
    pattern = _pattern(effect)
    # French elides before one square; no translation holds these words.
    return (pattern.replace("de %(squares)s", "d’une case") if steps == 1 else pattern) % values


def sentence_on_any(effect: Effect, towns: Sequence[Town]) -> str:
    """Away from a game, a street is named as on the first of these boards that has it."""
    return effect_sentence(effect, next((town for town in towns if effect.street in town.street), towns[0]))


def _pawn(target: Target) -> str:
    return {
        Target.CHOSEN: _("l’adversaire de votre choix"),
        Target.FIRST: _("l’adversaire le plus proche du Bar"),
        Target.LAST: _("l’adversaire le plus éloigné du Bar"),
    }[target]


def _pattern(effect: Effect) -> str:
    if effect.steps < 0:
        everyone = effect.kind == EffectKind.MOVE_OTHERS
        return (
            _("Tous les autres reculent de %(squares)s.") if everyone else _("Faites reculer de %(squares)s %(pawn)s.")
        )
    return {
        EffectKind.FORWARD: _("Avancez de %(squares)s."),
        EffectKind.BACK: _("Reculez de %(squares)s."),
        EffectKind.GO_TO_STREET: _("Rendez-vous à l’entrée de cette rue : %(street)s."),
        EffectKind.GO_TO_IMPASSE: _("Filez tout au fond : %(street)s."),
        EffectKind.SWAP: _("Échangez votre place avec %(pawn)s."),
        EffectKind.MOVE_OTHER: _("Faites avancer de %(squares)s %(pawn)s."),
        EffectKind.MOVE_OTHERS: _("Tous les autres avancent de %(squares)s."),
        EffectKind.ROLL_AGAIN: _("Relancez le dé et avancez d’autant."),
        EffectKind.SKIP_TURN: _("Passez votre prochain tour."),
        EffectKind.SHIELD: _("Vous êtes à l’abri du prochain mauvais coup."),
        EffectKind.FORFEIT: _("Gage, à voix haute : %(task)s"),
    }[effect.kind]
