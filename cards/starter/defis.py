"""Our own DÉFI cards: each permanent id with its card's fields."""

from typing import Any

DEFIS: dict[str, dict[str, Any]] = {
    "chaussette-adieu": {"text": "Écrivez la lettre d’adieu d’une chaussette à sa jumelle.", "family": "Lettre"},
    "lune-a-vendre": {"text": "Rédigez une petite annonce pour vendre la Lune.", "family": "Petite annonce"},
}
