"""A club's picture."""

from django.http import Http404, HttpResponse
from django.utils.translation import gettext as _

from cards.toolkit.endpoints import FORM, READ, cached, endpoint
from cards.toolkit.forms import posted, refusals_in
from games.clubs.access import Visit
from games.clubs.forms.clubs import PictureForm
from games.clubs.models import ClubPicture
from games.clubs.services import pictures
from games.clubs.views.gates import ORGANISERS, READERS


@endpoint(READ, READERS, cache=cached(private=True, max_age=3600))
def show(visit: Visit) -> HttpResponse:
    if not (picture := ClubPicture.objects.filter(club=visit.club).first()):
        raise Http404
    return HttpResponse(bytes(picture.content), content_type="image/jpeg")


@endpoint(FORM, ORGANISERS, limit="creations")
def change(visit: Visit) -> HttpResponse:
    if "remove" in visit.request.POST:
        pictures.remove_picture(club=visit.club)
        return visit.done(_("L’image du club est retirée."))
    data = posted(visit.request)
    form = PictureForm(data, None if data is None else visit.request.FILES)
    if form.is_valid():
        with refusals_in(form, "picture"):
            pictures.set_picture(club=visit.club, content=form.cleaned_data["picture"].read())
            return visit.done(_("L’image du club est enregistrée."))
    return visit.render("picture", form=form, has_picture=ClubPicture.objects.filter(club=visit.club).exists())
