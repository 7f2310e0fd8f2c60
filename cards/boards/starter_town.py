"""Plumeville, our own board. docs/demots.md gives the simulation that it is tuned by."""

from cards.boards.town import Square, SquareKind, Street, Town

KINDS = {".": SquareKind.PLAIN, "I": SquareKind.IMAGE, "D": SquareKind.DEFI, "S": SquareKind.SURPRISE}

# Each street, the square it leads to, and its squares as kind, x and y.
STREETS = (
    (Street("incipit", "Rue de l’Incipit", 204, 757), "r1", "I114,726 D158,728 I202,728 D246,728 I290,724"),
    (Street("crime", "Boulevard du Crime", 190, 677), "r2", "I306,658 D262,648 I218,648 .174,648 D130,648 S86,636"),
    (
        Street("paradis", "Boulevard du Paradis", 226, 595),
        "r2",
        "D372,660 I370,614 D338,580 I292,566 D246,566 .200,566 I154,566 S106,572",
    ),
    (Street("soupirs", "Passage des Soupirs", 116, 535), "r3", "I26,552 D26,506"),
    (Street("mots-durs", "Rue des Mots Durs", 268, 517), "r4", "D104,484 .152,488 I200,488 I248,488 .296,484 D340,460"),
    (Street("desespoir", "Impasse du Désespoir", 196, 451, impasse=True), "", "I104,424 D152,420 S200,420"),
    (
        Street("songes", "Allée des Songes", 200, 383),
        "r4",
        "I44,404 D68,366 I112,354 .158,354 S204,354 D250,354 I296,358 I334,380",
    ),
    (Street("quiproquos", "Rue des Quiproquos", 288, 327), "r5", ".378,368 I376,322"),
    (Street("adieux", "Quai des Adieux", 150, 309), "r6", "I300,280 .254,280 D208,280 I162,280 .118,276 D78,256"),
    (
        Street("fou-rire", "Rue du Fou Rire", 224, 219),
        "r6",
        "D364,228 I338,196 I294,190 D248,190 .202,190 D156,190 I106,196",
    ),
    (Street("dernier-mot", "Avenue du Dernier Mot", 146, 135), "bar", "S28,170 I36,126 .74,104 I120,104 D166,104"),
)
# By name, not by key: a street that an editor names keeps that name in both languages.
ENGLISH_STREETS = {
    "Rue de l’Incipit": "Opening Line Lane",
    "Boulevard du Crime": "Crime Boulevard",
    "Boulevard du Paradis": "Paradise Boulevard",
    "Passage des Soupirs": "Passage of Sighs",
    "Rue des Mots Durs": "Harsh Words Street",
    "Impasse du Désespoir": "Dead End of Despair",
    "Allée des Songes": "Dreamers’ Walk",
    "Rue des Quiproquos": "Cross Purposes Road",
    "Quai des Adieux": "Farewell Quay",
    "Rue du Fou Rire": "Giggle Street",
    "Avenue du Dernier Mot": "Last Word Avenue",
}
CROSSINGS = (
    Square("start", SquareKind.START, 48, 720, ("incipit-1",)),
    Square("r1", SquareKind.ROUNDABOUT, 342, 704, ("crime-1", "paradis-1")),
    Square("r2", SquareKind.ROUNDABOUT, 50, 598, ("soupirs-1",)),
    Square("r3", SquareKind.ROUNDABOUT, 54, 458, ("mots-durs-1", "songes-1", "desespoir-1")),
    Square("r4", SquareKind.ROUNDABOUT, 366, 418, ("quiproquos-1",)),
    Square("r5", SquareKind.ROUNDABOUT, 350, 276, ("adieux-1", "fou-rire-1")),
    Square("r6", SquareKind.ROUNDABOUT, 50, 216, ("dernier-mot-1",)),
    Square("bar", SquareKind.BAR, 262, 104),
)


def _squares_of(street: Street, leads_to: str, line: str) -> list[Square]:
    words = line.split()
    names = [f"{street.key}-{number}" for number in range(1, len(words) + 1)]
    squares = []
    for word, name, following in zip(words, names, [*names[1:], leads_to], strict=True):
        x, y = map(int, word[1:].split(","))
        squares.append(Square(name, KINDS[word[0]], x, y, (following,) if following else (), street.key))
    return squares


STARTER_TOWN = Town(
    width=400,
    height=770,
    streets=tuple(street for street, _, _ in STREETS),
    squares=(*CROSSINGS, *(square for street in STREETS for square in _squares_of(*street))),
)
