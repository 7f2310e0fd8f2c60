"""What a column's heading says of its role, in French or English."""

import re
from enum import IntEnum, StrEnum
from functools import lru_cache
from typing import NamedTuple

from django.utils.translation import gettext as _

from cards.toolkit.spreadsheets.reading import heading_key
from cards.toolkit.text import clean_line, fold
from games.clubs.imports.tables.cells import words


class Role(StrEnum):
    IGNORED = "ignore"
    DATE = "date"
    TIME = "time"
    GAME = "game"
    PLAY = "play"
    TABLE = "table"
    ROUND = "round"
    PLAYER = "player"
    FIRST_NAME = "first-name"
    LAST_NAME = "last-name"
    SCORE = "score"
    RANK = "rank"
    WON = "won"
    TEAM = "team"
    WINNER = "winner"
    LOSER = "loser"
    OPPONENT = "opponent"
    PARTNER = "partner"
    PLACE = "place"
    RANKING = "ranking"
    SIDE = "side"
    PLAYER_SCORES = "player-scores"
    PLAYER_RANKS = "player-ranks"
    PLAY_SCORES = "play-scores"
    COOPERATIVE = "cooperative"
    GUEST = "guest"
    LOWEST = "lowest-wins"
    ORIGIN = "origin"


def role_labels() -> dict[str, str]:
    return {
        Role.IGNORED: _("Colonne ignorée"),
        Role.DATE: _("Date"),
        Role.TIME: _("Heure"),
        Role.GAME: _("Jeu"),
        Role.PLAY: _("N° de partie"),
        Role.TABLE: _("N° de table"),
        Role.ROUND: _("N° de manche"),
        Role.PLAYER: _("Joueur(s)"),
        Role.FIRST_NAME: _("Prénom"),
        Role.LAST_NAME: _("Nom de famille"),
        Role.SCORE: _("Score"),
        Role.RANK: _("Rang"),
        Role.WON: _("A gagné ?"),
        Role.TEAM: _("Nom d’équipe"),
        Role.WINNER: _("Gagnant(s)"),
        Role.LOSER: _("Perdant(s)"),
        Role.OPPONENT: _("Adversaire"),
        Role.PARTNER: _("Partenaire"),
        Role.PLACE: _("Qui finit à ce rang"),
        Role.RANKING: _("Joueurs, dans l’ordre"),
        Role.SIDE: _("Joueurs d’une équipe"),
        Role.PLAYER_SCORES: _("Scores de ce joueur"),
        Role.PLAYER_RANKS: _("Rangs de ce joueur"),
        Role.PLAY_SCORES: _("Scores d’une partie"),
        Role.COOPERATIVE: _("Coopérative ?"),
        Role.GUEST: _("Invité ?"),
        Role.LOWEST: _("Plus petit gagne ?"),
        Role.ORIGIN: _("Identifiant Tablée"),
    }


class Fit(IntEnum):
    """Of two columns with one role, the better fit is read."""

    UNKNOWN = 0
    LOOSE = 1  # a known word among others, or a stand-in such as a form's timestamp
    WORDS = 2
    USUAL = 3
    EXACT = 4


class Heading(NamedTuple):
    role: Role = Role.IGNORED
    fit: Fit = Fit.UNKNOWN
    whose: str = ""
    """Ties « Score 2 » to « Joueur 2 », and « Score du gagnant » to « Gagnant »."""
    rest: str = ""
    """The words that are not known, as written: a player's name, maybe."""
    kinds: frozenset[str] = frozenset()


