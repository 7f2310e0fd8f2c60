"""What people write in one cell: marks, numbers, names, days."""

import re
from functools import lru_cache

from cards.toolkit.text import clean_line, fold
from games.clubs.rules.dates import MONTHS, read_date
from games.clubs.rules.scores import read_rank, read_score


def words(text: str) -> frozenset[str]:
    """An underscore stands for a space within an entry."""
    return frozenset(word.replace("_", " ") for word in text.split())


DASHES = words("- -- --- – — − ‐ ‑")
NOTHING = DASHES | words("? ?? / na n/a nan null none nc") | {""}
DITTO = words("idem id ditto same pareil meme memes les_memes meme_jeu meme_jour meme_date \" '' 〃 // ” » -\"-")
ABSENT = words("abs absent absente absents absentes exc excuse excusee pas_la pas_joue n'a_pas_joue dnp dns away")
FORFEIT = words("forfait forf ff abandon abandonne abd disqualifie disqualifiee dq dsq dnf forfeit forfeited quit")
TICKS = words("x ✓ ✔ ✅ ☑ ☒ × oui o yes y vrai true ok")
WINS = words(
    "g v w gagne gagnee gagnes gagnant gagnante gagnants vainqueur victoire win won winner victory * ★ ⭐ 🏆 👑 🥇"
)
LOSSES = words("p d l perdu perdue perdus perdant perdante perdants defaite loss lost lose loser defeat echec")
CROSSES = words("non n no faux false ❌ ✗ ✘ ☐ 0")
DRAWS = words(
    "nul nulle match_nul partie_nulle egalite ex_aequo ex-aequo exaequo draw tie tied pat = ½-½ 1/2-1/2 1⁄2-1⁄2"
)
NOBODY = words("personne aucun aucune nobody no_one le_jeu the_game perdu defaite lost")
NO_NAME = (NOTHING - {"na", "nan", "nc"}) | words("personne aucun aucune nobody no_one")
EVERYONE = words("tous toutes tout_le_monde all everyone everybody les_joueurs gagne victoire won")

SUMMARY = re.compile(
    r"(sous.?|sub.?|grand )?tota(l|ux|ls)\b|(moyennes?|moy|average|avg|sommes?|sum|cumuls?|bilan|classement|rangs?"
    r"|ranks?|victoires|wins|nb|nombre|parties jouees|meilleur score|ecart)\b"
)
SUMMARY_WORDS = words(
    "total totaux totals score scores points pts parties games plays victoires wins won gagnees jouees played moyenne "
    "average cumul cumules somme record meilleur best classement general final nb nombre"
)
LOW = r"(plus|\+) (petit|bas|faible)|moins de points|score (le plus )?(bas|faible)|\blow(est|er)?|fewest|least|smallest"
WON_LOW = re.compile(
    rf"({LOW})[a-z'=: ]{{0,25}}(gagn(e|ant)|l'emporte|wins?|vainqueur|is be(st|tter))"
    r"|(gagn(e|ant)|vainqueur|winner)[a-z':=, ]{0,30}((plus|\+) (petit|bas|faible)|moins de points|lowest|fewest)"
)
# A tab or a title that names a stretch of time, or nothing in particular.
NO_GAME = re.compile(
    r"(?!.*\w)|.*\b((19|20)\d\d|trim(estre)?|semestre|periode|saison|annee|semaine|mois|seance|soiree|journee|term"
    r"|quarter|semester|season|year|week|session|round|tour|manche|ronde|table|poule|groupe|group|classe|feuille|feuil"
    r"|sheet|onglet|tab|page|tableau|automne|hiver|printemps|ete|autumn|fall|winter|spring|summer|rentree|noel|copie"
    r"|copy|reponses|responses|donnees|data|export|archives?|historique|history|parties?|plays|games|jeux|divers"
    r"|lundi|mardi|mercredi|jeudi|vendredi|samedi|dimanche|[a-z]{3,6}day|cp|c[em][12]|[3-6]e(me)?|adultes|enfants"
    rf"|[tsqpj](?=\d)|{'|'.join(name for names in MONTHS for name in names.split() if name != 'mars')}"
    r"|janv|fevr?|avr|juil|sept|oct|nov|dec)\d*\b|mars\b"
)
SCORES_OF = re.compile(r"(?i)^(?:scores?|r[ée]sultats?|results?|classement)\b(?: (?:de|du|of)\b)?[\s:–-]*")
# Not between brackets, as in « Zoé (CM1/CM2) ». Where one name is expected, only what no name holds.
NAME_SEPARATOR = re.compile(r"(?i)(?:[,;\n&+/|>]| (?:et|and|vs\.?|contre|-|–) )(?![^()]{0,60}\))")
SURE_SEPARATOR = re.compile(r"(?i)(?:[,;&]| (?:et|and|\+|/) )(?![^()]{0,60}\))")
AND = re.compile(r"[;&]| (?:et|and) ", re.IGNORECASE)
NAME_AND_SCORE = re.compile(r"(.*?[^\W\d_]\.?) ?[ (:=] ?\(?([-−]?[0-9]+(?:[.,][0-9]+)?)(?: ?(?:pts?|points?))?\)?")
UNIT = re.compile(r"(?i) ?(?:pts?|points?|pv|vp)\.?$")
ACCOUNTING_MINUS = re.compile(r"\(([0-9.,\s]+)\)|([0-9.,\s]+)-")
GROUPED = re.compile(r"[-+]?[1-9][0-9]{0,2}([.,])[0-9]{3}(?:\1[0-9]{3})*(?!\1)(?:[.,][0-9]+)?")
SCORE_SEPARATORS = (r"[;/|\n]|, | (?:à|a|to|et|and|&|contre) ", r"(?<=[0-9]) ?[-–:] ?", ",", " ")
DAY_IN_TEXT = re.compile(
    r"(?<![\d/.-])(?:\d{4}[/.-]\d\d?[/.-]\d\d?|\d\d?[/.-]\d\d?[/.-](?:\d{4}|\d\d)|\d\d?(?:er)? [^\W\d]{3,9}\.? \d{4})"
    r"(?![/.-]?\d)"
)
LONGEST_CELL = 8000


