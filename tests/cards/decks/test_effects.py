import pytest

from cards.boards.starter_town import STARTER_TOWN
from cards.decks.effect_wording import effect_sentence
from cards.decks.effects import Effect, InvalidEffect


@pytest.mark.parametrize(
    ("effect", "sentence"),
    [
        ({"kind": "forward", "steps": 1}, "Avancez d’une case."),
        ({"kind": "move_others", "steps": -2}, "Tous les autres reculent de 2 cases."),
        (
            {"kind": "move_other", "target": "first", "steps": -3},
            "Faites reculer de 3 cases l’adversaire le plus proche du Bar.",
        ),
        ({"kind": "go_to_impasse"}, "Filez tout au fond\xa0: Impasse du Désespoir."),
        (
            {"kind": "go_to_street", "street": "ailleurs"},
            "Cette rue n’existe pas sur ce plateau\xa0: restez où vous êtes.",
        ),
        ({"kind": "forfeit", "task": "Riez à 100 %."}, "Gage, à voix haute\xa0: Riez à 100 %."),
    ],
)
def test_an_effect_states_itself_and_round_trips(effect, sentence):
    assert effect_sentence(Effect.from_json(effect), STARTER_TOWN) == sentence
    assert Effect.from_json(effect).as_json() == effect


@pytest.mark.parametrize(
    ("effect", "parameter"),
    [
        ({"kind": "fly"}, "kind"),
        ({"kind": "forward", "steps": -1}, "steps"),
        ({"kind": "back", "steps": True}, "steps"),
        ({"kind": "move_others", "steps": 0}, "steps"),
        ({"kind": "swap", "target": "me"}, "target"),
        ({"kind": "forfeit", "task": " "}, "task"),
    ],
)
def test_an_effect_that_makes_no_sense_names_its_parameter(effect, parameter):
    with pytest.raises(InvalidEffect, match=parameter):
        Effect.from_json(effect)
