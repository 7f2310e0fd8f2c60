"""The rules' events as sentences of the journal."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from cards.boards.wording import SQUARE_NAMES, place_name
from cards.toolkit.wording import quoting
from games.demots.content import face_of, sentence_of, town_of
from games.tables.rules import Event
from games.tables.table import Table

SENTENCES = {
    "opening_roll": gettext_lazy("%(name)s fait %(die)d pour commencer."),
    "opening_tie": gettext_lazy("Égalité : %(name)s relancent."),
    "starts": gettext_lazy("%(name)s commence."),
    "rolled": gettext_lazy("%(name)s fait %(die)d."),
    "moved": gettext_lazy("%(name)s arrive : %(place)s."),
    "turn_skipped": gettext_lazy("%(name)s passe son tour."),
    "round_opened": gettext_lazy("Manche %(round)d : carte %(kind)s, %(place)s."),
    "round_closed": gettext_lazy("%(name)s remporte la manche %(round)d, au dé."),
    "surprise": gettext_lazy("SURPRISE pour %(name)s : « %(line)s » %(effect)s"),
    "shielded": gettext_lazy("%(name)s était à l’abri : le mauvais coup est paré."),
    "last_round": gettext_lazy("Dernière manche !"),
    "reading_cut": gettext_lazy("L’hôte passe au vote."),
    "text_hidden": gettext_lazy("L’hôte a masqué un texte."),
    "finished": gettext_lazy("La partie est finie : le pion le plus proche du Bar l’emporte."),
}


def tell(table: Table, event: Event) -> str:
    seats, town = table.numbered, town_of(table)
    values = dict(event, name=seats.get(event.get("seat", event.get("winner"))))  # type: ignore[arg-type]
    match event["type"]:
        case "opening_tie":
            values["name"] = ", ".join(str(seats[seat]) for seat in event["seats"])
        case "moved":
            values["place"] = place_name(town, event["path"][-1])
        case "round_opened":
            values |= {"kind": SQUARE_NAMES[event["kind"]], "place": place_name(town, event["square"])}
        case "surprise":
            face = face_of(table, "surprise", event["card"])
            values |= {"line": face.text, "effect": sentence_of(table, event["card"])}
            return quoting(_pattern(event) % values, face.language, face.text, face.effect.get("task", ""))
    return _pattern(event) % values


def _pattern(event: Event) -> str:
    match event:
        case {"type": "moved", "cause": "votes"}:
            return _("Les votes portent %(name)s plus loin : %(place)s.")
        case {"type": "round_closed", "texts": []}:
            return _("Aucun texte à la manche %(round)d.")
        case {"type": "round_closed", "winner": None}:
            return _("Personne ne remporte la manche %(round)d.")
        case {"type": "round_closed", "tie_rolls": []}:
            return _("%(name)s remporte la manche %(round)d.")
        case {"type": "finished", "reason": "stopped"}:
            return _("La partie s’arrête là.")
        case {"type": "finished", "reason": "bar"}:
            return _("La porte du Bar des Écrivains s’ouvre : la partie est finie.")
    return str(SENTENCES[event["type"]])
