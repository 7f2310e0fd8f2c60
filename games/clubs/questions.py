"""What an act will do, said before it is done."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from cards.buildings.models import Building, Category
from cards.toolkit.confirming import Question
from games.clubs.models import League, Member, Player, Season, Title
from games.clubs.services.tables import hosted_by


def merging(merged: Player | Title, kept: object = None) -> Question:
    """`kept` is the other name, once it is chosen."""
    if kept:
        title = _("Fusionner « %(merged)s » et « %(kept)s » ?")
    else:
        title = _("Fusionner « %(merged)s » et le nom choisi ?")
    count = _plays_of(merged)
    moved = ngettext(
        "« %(merged)s » disparaît de la liste, et sa partie passe sous l’autre nom.",
        "« %(merged)s » disparaît de la liste, et ses %(count)d parties passent sous l’autre nom.",
        count,
    )
    names = {"merged": merged, "kept": kept, "count": count}
    said = [(moved if count else _("« %(merged)s » disparaît de la liste.")) % names]
    if isinstance(kept, Player | Title) and (held := _plays_of(kept)):
        already = ngettext("« %(kept)s » a déjà %(count)d partie.", "« %(kept)s » a déjà %(count)d parties.", held)
        said.append(already % {"kept": kept, "count": held})
    if isinstance(merged, Title) and merged.leagues.exists():
        said.append(_("Les ligues où ce jeu compte prendront toutes les parties des deux jeux."))
    said.append(_("Un organisateur pourra les séparer dans Gérer › Annuler une fusion."))
    return Question(title % names, said, _("Fusionner"))


def erasing(player: Player) -> Question:
    said = _("Ses parties restent, sous un nom anonyme, et ses textes joués en ligne quittent le livre d’or.")
    more = [_("Les réponses de ses parents sont effacées.")] if player.consents.exists() else []
    if sheets := player.authorships.filter(entry__source=None).count():
        lost = ngettext(
            "%(count)d texte dont le site n’a pas d’autre copie est effacé.",
            "%(count)d textes dont le site n’a pas d’autre copie sont effacés.",
            sheets,
        )
        more.append(lost % {"count": sheets})
    return Question(_("Effacer « %(name)s » pour de bon ?") % {"name": player}, [said, *more], _("Effacer ce nom"))


def deleting(thing: League | Season | Category | Building) -> Question:
    said = [_("Les parties jouées restent.")]
    if isinstance(thing, League):
        seasons = ", ".join(season.name for season in thing.seasons.all())
        lost = _("Ses saisons disparaissent, avec leurs barèmes et leurs podiums : %(seasons)s.")
        said = [lost % {"seasons": seasons}, *said] if seasons else said
    elif isinstance(thing, Season):
        said.insert(0, _("Ses dates et son barème disparaissent."))
    return Question(_("Supprimer « %(name)s » pour de bon ?") % {"name": thing}, said, _("Supprimer"))


def reopening(season: Season) -> Question:
    said = _("Son classement sera recalculé.")
    return Question(_("Rouvrir « %(name)s » ?") % {"name": season}, [said], _("Rouvrir la saison"))


def removing(member: Member) -> Question:
    said = [_("Son nom et ses résultats restent. Son compte ne pourra plus rien noter ni corriger dans le club.")]
    return Question(_("Retirer %(name)s du club ?") % {"name": member}, said + _tables_lost(member), _("Retirer"))


def leaving(member: Member) -> Question:
    said = [_("Votre nom et vos résultats y restent."), *_tables_lost(member)]
    return Question(_("Quitter ce club ?"), said, _("Quitter le club"))


def stepping_down() -> Question:
    said = _("Seul un autre organisateur pourra vous rendre ce rôle.")
    return Question(_("Cesser d’organiser ce club ?"), [said], _("Devenir simple membre"))


def renewing_invitation() -> Question:
    said = _("L’ancien lien et son QR code ne fonctionneront plus.")
    return Question(_("Remplacer le lien d’invitation ?"), [said], _("Remplacer ce lien"))


def renewing_write_key() -> Question:
    said = _("Les programmes qui notent des résultats avec l’ancienne clé ne le pourront plus.")
    return Question(_("Remplacer la clé d’écriture ?"), [said], _("Remplacer la clé"))


def renewing_key() -> Question:
    said = _("Les sites qui lisent le classement avec l’ancienne clé n’y auront plus accès.")
    return Question(_("Remplacer la clé de lecture ?"), [said], _("Remplacer la clé"))


def _plays_of(item: Player | Title) -> int:
    rows = item.participations.filter(play__removed="") if isinstance(item, Player) else item.plays.filter(removed="")
    return rows.count()


def _tables_lost(member: Member) -> list[str]:
    count = hosted_by(member).count()
    lost = ngettext(
        "Ce compte est l’hôte de %(count)d table en cours : elle ne comptera pas pour le club.",
        "Ce compte est l’hôte de %(count)d tables en cours : elles ne compteront pas pour le club.",
        count,
    )
    return [lost % {"count": count}] if count else []
