"""Adds the demo's clubs to a stored site, and lists what they have handed out."""

from django.urls import reverse

from config.demo.filling import fill_empty_site
from games.clubs.models import CalendarLink, Event, EventKind
from games.clubs.selectors.events import Progress
from games.clubs.services import badges, clubs, parents
from games.writing.models import Text
from scoring.models import Box


def add_the_demo():
    """Each link comes with words that its page shows, to a browser that has followed the links before it."""
    samples = fill_empty_site(with_class=True)
    child, box = samples.badge.player, Box.objects.get()
    tournament = Event.objects.get(kind=EventKind.TOURNAMENT)
    first_words = Text.objects.filter(seat__club_link__player=child).first().body.partition(".")[0]
    entrant = badges.badge_of(tournament.entrants.first().player)
    calendar = CalendarLink.objects.create(club=samples.club, badge=entrant)
    return {
        "links": [
            [samples.badge.path, child.name],
            [reverse("clubs:author", args=[child.club.slug, child.pk]), first_words],
            [parents.link_path(child), child.name],
            [reverse("scoring:shared_box", args=[box.code]), box.own_cards[0].name],
            [samples.sheets[-1].get_absolute_url(), f">{samples.sheets[-1].entries.first().total}<"],
            [tournament.get_absolute_url(), tournament.name],
            [calendar.path, "Les Plumes du jeudi"],
        ],
        "tournament": {
            "path": f"/api/v1/clubs/{samples.club.slug}/tournaments/{tournament.pk}/",
            "key": clubs.renew_write_key(club=samples.club),
            "points": {ranked.player.name: float(ranked.standing.points) for ranked in Progress(tournament).standings},
        },
    }
