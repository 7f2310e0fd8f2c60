import pytest

from cards.buildings import rules
from cards.buildings.land import Terrain
from cards.buildings.powers import Piece, Place, Power, Recipient
from cards.buildings.rules import Target
from cards.buildings.wording import power_sentence, rule_sentence

RULES = {
    "1 point.": rules.Fixed(points=1),
    "2 points, et 3 de plus s’il touche le bord de votre communauté.": rules.OnEdge(points=2, bonus=3),
    "1 point par case d’eau autour de lui (diagonales comprises, 4 fois au plus).": rules.PerNeighbour(
        target=Target.WATER, limit=4
    ),
    "8 points, et 2 de moins par bâtiment qui le touche par un côté.": rules.PerNeighbour(
        points=8, bonus=-2, target=Target.BUILDING, diagonals=False
    ),
    "1 point par groupe de 3 reliques visibles dans votre communauté.": rules.PerInCommunity(
        target=Target.RELIC, every=3
    ),
    "2 points par sorte de relique visible dans votre communauté.": rules.PerRelicKind(bonus=2),
    "1 point par autre exemplaire dans votre communauté.": rules.PerCopy(),
    "1 point par habitant posé dessus.": rules.PerInhabitantOn(),
    "5 points si c’est vous qui en avez le plus (pas en cas d’égalité, pour un seul exemplaire).": rules.MostCopies(
        bonus=5, ties_win=False, once=True
    ),
    "4 points si vous avez le plus grand segment de forêt de la table (même à égalité).": rules.LargestSegment(
        bonus=4, terrain=Terrain.FOREST
    ),
}
POWERS = {
    "Au tour suivant, placez 1 jeton bric-à-brac autour d’un habitant chez chaque voisin (sans les diagonales).": Power(
        piece=Piece.JUNK, place=Place.AROUND_AN_INHABITANT, recipient=Recipient.EACH_NEIGHBOUR, diagonals=False
    ),
    "Dès sa construction, placez 1 habitant sur ce bâtiment (3 habitants au plus par bâtiment).": Power(
        piece=Piece.INHABITANT, place=Place.ON_THIS_BUILDING, capacity=3, at_once=True
    ),
}


@pytest.mark.parametrize("sentence", RULES)
def test_a_rule_s_sentence(sentence):
    assert rule_sentence(RULES[sentence]) == sentence


@pytest.mark.parametrize("sentence", POWERS)
def test_a_power_s_sentence(sentence):
    assert power_sentence(POWERS[sentence]) == sentence
