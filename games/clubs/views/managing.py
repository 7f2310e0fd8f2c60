"""The organisers' pages: invitation, members, settings, games."""

from django.contrib import messages
from django.db import transaction
from django.db.models import Count, Q
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from cards.toolkit.endpoints import FORM, READ, WRITE, endpoint
from cards.toolkit.forms import posted, saving
from cards.toolkit.pagination import page_of
from games.clubs import questions
from games.clubs.access import Visit, one_of
from games.clubs.forms.clubs import ClubForm, DeletionForm, MergeForm, RemovalForm, TitleForm
from games.clubs.models import Action, Club, Member, Player, Role
from games.clubs.services import clubs, merging, sheets, titles
from games.clubs.views.gates import ORGANISERS

MERGES_ON_PAGE = 50


@endpoint(READ, ORGANISERS)
def hub(visit: Visit) -> HttpResponse:
    return visit.render("manage")


@endpoint(READ, ORGANISERS)
def members(visit: Visit) -> HttpResponse:
    names = {player.user_id: player for player in visit.club.players.exclude(user=None)}
    everyone = visit.club.members.select_related("user").order_by("-role", "pk")
    listed = [(member, names.get(member.user_id)) for member in everyone]
    return visit.render("members", members=listed, renewing=questions.renewing_invitation())


@endpoint(WRITE, ORGANISERS.back_to("members"))
def change_member(visit: Visit, pk: int) -> HttpResponse:
    member, act = one_of(visit.club.members.all(), pk), visit.request.POST.get("act", "")
    if act == "remove" and visit.must_ask:
        return visit.ask(questions.removing(member), "members", options=RemovalForm())
    if act == Role.MEMBER and member == visit.member and visit.must_ask:
        return visit.ask(questions.stepping_down(), "members")
    if act == "remove":
        _remove(visit, member)
    elif act in Role.values:
        clubs.set_role(member=member, role=act)
        messages.success(visit.request, _("La liste des membres est à jour."))
    return redirect("clubs:home" if member.user_id == visit.user.pk else visit.club.url("members"))


@endpoint(WRITE, ORGANISERS)
def renew_invitation(visit: Visit) -> HttpResponse:
    if visit.must_ask:
        return visit.ask(questions.renewing_invitation(), "members")
    clubs.renew_invitation(club=visit.club)
    return visit.done(_("Voici la nouvelle invitation. L’ancienne ne fonctionne plus."), "members")


@endpoint(FORM, ORGANISERS)
def settings(visit: Visit) -> HttpResponse:
    data, act = posted(visit.request), visit.request.POST.get("act")
    form = ClubForm(data if act == "save" else None, instance=Club.objects.get(pk=visit.club.pk))
    deletion = DeletionForm(data if act == "delete" else None, visit.club)
    if form.is_valid():
        with saving(form):
            form.save()
            return visit.done(_("Les réglages du club sont enregistrés."))
    if deletion.is_valid():
        with saving(deletion):
            clubs.delete_club(club=visit.club)
            messages.success(visit.request, _("Le club est supprimé."))
            return redirect("clubs:home")
    if act == "renew":
        if visit.must_ask:
            return visit.ask(questions.renewing_key())
        clubs.renew_api_key(club=visit.club)
        return visit.done(_("La clé est renouvelée. L’ancienne ne fonctionne plus."), "settings")
    if act == "write_key":
        if visit.must_ask and visit.club.write_key:
            return visit.ask(questions.renewing_write_key())
        clubs.renew_write_key(club=visit.club)
        return visit.done(_("La clé d’écriture est prête, au bas de cette page."), "settings")
    asking = {"renewing": questions.renewing_key(), "renewing_write_key": questions.renewing_write_key()}
    return visit.render("settings", form=form, deletion=deletion, **asking)


@endpoint(READ, ORGANISERS)
def list_titles(visit: Visit) -> HttpResponse:
    counted = visit.club.titles.annotate(count=Count("plays", filter=Q(plays__removed=""))).order_by("key")
    return visit.render("titles", titles=counted)


@endpoint(FORM, ORGANISERS)
def edit_title(visit: Visit, pk: int) -> HttpResponse:
    title, data, act = (
        one_of(visit.club.titles.filter(kind=""), pk),
        posted(visit.request),
        visit.request.POST.get("act"),
    )
    form = TitleForm(data if act == "save" else None, initial={"name": title.name, "lowest_wins": title.lowest_wins})
    merge = MergeForm(data if act == "merge" else None, title)
    if form.is_valid():
        with saving(form):
            titles.edit_title(title=title, **form.cleaned_data)
            return visit.done(_("Ce jeu est à jour."), "titles")
    if merge.is_valid():
        if visit.must_ask:
            return visit.ask(questions.merging(title, merge.cleaned_data["kept"]))
        with saving(merge):
            merging.merge_titles(kept=merge.cleaned_data["kept"], merged=title, by=visit.user)
            return visit.done(_("Les deux noms n’en font plus qu’un. Tout est recalculé."), "titles")
    return visit.render("edit_title", title=title, form=form, merge=merge, merging=questions.merging(title))


@endpoint(FORM, ORGANISERS.back_to("merges"))
def merges(visit: Visit) -> HttpResponse:
    made = visit.club.changes.filter(action=Action.MERGED).select_related("by")
    if visit.request.method == "POST":
        back = merging.undo_merge(change=one_of(made, visit.request.POST.get("change")), by=visit.user)
        message = _("« %(name)s » a retrouvé ses parties. Tout est recalculé.") % {"name": back}
        return visit.done(message, "players" if isinstance(back, Player) else "titles")
    undoable = made.filter(undo__isnull=False).defer("undo")
    return visit.render("merges", page=page_of(visit.request, undoable, MERGES_ON_PAGE))


def _remove(visit: Visit, member: Member) -> None:
    options, said = RemovalForm(visit.request.POST), [_("%(name)s ne fait plus partie du club.") % {"name": member}]
    options.full_clean()
    with transaction.atomic():
        clubs.remove_member(member=member)
        if options.cleaned_data["renew_invitation"]:
            clubs.renew_invitation(club=visit.club)
            said.append(_("Le lien d’invitation est remplacé."))
        if options.cleaned_data["revoke_sheets"]:
            sheets.revoke_sheet_links(club=visit.club)
            said.append(_("Les liens de correction des feuilles sont révoqués."))
    messages.success(visit.request, " ".join(said))
