"""The rules' events as sentences of the journal."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.tables.rules import Event
from games.tables.table import Table


def tell(table: Table, event: Event) -> str:
    match event:
        case {"type": "round_opened"}:
            return _("La manche %(round)d commence.") % event
        case {"type": "texts_in", "count": count}:
            return ngettext("%(count)d texte est rendu.", "%(count)d textes sont rendus.", count) % event
        case {"type": "reviewed"}:
            return _("L’hôte a lu les textes.")
        case {"type": "finalists", "count": count}:
            return ngettext("%(count)d texte va en finale.", "%(count)d textes vont en finale.", count) % event
        case {"type": "round_closed", "winners": []}:
            return _("La manche %(round)d est finie.") % event
        case {"type": "round_closed", "winners": winners}:
            values = {"names": ", ".join(str(table.numbered[seat]) for seat in winners), "round": event["round"]}
            return (
                ngettext(
                    "%(names)s remporte la manche %(round)d.", "%(names)s remportent la manche %(round)d.", len(winners)
                )
                % values
            )
        case {"type": "text_hidden"}:
            return _("L’hôte a masqué un texte.")
        case {"type": "last_round"}:
            return _("Dernière manche !")
        case {"type": "finished"}:
            return _("La veillée s’achève.")
    return ""