@lru_cache(maxsize=8192)
def word_of(text: str) -> str:
    """« Abs. » and "(ABS)" are one word."""
    word = " ".join(fold(text[:80]).replace("\ufe0f", "").split())
    return word.strip("().! ") or word


def read_mark(text: str) -> bool | None:
    word = re.sub(r"^([01])[.,]0+$", r"\1", word_of(text))
    if word in TICKS or word in WINS or word == "1":
        return True
    return False if word in CROSSES or word in LOSSES else None


def bare_number(text: str) -> str:
    """Without its unit, and with a plain minus."""
    typed = UNIT.sub("", text[:LONGEST_CELL])
    negative = ACCOUNTING_MINUS.fullmatch(typed)
    return f"-{negative[1] or negative[2]}" if negative else typed


@lru_cache(maxsize=8192)
def read_number(text: str) -> float | None:
    typed = bare_number(text).replace("½", ".5")
    grouped = GROUPED.fullmatch(typed)
    return read_score(typed.replace(grouped[1], "") if grouped else typed) if typed else None


def is_outcome(text: str) -> bool:
    """Whether a column that says who won could hold this."""
    return read_mark(text) is not None or any(word_of(text) in kind for kind in (DRAWS, ABSENT, FORFEIT))


def has_scored_names(text: str) -> bool:
    """« Zoé 41, Noé 38 »."""
    names = split_names(re.sub(r"(?<=[0-9]),(?=[0-9])", ".", text))
    return len(names) > 1 and 2 * sum(bool(NAME_AND_SCORE.fullmatch(name[:100])) for name in names) > len(names)


def is_ordinal(text: str) -> bool:
    return read_rank(text) is not None and read_number(text) is None


def is_result(text: str) -> bool:
    """Whether a player's own column could hold this."""
    word = word_of(text)
    is_word = any(word in kind for kind in (ABSENT, FORFEIT, WINS, LOSSES, DITTO, DRAWS))
    return is_word or read_rank(text) is not None or (read_number(text) is not None and not is_day(text))


@lru_cache(maxsize=8192)
def is_day(text: str) -> bool:
    """Written as a date, be it without its year: a bare number is not."""
    if re.fullmatch(r"[-+]?[0-9 ]*[.,]?[0-9]*|[0-9]{1,2}-[0-9]{1,2}", text):
        return False
    return bool(read_date(text)) or lacks_year(text)


@lru_cache(maxsize=8192)
def lacks_year(text: str) -> bool:
    return not read_date(text) and bool(read_date(f"{text} 2024"))


def day_in(text: str) -> str:
    """The date within « Soirée du 07/09/2025 »."""
    if is_day(text):
        return text
    return next((found for found in DAY_IN_TEXT.findall(text[:200]) if read_date(found)), "")


def is_summary(text: str) -> bool:
    """« Score total » or « Parties gagnées », where a game's name would stand."""
    said = set(re.findall(r"\w+", word_of(text))) - {"de", "des", "du", "la"}
    return bool(said) and said <= SUMMARY_WORDS


def says_lowest_wins(text: str) -> bool:
    return len(text) > 7 and bool(WON_LOW.search(fold(text[:300])))


def without_direction(text: str) -> str:
    """« Skyjo (le plus petit score gagne) » is Skyjo."""
    if not says_lowest_wins(text):
        return text
    parts = re.split(r"[(),]|[:–—-] ", text)
    return " ".join(part.strip() for part in parts if part.strip() and not says_lowest_wins(part))


def game_in(title: str) -> str:
    """The game that a tab or a title row may be naming."""
    name = SCORES_OF.sub("", clean_line(without_direction(title[:200])))
    return "" if NO_GAME.match(fold(name)) or is_day(name) or name.isdigit() else name


def split_names(text: str, separator: re.Pattern[str] = NAME_SEPARATOR) -> list[str]:
    names = (clean_line(name) for name in separator.split(text[:LONGEST_CELL]))
    return [name for name in names if name]


def split_scores(text: str, count: int) -> list[str] | None:
    """« 41 / 38 » or « 3-1 », as that many scores."""
    for separator in SCORE_SEPARATORS:
        parts = [part.strip() for part in re.split(separator, text[:LONGEST_CELL])]
        if len(parts) == count > 1 and all(word_of(part) in FORFEIT or read_number(part) is not None for part in parts):
            return parts
    return None
