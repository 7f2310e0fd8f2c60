"""Words that only some roles may read, wherever they go."""

from typing import NamedTuple

CLUB = "owner member organiser admin"


class Private(NamedTuple):
    word: str
    readers: str
    shown_at: str  # to the first of them
    opened_by: tuple = ()  # parts of the addresses that show it to whoever they let in


PRIVATE = [
    Private("libellule", "owner", "/t/{writing}/"),  # a draft
    Private("scarabée", "guest owner", "/de-mots/{finished}/manches/", ("{screen_key}", "{seat_key}")),
    Private("{seat_key}", "owner", "/t/{reterra}/lien/", ("{seat_key}",)),
    Private("{screen_key}", "owner guest", "/t/{writing}/", ("{screen_key}",)),
    Private("Quokka", "guest admin", "/reterra/"),  # a saved choice of cards
    Private("koala@", "guest", "/avis/", ("{confirm_token}", "{stop_token}")),
    Private("owner@", "owner admin", "/compte/"),
    Private("Fennec", "owner admin", "/score/", ("/score/f/{sheet}/",)),  # a player on a sheet
    Private("{sheet_key}", "owner admin", "/score/f/{sheet}/reglages/", ("{sheet_key}",)),
    Private("narval", "owner editor admin", "/cartes/proposer/"),  # a proposed card
    Private("Les Plumes", CLUB, "/clubs/club/", ("{invitation}", "{author_token}", "{feed_key}", "/admin/livre_dor/")),
    Private("Apolline", CLUB, "/clubs/club/joueurs/", ("/score/f/{club_sheet}/", "{cup_screen}")),
    Private("{invitation}", "organiser admin", "/clubs/club/gerer/membres/", ("{invitation}",)),
    Private("{api_key}", "organiser admin", "/clubs/club/gerer/reglages/"),
    Private("{write_key}", "organiser admin", "/clubs/club/gerer/reglages/"),
    Private("{cup_screen}", "organiser admin", "/clubs/club/agenda/{cup}/", ("{cup_screen}",)),
    Private("wombat", CLUB, "/clubs/club/cartes/"),  # a deck
    Private("ornithorynque", CLUB, "/clubs/club/cartes/paquets/{club_deck}.pdf"),
    Private("Yourte", CLUB, "/clubs/club/cartes/"),  # a building
    Private("Okapi", CLUB, "/clubs/club/cartes/"),  # a category
    Private("tapir", "member owner organiser", "/livre-dor/texte/{club_text}/", ("{author_token}",)),
    Private("lamantin", f"moderator {CLUB}", "/livre-dor/texte/{queued_text}/"),  # it waits for a moderator
    Private("axolotl", f"{CLUB} moderator", "/livre-dor/", ("{parent_token}",)),  # it waits for a parent
    Private("pélican", "owner organiser", "/clubs/classe/auteurs/{pupil}/"),  # a child was told who reads it
    Private("{yearly_token}", "organiser admin", "/clubs/classe/gerer/accords/coupons/", ("{yearly_token}",)),
    Private("pangolin", "owner organiser", "/livre-dor/recueils/{recueil}/recueil.epub"),
]


def leaks(walker, role, address, answer):
    said = answer.content + answer.headers.get("Location", "").encode()
    return [
        private.word
        for private in PRIVATE
        if role not in private.readers.split()
        and not any(link in address for link in private.opened_by)
        and walker.filled(private.word).encode() in said
    ]
