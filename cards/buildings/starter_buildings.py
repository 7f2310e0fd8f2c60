"""Our own buildings, categories and mixes. Neither their names nor their values are those of the box."""

from cards.buildings.card import Card, Colour, Design, Lineup, Side
from cards.buildings.land import Terrain
from cards.buildings.powers import Piece, Place, Power, Recipient
from cards.buildings.rules import (
    Fixed,
    LargestSegment,
    MostCopies,
    OnEdge,
    PerCopy,
    PerInCommunity,
    PerInhabitantOn,
    PerNeighbour,
    PerRelicKind,
    Target,
)
from cards.buildings.shapes import Shape

PAIR, LINE, CORNER = Shape.from_text("##"), Shape.from_text("###"), Shape.from_text("##/#.")
SQUARE, ELL, TEE = Shape.from_text("##/##"), Shape.from_text("###/#.."), Shape.from_text("###/.#.")
MANY, FEW = (4, 6, 8), (3, 4, 5)
VIOLET, ORANGE = Colour.VIOLET, Colour.ORANGE

BUILDINGS = (
    Design(
        key="pigeonnier",
        name="Pigeonnier",
        shape=PAIR,
        supply=MANY,
        violet=Side(OnEdge(points=2, bonus=2)),
        orange=Side(PerCopy(points=2, bonus=1, limit=2)),
    ),
    Design(
        key="lavoir",
        name="Lavoir",
        shape=PAIR,
        supply=MANY,
        violet=Side(PerNeighbour(points=1, bonus=1, target=Target.WATER, diagonals=False, limit=4)),
        orange=Side(Fixed(points=2), Power(piece=Piece.RELIC, place=Place.AROUND_THIS_BUILDING, at_once=True)),
    ),
    Design(
        key="four-a-pain",
        name="Four à pain",
        shape=CORNER,
        supply=FEW,
        violet=Side(Fixed(points=4), Power(piece=Piece.INHABITANT, place=Place.AROUND_THIS_BUILDING, count=2)),
        orange=Side(PerNeighbour(points=5, bonus=1, target=Target.INHABITANT, limit=4)),
    ),
    Design(
        key="moulin-a-voiles",
        name="Moulin à voiles",
        shape=LINE,
        supply=FEW,
        violet=Side(Fixed(points=6)),
        orange=Side(LargestSegment(points=5, bonus=2)),
    ),
    Design(
        key="grande-halle",
        name="Grande halle",
        shape=SQUARE,
        supply=FEW,
        violet=Side(PerNeighbour(points=7, bonus=2, target=Target.BUILDING, limit=3)),
        orange=Side(
            Fixed(points=4), Power(piece=Piece.INHABITANT, place=Place.ON_THIS_BUILDING, capacity=5, each_turn=True)
        ),
    ),
    Design(
        key="cabane-du-chineur",
        name="Cabane du chineur",
        shape=PAIR,
        supply=MANY,
        violet=Side(PerNeighbour(points=1, bonus=1, target=Target.RELIC, limit=4)),
        orange=Side(Fixed(points=2), Power(piece=Piece.RELIC, place=Place.AROUND_AN_INHABITANT, count=2)),
    ),
    Design(
        key="roulotte",
        name="Roulotte",
        shape=PAIR,
        supply=MANY,
        violet=Side(MostCopies(points=2, bonus=1)),
        orange=Side(
            Fixed(points=2),
            Power(piece=Piece.JUNK, place=Place.AROUND_A_BUILDING, recipient=Recipient.ONE_NEIGHBOUR, at_once=True),
        ),
    ),
    Design(
        key="cabinet-des-merveilles",
        name="Cabinet des merveilles",
        shape=CORNER,
        supply=FEW,
        violet=Side(PerRelicKind(points=1, bonus=1)),
        orange=Side(PerInCommunity(points=2, bonus=1, target=Target.RELIC, every=3, limit=5)),
    ),
    Design(
        key="ferraillerie",
        name="Ferraillerie",
        shape=LINE,
        supply=FEW,
        violet=Side(
            Fixed(points=4),
            Power(piece=Piece.JUNK, place=Place.AROUND_A_BUILDING, recipient=Recipient.EACH_NEIGHBOUR),
        ),
        orange=Side(PerInCommunity(points=5, bonus=1, target=Target.JUNK, limit=3)),
    ),
    Design(
        key="chantier-de-fouilles",
        name="Chantier de fouilles",
        shape=ELL,
        supply=FEW,
        violet=Side(
            Fixed(points=3), Power(piece=Piece.RELIC, place=Place.AROUND_THIS_BUILDING, diagonals=False, each_turn=True)
        ),
        orange=Side(Fixed(points=4), Power(piece=Piece.RELIC, place=Place.AROUND_A_BUILDING, count=3, at_once=True)),
    ),
    Design(
        key="rucher",
        name="Rucher",
        shape=PAIR,
        supply=MANY,
        violet=Side(PerNeighbour(points=2, bonus=1, target=Target.GRASS, diagonals=False, limit=3)),
        orange=Side(LargestSegment(points=2, bonus=2, terrain=Terrain.FOREST)),
    ),
    Design(
        key="nid-a-hamacs",
        name="Nid à hamacs",
        shape=PAIR,
        supply=MANY,
        violet=Side(
            PerInhabitantOn(points=1, bonus=1, limit=3),
            Power(piece=Piece.INHABITANT, place=Place.ON_THIS_BUILDING, at_once=True),
        ),
        orange=Side(PerNeighbour(points=2, bonus=2, target=Target.SOURCE, limit=1)),
    ),
    Design(
        key="guinguette",
        name="Guinguette",
        shape=CORNER,
        supply=FEW,
        violet=Side(Fixed(points=3), Power(piece=Piece.INHABITANT, place=Place.ON_A_BUILDING, count=2, capacity=3)),
        orange=Side(
            Fixed(points=3),
            Power(piece=Piece.JUNK, place=Place.AROUND_A_BUILDING, recipient=Recipient.ONE_NEIGHBOUR, count=2),
        ),
    ),
    Design(
        key="serre-aux-lucioles",
        name="Serre aux lucioles",
        shape=LINE,
        supply=FEW,
        violet=Side(PerNeighbour(points=4, bonus=1, target=Target.FOREST, limit=4)),
        orange=Side(PerCopy(points=5, bonus=1, limit=2)),
    ),
    Design(
        key="arbre-a-palabres",
        name="Arbre à palabres",
        shape=TEE,
        supply=FEW,
        violet=Side(PerInCommunity(points=6, bonus=1, target=Target.INHABITANT, every=2, limit=5)),
        orange=Side(
            Fixed(points=7),
            Power(piece=Piece.JUNK, place=Place.AROUND_AN_INHABITANT, recipient=Recipient.EACH_NEIGHBOUR, count=2),
        ),
    ),
)


