from django.http import HttpRequest, HttpResponse, JsonResponse

from cards.buildings.side_form import SideForm
from cards.toolkit.endpoints import READ, endpoint
from cards.toolkit.wording import labelled


@endpoint(READ)
def side_sentences(request: HttpRequest) -> HttpResponse:
    """What a side would say, or what is wrong with it, while its form is being filled in."""
    form = SideForm(request.GET)
    faults = [labelled(field.label, error) for field in form for error in field.errors]
    return JsonResponse({"text": " ".join(faults) or form.sentences(), "valid": not faults})
