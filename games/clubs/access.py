"""Who may see and do what in a club. Every page and API call of a club starts here."""

import re
from dataclasses import dataclass
from datetime import timedelta
from enum import IntEnum
from functools import cached_property
from typing import Any, TypeVar, cast

from django.contrib import messages
from django.db.models import Max, Model, QuerySet
from django.forms import BaseForm
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import constant_time_compare

from cards.toolkit.confirming import Question, ask, must_ask
from games.accounts import hands
from games.accounts.models import User
from games.clubs.models import Action, Badge, Club, Event, Member, Play, Player, Removal, Role, Season, Source
from games.clubs.selectors.standings import View, default_view

M = TypeVar("M", bound=Model)


class Level(IntEnum):
    OUTSIDER = 0
    READER = 1  # anyone, in a public club
    MEMBER = 2
    ORGANISER = 3


@dataclass
class Visit:
    request: HttpRequest
    club: Club

    @property
    def user(self) -> User:
        """Only for a member or an organiser."""
        return cast(User, self.request.user)

    @cached_property
    def member(self) -> Member | None:
        return self.club.members.filter(user=self.user).first() if self.user.is_authenticated else None

    @cached_property
    def player(self) -> Player | None:
        return self.club.players.filter(user=self.user).first() if self.member else None

    @property
    def badge_player(self) -> Player | None:
        """A badge names a player, and gives no level."""
        badge = worn_badge(self.request)
        return badge.player if badge and badge.player.club_id == self.club.pk else None

    @property
    def me(self) -> Player | None:
        return self.badge_player or self.player

    @property
    def home(self) -> str:
        return reverse("badges:home") if self.badge_player and not self.is_member else self.club.get_absolute_url()

    @cached_property
    def level(self) -> Level:
        """The site's administrator organises every club: one made by a command has nobody else."""
        if self.user.is_superuser or (self.member and self.member.role == Role.ORGANISER):
            return Level.ORGANISER
        return Level.MEMBER if self.member else Level.READER if self.club.is_public else Level.OUTSIDER

    @property
    def is_member(self) -> bool:
        return self.level >= Level.MEMBER

    @property
    def organises(self) -> bool:
        return self.level == Level.ORGANISER

    @property
    def proofreads(self) -> bool:
        """Children are told of their club's organisers, which the site's administrator need not be."""
        return bool(self.member and self.member.role == Role.ORGANISER and self.club.tells_writers)

    def may_correct(self, play: Play) -> bool:
        return self.organises or (self.is_member and play.recorded_by_id == self.user.pk)

    def may_restore(self, play: Play) -> bool:
        """An unfinished sheet comes back by itself, and a table that started again keeps one result.

        A member does not undo an organiser's deletion.
        """
        has_a_source = play.sheet_id or play.source in {Source.FORM, Source.ONLINE}
        if not play.removed or (play.removed == Removal.BY_SOURCE and has_a_source) or not self.may_correct(play):
            return False
        return (
            self.organises
            or play.changes.filter(action=Action.DELETED).values_list("by", flat=True).first() == self.user.pk
        )

    @property
    def takes_part(self) -> bool:
        """In the club's events: only such a visitor is shown who has signed up, and who sits where."""
        return self.is_member or self.badge_player is not None

    def events(self) -> QuerySet[Event]:
        return self.club.events.all() if self.takes_part else self.club.events.filter(is_published=True)

    def may_see(self, event: Event) -> bool:
        return self.takes_part or event.is_published

    def may_watch(self, event: Event) -> bool:
        """The room's screen also opens by its link, until the day after the latest round."""
        if self.takes_part or not constant_time_compare(self.request.GET.get("cle", ""), event.screen_key):
            return self.takes_part
        last_day = event.rounds.aggregate(day=Max("day"))["day"] or event.day
        return bool(timezone.localdate() <= max(last_day, event.day) + timedelta(days=1))

    def may_run(self, event: Event) -> bool:
        return self.organises or (self.is_member and event.is_night)

    def decides(self, event: Event, play: Play | None) -> bool:
        """Whether their word is a table's result, `play` being its present one."""
        return self.may_run(event) and (play is None or self.may_correct(play))

    def view(self) -> View:
        """The season and the game that the address asks for."""
        asked = self.request.GET
        title = one_of(self.club.titles.all(), asked["jeu"]) if asked.get("jeu") else None
        if not asked.get("saison"):
            return View(self.club, None, title) if title else default_view(self.club)
        view = View(self.club, None if asked["saison"] == "toutes" else one_of(self.seasons(), asked["saison"]))
        in_league = title and (not view.league_titles or title.pk in view.league_titles)
        return View(self.club, view.season, title) if in_league else view

    def seasons(self) -> QuerySet[Season]:
        return Season.objects.filter(league__club=self.club).select_related("league").order_by("league", "-first_day")

    def render(self, page: str, /, **context: Any) -> HttpResponse:
        return render(self.request, f"clubs/{page}.html", {"club": self.club, "visit": self, **context})

    @property
    def must_ask(self) -> bool:
        return must_ask(self.request)

    def ask(self, question: Question, back: str = "", options: BaseForm | None = None) -> HttpResponse:
        return ask(self.request, question, back=self.club.url(back) if back else self.request.path, options=options)

    def done(self, message: str, page: str = "club", *arguments: object) -> HttpResponse:
        messages.success(self.request, message)
        return redirect(self.club.url(page, *arguments))


def worn_badge(request: HttpRequest) -> Badge | None:
    if "worn_badge" not in vars(request):
        key = request.COOKIES.get(hands.BADGE)
        vars(request)["worn_badge"] = badge_with_key(key) if key else None
    return cast(Badge | None, vars(request)["worn_badge"])


def badge_with_key(key: str) -> Badge | None:
    return Badge.objects.select_related("player__club", "guest").filter(guest__token_hash=hands.badge_hash(key)).first()


def visible_clubs(user: Any) -> QuerySet[Club]:
    """Without being a member."""
    return Club.objects.all() if user.is_superuser else Club.objects.filter(is_public=True)


def one_of(among: QuerySet[M], pk: object) -> M:
    """Ids come from addresses and forms: each is looked up among the club's own rows."""
    found = among.filter(pk=int(str(pk))).first() if re.fullmatch("[0-9]{1,15}", str(pk)) else None
    if found is None:
        raise Http404
    return found