def _picks(*, violet: str = "", orange: str = "") -> tuple[tuple[str, Colour], ...]:
    return (*((key, VIOLET) for key in violet.split()), *((key, ORANGE) for key in orange.split()))


LINEUPS = (
    Lineup(
        key="premieres-pierres",
        name="Premières pierres",
        description="Des bâtiments simples, pour découvrir le jeu.",
        picks=_picks(violet="pigeonnier lavoir four-a-pain moulin-a-voiles grande-halle"),
        first_game=True,
    ),
    Lineup(
        key="troc-et-trouvailles",
        name="Troc et trouvailles",
        description="On fouille, on collectionne, et le rebut finit chez les voisins.",
        picks=_picks(violet="cabane-du-chineur roulotte cabinet-des-merveilles ferraillerie chantier-de-fouilles"),
    ),
    Lineup(
        key="beaux-jours",
        name="Beaux jours",
        description="De quoi flâner, danser et attirer du monde.",
        picks=_picks(violet="rucher nid-a-hamacs guinguette serre-aux-lucioles arbre-a-palabres"),
    ),
    Lineup(
        key="querelles-de-clocher",
        name="Querelles de clocher",
        description="Le bric-à-brac vole par-dessus les haies.",
        picks=_picks(violet="pigeonnier ferraillerie", orange="roulotte guinguette arbre-a-palabres"),
        is_mix=True,
    ),
    Lineup(
        key="chacun-son-jardin",
        name="Chacun son jardin",
        description="Personne ne dérange personne.",
        picks=_picks(violet="lavoir rucher serre-aux-lucioles grande-halle", orange="four-a-pain"),
        is_mix=True,
    ),
    Lineup(
        key="portes-ouvertes",
        name="Portes ouvertes",
        description="Plus il y a d’habitants, mieux c’est.",
        picks=_picks(violet="nid-a-hamacs four-a-pain guinguette arbre-a-palabres", orange="pigeonnier"),
        is_mix=True,
    ),
    Lineup(
        key="chasse-aux-tresors",
        name="Chasse aux trésors",
        description="Tout pour les reliques.",
        # The violet Cabane would cash in the relics of the later players' start tiles, and they would win too often.
        picks=_picks(
            violet="cabinet-des-merveilles chantier-de-fouilles", orange="cabane-du-chineur lavoir moulin-a-voiles"
        ),
        is_mix=True,
    ),
)


def starter_cards(lineup: Lineup) -> tuple[Card, ...]:
    """The five cards of a starter category or mix, without a database."""
    designs = {design.key: design for design in BUILDINGS}
    return tuple(designs[key].card(colour) for key, colour in lineup.picks)
