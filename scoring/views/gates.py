from cards.toolkit.endpoints import Gate

# A sheet's code is far too long to guess.
ON_SHEET = Gate(short_code="")
