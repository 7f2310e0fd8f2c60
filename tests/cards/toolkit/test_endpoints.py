import pytest
from django.contrib.auth.models import AnonymousUser
from django.http import HttpResponse

from cards.toolkit.declarations import Declaration, declaration_of
from cards.toolkit.endpoints import FORM, NEVER, PRIVATE, READ, WRITE, Gate, endpoint
from cards.toolkit.refusals import Conflict


def greet(request, name="vous"):
    if name == "personne":
        raise Conflict("Qui donc ?")
    return HttpResponse(f"Bonjour {name}")


class Polite(Gate):
    def refused(self, admitted, refusal):
        return HttpResponse(str(refusal), status=refusal.status)


@pytest.mark.parametrize(("methods", "statuses"), [(READ, [200, 405]), (WRITE, [405, 200]), (FORM, [200, 200])])
def test_other_methods_are_turned_away(rf, methods, statuses):
    view = endpoint(methods)(greet)
    assert [view(request).status_code for request in (rf.get("/"), rf.post("/"))] == statuses
    assert view(rf.delete("/"))["Allow"] == ", ".join(methods)


def test_a_stranger_is_asked_to_sign_in_whatever_the_method(rf):
    request = rf.get("/cartes/?page=2")
    request.user = AnonymousUser()
    assert endpoint(WRITE, signed_in=True)(greet)(request).url == "/compte/connexion/?next=/cartes/%3Fpage%3D2"


def test_a_refusal_goes_to_the_gate_or_else_to_the_error_page(rf):
    refused = endpoint(READ, Polite(cache=PRIVATE))(greet)(rf.get("/"), name="personne")
    assert (refused.status_code, refused.text, refused["Cache-Control"]) == (409, "Qui donc ?", "private, no-cache")
    with pytest.raises(Conflict):
        endpoint(READ)(greet)(rf.get("/"), name="personne")


def test_a_view_has_the_last_word_over_its_gate(rf):
    view = endpoint(READ, Gate(cache=PRIVATE, lane="games", limit="mail"), cache=NEVER, limit="documents")(greet)
    assert declaration_of(view) == Declaration(lane="games", limit="documents")
    assert "no-store" in view(rf.get("/"))["Cache-Control"]