# The first two spellings are a column's own name.
USUAL = {
    Role.DATE: "date, date, jour, day, date de la partie, play date",
    Role.GAME: "jeu, jeu, game, jeux, nom du jeu",
    Role.PLAY: "partie, partie, play, n° de partie, n° partie, no partie, numéro de partie, match",
    Role.TABLE: "table, table, n° de table, n° table",
    Role.PLAYER: "joueur, joueur, player, joueuse, joueurs, players, nom du joueur, player name",
    Role.FIRST_NAME: "prénom, prénom, first name",
    Role.LAST_NAME: "nom, nom, name, last name, nom de famille, surname",
    Role.SCORE: "score, score, scores, points",
    Role.RANK: "rang, rang, rank, place, classement, position",
    Role.LOWEST: "plus petit gagne, lowest wins, le plus petit score gagne, plus petit score gagne, sens",
    Role.ORIGIN: "identifiant Tablée, identifiant Tablée",
}
SPELLINGS = {
    heading_key(spelling): Heading(role, Fit.USUAL if place else Fit.EXACT)
    for role, spellings in USUAL.items()
    for place, spelling in reversed(list(enumerate(spellings.split(", "))))
}
VOCABULARY = {
    "other": "duree duration length minutes min mn temps remarque remarques note notes commentaire commentaires "
    "comment comments remarks observation observations obs lieu location where salle adresse mail email "
    "courriel messagerie "
    "telephone tel moyenne moyen moy average avg mean cumul cumule cumulative ecart difference diff age classe class "
    "niveau level elo cote rating annee year mois month semaine week saison season trimestre term couleur color colour "
    "faction personnage role extension extensions variante version bonus malus penalite mise prix euros recettes "
    "depenses solde montant cotisation arbitre donneur dealer scribe saisi organisateur animateur maximum minimum maxi "
    "mini meilleur best record controle verif check general naissance licence ligue league championnat depart start "
    "starting siege seat contrat tours rounds turns manches jouees victoires wins defaites losses absents difficulte "
    "gain gains cagnotte objectif",
    "count": "nb nbr nbre nombre count combien effectif many",
    "stamp": "horodateur horodatage timestamp submitted soumission datetime",
    "date": "date dates jour day quand when",
    "time": "heure time horaire hour",
    "game": "jeu jeux game games titre title boardgame quoi activite activity",
    "play": "partie parties play match rencontre",
    "table": "table",
    "round": "manche round ronde tour donne id seance session soiree journee poule",
    "player": "joueur joueurs joueuse joueuses player players participant participants participante participantes "
    "eleve eleves membre membres pseudo enfant enfants presents student students member members who qui equipiers",
    "others": "autres autre others other",
    "name": "nom noms name names",
    "first": "prenom prenoms firstname",
    "score": "score scores points point pts pt pv vp",
    "total": "total totaux somme sum tot",
    "result": "resultat resultats result results issue outcome",
    "rank": "rang rank place classement position pos ranking placement clt podium arrivee finish",
    "winner": "gagnant gagnants gagnante gagnantes vainqueur vainqueurs winner winners champion gagne gagnee victoire "
    "won win victory",
    "loser": "perdant perdants perdante perdantes loser losers vaincu vaincus dernier derniere last",
    "forfeit": "forfait forfaits abandon abandons",
    "opponent": "adversaire adversaires opponent opponents contre against vs adverse",
    "partner": "partenaire partenaires coequipier coequipiers coequipiere partner partners teammate teammates",
    "team": "equipe equipes team teams camp side binome paire duo doublette",
    "side": "nous eux us them blancs noirs white black domicile exterieur home away",
    "cooperative": "cooperative cooperatif coop cooperation",
    "guest": "invite guest",
    "filler": "de du des d la le les l en au aux of the n no num numero number quel quelle quels quelles est sont "
    "etait "
    "a ont votre vos ton vous avez t il elle on what which did you your was is joue joues jouee played playing final "
    "finale finaux obtenu obtenus marques liste list s e es se ice societe board et and co op ordre order fin end",
}
KIND_OF = {word: kind for kind, listed in VOCABULARY.items() for word in words(listed)}
ORDINALS = {
    word: str(place)
    for place, listed in enumerate(
        (
            *("premier premiere first or gold", "deuxieme second seconde argent silver finaliste"),
            "troisieme third bronze",
            *("quatrieme fourth", "cinquieme fifth", "sixieme sixth", "septieme seventh", "huitieme eighth"),
            *("neuvieme ninth", "dixieme tenth", "onzieme eleventh", "douzieme twelfth"),
        ),
        1,
    )
    for word in listed.split()
}
ORDINAL = re.compile(r"\b(\d{1,3}) ?(?:ere?s?|re|i?emes?|es?|nde?|st|rd|th|°)(?!\w)")
ROW_NUMBER = re.compile(r"(#|n ?°|no|num|numero|number|ordre|order|index|ligne)[ .:]*")
MEDALS = str.maketrans({"🥇": " 1er ", "🥈": " 2e ", "🥉": " 3e ", "🏆": " gagnant "})
INITIALS = {"j": "joueur", "p": "joueur", "s": "score", "e": "equipe", "m": "manche"}
# By order of precedence: « Score du joueur 1 » is a score, and « Date de la partie » a date.
ROLE_OF = {
    "stamp": Role.DATE,
    "date": Role.DATE,
    "time": Role.TIME,
    "cooperative": Role.COOPERATIVE,
    "score": Role.SCORE,
    "total": Role.SCORE,
    "result": Role.SCORE,
    "rank": Role.RANK,
    "winner": Role.WINNER,
    "loser": Role.LOSER,
    "forfeit": Role.LOSER,
    "opponent": Role.OPPONENT,
    "partner": Role.PARTNER,
    "team": Role.TEAM,
    "side": Role.SIDE,
    "guest": Role.GUEST,
    "player": Role.PLAYER,
    "others": Role.PLAYER,
    "first": Role.FIRST_NAME,
    "table": Role.TABLE,
    "game": Role.GAME,
    "play": Role.PLAY,
    "round": Role.ROUND,
    "name": Role.LAST_NAME,
}


