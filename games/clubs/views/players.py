from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from cards.toolkit.endpoints import FORM, READ, WRITE, endpoint
from cards.toolkit.forms import posted, saving
from cards.toolkit.refusals import Conflict
from games.clubs import questions, wording
from games.clubs.access import Visit, one_of
from games.clubs.forms.clubs import MergeForm, NewPlayersForm, PlayerForm
from games.clubs.models import Claim, Player
from games.clubs.rules.book import Counting, Tally
from games.clubs.rules.chart import draw_curve
from games.clubs.selectors.books import Scope, book_of
from games.clubs.selectors.players import Record
from games.clubs.selectors.standings import standings
from games.clubs.services import merging, roster
from games.clubs.views.gates import MEMBERS, ORGANISERS, READERS
from games.clubs.views.standings import filters

LATEST_PLAYS, NAMES_IN_MESSAGE = 3, 12


@endpoint(READ, READERS)
def listing(visit: Visit) -> HttpResponse:
    return _roster_page(visit, NewPlayersForm())


@endpoint(WRITE, MEMBERS, creates=True, limit="additions")
def add(visit: Visit) -> HttpResponse:
    form = NewPlayersForm(visit.request.POST, visit.request.FILES)
    if form.is_valid():
        with saving(form):
            added, namesakes = roster.add_players(club=visit.club, names=form.everyone)
            if added:
                messages.success(visit.request, _("Nouveaux dans la liste : %(names)s.") % {"names": _listed(added)})
            if namesakes:
                known = _("Déjà dans la liste : %(names)s. Pour une autre personne du même nom, ajoutez une initiale.")
                messages.warning(visit.request, known % {"names": _listed(namesakes)})
            return redirect(visit.club.url("players"))
    return _roster_page(visit, form)


@endpoint(READ, READERS)
def detail(visit: Visit, pk: int) -> HttpResponse:
    view, player = visit.view(), one_of(visit.club.players.all(), pk)
    record, rows = Record(view, player), standings(view)
    row = next((row for row in rows if row.player == player.pk), None)
    ahead = [other for other in rows if row and row.rank and other.rank and other.rank < row.rank]
    return visit.render(
        "player",
        **filters(visit, view),
        player=player,
        record=record,
        own_plays=f"{visit.club.url('plays')}?{view.query}&joueur={player.pk}",
        row=row,
        rival=ahead[-1] if ahead else None,
        gap=ahead[-1].points - row.points if row and ahead else None,
        chart=draw_curve(record.curve),
        details=[
            (table, zip(table.labels, table.rows[0][1], strict=True))
            for table in wording.details_of([row] if row else [])
        ],
        latest=record.shown(record.play_ids()[:LATEST_PLAYS]),
    )


@endpoint(FORM, ORGANISERS)
def edit(visit: Visit, pk: int) -> HttpResponse:
    player, data = one_of(visit.club.players.all(), pk), posted(visit.request)
    act = visit.request.POST.get("act")
    form = PlayerForm(data if act == "save" else None, initial={"name": player.name, "is_active": player.is_active})
    erasing, question = questions.erasing(player), questions.merging(player)
    merge = MergeForm(data if act == "merge" else None, player)
    if form.is_valid():
        with saving(form):
            roster.edit_player(player=player, **form.cleaned_data)
            return visit.done(_("La liste des joueurs est à jour."), "players")
    if merge.is_valid():
        with saving(merge):
            if visit.must_ask:
                merging.require_one_person(merge.cleaned_data["kept"], player)
                return visit.ask(questions.merging(player, merge.cleaned_data["kept"]))
            merging.merge_players(kept=merge.cleaned_data["kept"], merged=player, by=visit.user)
            return visit.done(_("Les deux noms n’en font plus qu’un. Tout est recalculé."), "players")
    if act == "release":
        roster.release_name(player=player)
        return visit.done(_("Ce nom n’est plus lié à un compte."), "players")
    if act == "erase":
        if visit.must_ask:
            return visit.ask(erasing)
        roster.erase_player(player=player)
        return visit.done(_("Ce nom est effacé."), "players")
    return visit.render("edit_player", player=player, form=form, merge=merge, merging=question, erasing=erasing)


@endpoint(WRITE, ORGANISERS)
def answer_claim(visit: Visit, pk: int) -> HttpResponse:
    claim = one_of(Claim.objects.filter(member__club=visit.club), pk)
    if visit.request.POST.get("player", str(claim.player_id)) != str(claim.player_id):
        raise Conflict(_("%(member)s demande maintenant un autre nom. Relisez sa demande.") % {"member": claim.member})
    if "approve" not in visit.request.POST:
        roster.refuse_claim(claim=claim)
        return visit.done(
            _("La demande est refusée. %(member)s le verra sur la page du club.") % {"member": claim.member}
        )
    if visit.must_ask and (former := visit.club.players.filter(user=claim.member.user).first()):
        merging.require_one_person(claim.player, former)
        return visit.ask(questions.merging(former, claim.player), "club")
    roster.approve_claim(claim=claim, by=visit.user)
    return visit.done(
        _("%(member)s joue désormais sous le nom de %(name)s.") % {"member": claim.member, "name": claim.player}
    )


def _listed(players: list[Player]) -> str:
    return ", ".join(player.name for player in players[:NAMES_IN_MESSAGE]) + "…" * (len(players) > NAMES_IN_MESSAGE)


def _roster_page(visit: Visit, form: NewPlayersForm) -> HttpResponse:
    tallies = book_of(Scope(visit.club.pk, counting=Counting(rated=False))).tallies
    players = [
        (player, tallies.get(player.pk, Tally()).plays) for player in visit.club.players.order_by("-is_active", "key")
    ]
    return visit.render("players", players=players, form=form)
