"""The plays that an earlier import brought and this file lacks: each is kept, moved or dropped."""

from collections import defaultdict
from collections.abc import Iterator
from enum import StrEnum

from django.utils.translation import gettext as _

from games.clubs.imports.history import FilePlay, History, describe
from games.clubs.models import Source
from games.clubs.selectors.held import Held
from games.clubs.services.import_planning import Plan, signature_of

MOST_LISTED = 300
FLAG = "--missing keep|move|drop"


class Fate(StrEnum):
    KEEP = "keep"
    MOVE = "move"
    DROP = "drop"


def settle_missing(plan: Plan, history: History, name: str) -> list[str]:
    """Changes the plan, and says what it did."""
    club = plan.club
    if not club or not history.plays:
        return []
    ids = set(club.plays.filter(source=history.source, removed="").values_list("pk", flat=True)) - plan.matched
    if not (missing := [held for held in plan.held.values() if held.pk in ids] if ids else []):
        return []
    twins = _twins(plan, missing) if history.source == Source.TABLE else {}
    first, last = min(play.day for play in history.plays), max(play.day for play in history.plays)
    missing.sort(key=lambda held: (held.pk not in twins, not first <= held.day <= last))
    titles, players = dict(club.titles.values_list("pk", "name")), dict(club.players.values_list("pk", "name"))
    labels: dict[str, str] = {Fate.KEEP: _("Garder"), Fate.MOVE: _("Déplacer si possible"), Fate.DROP: _("Retirer")}
    for_all = plan.choices.pick("missing", _("Pour toutes"), {"each": _("Au cas par cas"), **labels}, "each")
    is_same_file = bool(name) and club.imports.filter(name=name).exists()
    told: dict[str, list[str]] = defaultdict(list)
    for place, held in enumerate(missing):
        twin, where = twins.get(held.pk), describe(held.day, titles[held.title], held.label)
        fate = _default(held, twin, for_all, overlaps=bool(plan.matched), is_same_file=is_same_file)
        if place < MOST_LISTED or not fate:
            options = {key: label for key, label in labels.items() if twin or key != Fate.MOVE}
            label = f"{where} — {', '.join(players[player] for player, _end in held.seats[:8] if player)}"
            if twin:
                options[Fate.MOVE] = _("Déplacer : %(play)s") % {"play": twin}
                label = _("%(play)s. Le fichier a le même résultat ailleurs : %(twin)s.") % {
                    "play": label,
                    "twin": twin,
                }
            if place < MOST_LISTED:
                fate = plan.choices.pick(f"missing:{held.pk}", label, options, fate, FLAG)
            else:
                plan.choices.settings["missing"] = plan.choices.settings["missing"]._replace(value="", flag=FLAG)
        if fate == Fate.MOVE and twin:
            plan.updated[held.pk] = twin
        elif fate == Fate.DROP:
            plan.withdrawn.append(held.pk)
        is_doubled = twin and fate == Fate.KEEP
        told["doubled" if is_doubled else fate].append(f"{where} → {twin}" if twin and fate != Fate.DROP else where)
    moved = set(map(id, plan.updated.values()))
    plan.created = [play for play in plan.created if id(play) not in moved]
    return list(_notes(told))


def _twins(plan: Plan, missing: list[Held]) -> dict[int, FilePlay]:
    """New plays with the same players and results, at the same game or else on the same day."""
    twins: dict[int, FilePlay] = {}
    for by_day in (False, True):
        taken, new = set(map(id, twins.values())), defaultdict(list)
        for play in reversed(plan.created):
            if id(play) not in taken:
                new[play.day if by_day else plan.titles[play.title].pk, plan.signature(play)].append(play)
        for held in missing:
            if held.pk not in twins and (
                same := new.get((held.day if by_day else held.title, signature_of(held.seats)))
            ):
                twins[held.pk] = same.pop()
    return twins


def _default(held: Held, twin: FilePlay | None, for_all: str, *, overlaps: bool, is_same_file: bool) -> str:
    """Empty where only a person can tell: the same order of finish may well happen twice, the same scores hardly."""
    if for_all != "each":
        return Fate.MOVE if twin and for_all != Fate.KEEP else Fate.DROP if for_all == Fate.DROP else Fate.KEEP
    is_scored = any(abs(end.score or 0) > 3 for _player, end in held.seats)
    if twin and overlaps:
        return Fate.MOVE if is_scored else ""
    return "" if twin and is_scored and is_same_file else Fate.KEEP


def _notes(told: dict[str, list[str]]) -> Iterator[str]:
    for fate, note in (
        (Fate.MOVE, _("Parties corrigées dans le fichier, et déplacées (%(count)d) : %(plays)s.")),
        (Fate.DROP, _("Parties absentes de ce fichier, et retirées (%(count)d) : %(plays)s.")),
        (Fate.KEEP, _("Parties d’un import précédent, absentes de ce fichier, et gardées (%(count)d) : %(plays)s.")),
        (
            "doubled",
            _(
                "Même résultat qu’une partie déjà importée (%(count)d) : %(plays)s. "
                "Si c’est elle, elle comptera deux fois."
            ),
        ),
    ):
        if plays := told[fate]:
            yield note % {"count": len(plays), "plays": " ; ".join(plays[:5]) + ("…" if plays[5:] else "")}
