"""The columns of a deck's table, which are also the keys of its JSON."""

from cards.decks.constraints import SHAPES, Shape
from cards.decks.typed_cards import EFFECT_PARAMETERS, ENGLISH, ENGLISH_CONSTRAINTS
from cards.models import Kind

FORMAT = 1
# Each field's heading in an export, then other spellings. The field's own name is always understood.
HEADINGS = {
    "id": ("id", "identifiant", "uid"),
    "text": ("texte", "textes", "défi", "défis", "consigne", "consignes", "texte du défi", "texte de la carte"),
    "picture": ("image", "images", "photo", "fichier", "nom du fichier", "file"),
    "title": ("titre",),
    "description": ("description", "légende"),
    "credit": ("credit", "crédits", "photographe"),
    "family": ("famille", "catégorie"),
    "level": ("niveau", "difficulté"),
    "active": ("en_jeu", "actif"),
    "effect": ("effet",),
    "steps": ("cases", "nombre de cases"),
    "street": ("rue",),
    "target": ("cible", "adversaire"),
    "task": ("gage",),
    "starts_with": ("premiere_phrase",),
    "words": ("mots_a_placer",),
    "banned_words": ("mots_interdits",),
    "banned_letters": ("lettres_interdites", "lettre interdite"),
    "acrostic": ("acrostiche",),
    "initial": ("initiale", "initiale des mots"),
    "line_start": ("debut_de_ligne", "début de chaque ligne"),
    "line_end": ("fin_de_ligne", "fin de chaque ligne"),
    "lines": ("lignes", "nombre de lignes"),
    "min_words": ("mots_au_moins",),
    "max_words": ("mots_au_plus",),
    "longest_word": ("lettres_par_mot", "lettres par mot au plus"),
    "ends_with": ("derniere_phrase",),
    "text_en": ("texte_en", "texte anglais", "texte en anglais", "anglais", "english", "english text"),
    "description_en": ("description_en", "description anglaise", "description en anglais", "english description"),
    "title_en": ("titre_en", "titre anglais", "titre en anglais", "english title"),
    "task_en": ("gage_en", "gage anglais", "gage en anglais"),
    "same_task": ("meme_tache",),
}
HEADINGS |= {field: (f"{HEADINGS[name][0]}_en",) for field, name in ENGLISH_CONSTRAINTS.items()}
FIELDS: dict[str, tuple[str, ...]] = {
    Kind.IMAGE: ("id", "picture", "title", "description", "credit", "level", "active", *ENGLISH[Kind.IMAGE]),
    Kind.DEFI: ("id", "text", "family", "level", "active", *SHAPES, *ENGLISH[Kind.DEFI]),
    Kind.SURPRISE: ("id", "text", "effect", *EFFECT_PARAMETERS, "level", "active", *ENGLISH[Kind.SURPRISE]),
}
NUMBERS = {"level", "steps", *(name for name, shape in SHAPES.items() if shape == Shape.NUMBER)}


def heading(field: str) -> str:
    return HEADINGS.get(field, (field,))[0]


def spellings_by_heading(kind: str) -> dict[str, tuple[str, ...]]:
    return {heading(field): (field, *HEADINGS.get(field, ())) for field in FIELDS[kind]}


def main_field(kind: str) -> str:
    return "picture" if kind == Kind.IMAGE else "text"
