from django.urls import reverse

from tests.access.page_forms import forms_in

DEFIS = "/admin/cards/deficard/"


def page_of(card, name="change"):
    return reverse(f"admin:cards_{card.deck.kind}card_{name}", args=[card.pk])


def form_in(response, field):
    """What a browser would send, untouched, from the first form that has this field."""
    return next(form for form in forms_in(response.text, response.request["PATH_INFO"]) if field in form.names)


def act(client, action, cards, address=DEFIS, **more):
    data = {"action": action, "index": 0, "_selected_action": [card.pk for card in cards]}
    return client.post(address, data | more, follow=True)


def listed(client, address=DEFIS, **query):
    return list(client.get(address, query).context["cl"].result_list)