@lru_cache(maxsize=4096)
def read_heading(text: str) -> Heading:
    text = clean_line(text[:200])
    heading = _by_words(text)
    if usual := SPELLINGS.get(heading_key(text)):
        return heading._replace(role=usual.role, fit=usual.fit)
    # A remark between brackets, as in « Gagnant (un ou plusieurs noms) ».
    bare = _by_words(re.sub(r"\([^()]*\)", "", text))
    return bare if bare.fit > heading.fit or bare.role != heading.role else heading


def _by_words(text: str) -> Heading:
    folded = fold(re.sub(r"(?<=[a-z]{3})(?=[A-Z][a-z])", " ", text.translate(MEDALS))).replace("_", " ")
    folded = re.sub(r"runners?.?up", "second", folded)
    # Behind every numbered place, and so just ahead of « Dernier ».
    folded = re.sub(r"avant.?dernier\w*|(second|next).(to.)?last", "99e", folded)
    folded = re.sub(r"^([jpsem]) ?(?=\d)|\b(j)(?=\d)", lambda found: f"{INITIALS[found[1] or found[2]]} ", folded)
    tokens = re.findall(r"[^\W\d]+|\d+", ORDINAL.sub(r"\1", folded))
    is_ordinal = bool(ORDINAL.search(folded)) or any(token in ORDINALS for token in tokens)
    tokens = [ORDINALS.get(token, token) for token in tokens]
    kinds = frozenset(KIND_OF[token] for token in tokens if token in KIND_OF) | ({"ordinal"} if is_ordinal else set())
    whose = next((token.lstrip("0") for token in tokens if token.isdecimal() and len(token) < 4), "")
    if len(tokens) > 1 and tokens[-1] in "abcdefgh" and len(tokens[-1]) == 1 and not re.search(r"[(.·-]e\)?$", folded):
        whose = whose or tokens[-1]
    whose = whose or next((token for token in tokens if KIND_OF.get(token) == "side"), "")
    whose = whose or next((kind for kind in ("winner", "loser", "opponent") if kind in kinds), "")
    unknown = any(token not in KIND_OF and not token.isdecimal() and token != whose for token in tokens)
    rest = _rest(text) if unknown else ""
    if "other" in kinds or ("count" in kinds and "score" not in kinds):
        return Heading(Role.IGNORED, Fit.WORDS, kinds=kinds)
    role = next((role for kind, role in ROLE_OF.items() if kind in kinds), Role.IGNORED)
    if is_ordinal and role in {Role.IGNORED, Role.RANK, Role.LAST_NAME} and not unknown:
        role = Role.PLACE
    elif role == Role.GAME and not unknown and re.search(r"#|\b(n|no|num|numero|number|id|\d+)\b", folded):
        role = Role.PLAY
    elif role == Role.IGNORED and ROW_NUMBER.fullmatch(folded):
        role = Role.ROUND
    if role == Role.IGNORED:
        return Heading(whose=whose if not unknown else "", rest=text, kinds=kinds)
    stands_in = "stamp" in kinds or (role == Role.SCORE and "score" not in kinds)
    return Heading(role, Fit.LOOSE if unknown or stands_in else Fit.WORDS, whose, rest, kinds)


def _rest(text: str) -> str:
    """« Score de Zoé » and « Points [Zoé] » give Zoé."""
    parts = re.split(r"[\s:_\[\]()?]+", re.sub(r"\b[dD]['’]|['’]s\b", " ", text))
    kept = [place for place, part in enumerate(parts) if part.strip("-–") and fold(part) not in KIND_OF]
    return " ".join(parts[kept[0] : kept[-1] + 1]) if kept else ""
