import pytest
from django.contrib.auth.models import AnonymousUser

from cards.toolkit.confirming import Question, ask
from tests.access.page_forms import forms_in


@pytest.mark.django_db
def test_the_page_sends_every_value_again_but_does_not_ask_twice(rf):
    request = rf.post("/", {"ask": "", "cards": ["1", "2"], "seen": "old", "csrfmiddlewaretoken": "stale"})
    request.user, request.session = AnonymousUser(), {}
    question = Question("Effacer <b> ?", ["Pour de bon."], "Effacer", about=["Zoé"])
    page = ask(request, question, back="/retour/", adding={"seen": "new"}).text
    (form,) = [form for form in forms_in(page, "/ici/") if form.path == "/ici/"]
    assert form.values.keys() == {"cards", "seen", "csrfmiddlewaretoken"}
    assert ('name="cards" value="1"' in page, 'name="cards" value="2"' in page) == (True, True)
    assert ('value="new"' in page, 'value="old"' in page, "stale" in page) == (True, False, False)
    assert "Effacer &lt;b&gt; ?" in page
