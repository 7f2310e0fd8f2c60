"""Table codes: four syllables, such as BALO MITU, that read one way in French and survive a noisy room."""

import re
import secrets

from cards.toolkit.text import fold

CONSONANTS, VOWELS = "BDFJLMNPRSTV", "AIOU"
RUDE = re.compile("PUT|SALO|PIPI|POPO|BIT|PIN[AI]|FUF|PAF|NIB|ANU|ANAL|VOMI|TAR[AI]|PISA|MORU|POPI|NAS[IU]")


def new_code() -> str:
    while True:
        code = "".join(secrets.choice(CONSONANTS) + secrets.choice(VOWELS) for _ in range(4))
        if not RUDE.search(code):
            return code


def syllables(number: int, count: int) -> str:
    """The last `count` digits of a number, in a base whose digits are syllables."""
    digits = [consonant + vowel for consonant in CONSONANTS for vowel in VOWELS]
    return "".join(digits[number // len(digits) ** place % len(digits)] for place in range(count))


def read_code(typed: str) -> str:
    """The code in what someone typed or pasted: any case, spaces, accents, 0 for O, or the table's whole link."""
    if link := re.search(r"/t/([^/?#]+)", typed):
        typed = link[1]
    return re.sub("[^A-Z]", "", fold(typed[:60]).upper().replace("0", "O").replace("1", "I"))
