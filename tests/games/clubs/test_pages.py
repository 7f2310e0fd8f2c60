import io
from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone
from openpyxl import load_workbook

from cards.buildings.forms import BuildingForm
from cards.buildings.models import Building, Category
from cards.models import Deck
from cards.toolkit.refusals import Conflict
from games.clubs.models import Claim, Club, Season
from games.clubs.selectors.standings import current_season
from games.clubs.services import roster
from games.clubs.services.clubs import found_club
from games.clubs.services.content import offered_buildings
from games.livre_dor import ports
from games.livre_dor.models import Shelf
from tests.cast import account, signed_in
from tests.games.clubs.cast import DAY, NAMES, Inputs, as_shown, figures, import_text, member_of, player, record, table

pytestmark = pytest.mark.django_db


def test_joining_then_claiming_a_name(club, organiser):
    record(club, "Zoé > Noé")
    zoe = signed_in(user := account("zoe"))
    assert zoe.post(club.invitation_path).url == club.url("own_name")
    zoe.post(club.url("own_name"), {"name": "Zaza"})
    record(club, "Zaza > Noé")
    zoe.post(club.url("own_name"), {"name": "zoé"})
    assert club.players.get(user=user).name == "Zaza"
    organiser.post(club.url("claim", Claim.objects.get().pk), {"approve": ""})
    assert club.players.get(user=user).name == "Zoé"
    assert table(club)["Zoé"] == (2, 2, 4)
    assert "appartient déjà" in organiser.post(club.url("own_name"), {"name": "Zoé"}).text


def test_a_replaced_invitation_and_a_removed_member_no_longer_get_in(club, organiser):
    member = member_of(club, "tom", playing_as="Tom")
    organiser.post(club.url("member", member.pk), {"act": "remove"})
    organiser.post(club.url("renew_invitation"))
    tom = signed_in(member.user)
    assert (tom.post(club.invitation_path).status_code, tom.get(club.get_absolute_url()).status_code) == (403, 404)
    assert player(club, "Tom").user is None


def test_a_club_keeps_an_organiser(club, founder, organiser):
    assert "au moins un organisateur" in organiser.post(club.url("leave"), follow=True).text
    with pytest.raises(Conflict, match=club.name):
        ports.clubs().account_deleting(founder)
    organiser.post(club.url("member", member_of(club, "tom").pk), {"act": "organiser"})
    organiser.post(club.url("leave"))
    assert club.members.get().user.username == "tom"


def test_a_deleted_account_takes_its_name_along_and_leaves_the_others_points(club, organiser):
    user = member_of(club, "compte", playing_as="Zoé").user
    record(club, "Noé > Zaza")
    roster.merge_players(kept=player(club, "Zoé"), merged=player(club, "Zaza"))
    assert ports.clubs().personal_data_of(user)["clubs"][0]["results"][0]["rank"] == 2
    user.delete()
    assert table(club) == {"Noé": (1, 1, 2), "Ancien joueur 1": (1, 0, 1)}
    kept = str([*club.players.values(), *club.changes.values()]).lower()
    assert not any(name in kept for name in ("zoé", "zoe", "zaza"))


def test_an_organiser_sets_another_scale(club, organiser):
    record(club, "Zoé > Noé > Léa")
    season = Season.objects.get(name="2023–2024")
    address = club.url("season", season.pk)
    scale = {"per_play": "0,25", "per_beaten": "", "per_tied": "0", "by_place": "10 ; 6,5 3"}
    organiser.post(address, as_shown(organiser, address) | scale)
    organiser.post(address, as_shown(organiser, address))
    season.refresh_from_db()
    assert [points for *_, points in table(club, season).values()] == [10.25, 6.75, 3.25]
    assert "10 ; 6,5 ; 3" in organiser.get(club.url("standings"), {"saison": season.pk}).text


def test_an_organiser_closes_a_season_and_its_page_owns_up_to_later_results(club, organiser):
    record(club, "Zoé > Noé")
    address = club.url("close_season", Season.objects.get(name="2023–2024").pk)
    standings = organiser.post(address).url
    record(club, "Léa > Tom > Zoé")
    page = organiser.get(standings)
    assert [row.name for row in page.context["podium"]] == ["Zoé", "Noé"]
    assert "ont changé depuis" in page.text
    page = organiser.post(address, {"reopen": ""}, follow=True)
    assert [row.name for row in page.context["podium"]] == ["Léa", "Zoé", "Tom"]


def test_a_clubs_building_is_offered_to_its_categories_alone(club, organiser):
    address = club.url("new_building")
    model = BuildingForm(instance=Building.objects.first())
    data = Inputs(str(model)).values | {"name": "La Buvette"}
    assert organiser.post(address, data).url == club.url("content")
    assert "La Buvette" in organiser.get(club.url("new_category")).text
    assert not offered_buildings(found_club(name="Autre")).filter(name="La Buvette").exists()


def test_each_figure_opens_onto_its_plays(club, organiser):
    won, lost, old = (
        record(club, "Zoé > Noé"),
        record(club, "Léa > Zoé"),
        record(club, "Zoé > Noé", day=DAY - timedelta(365)),
    )
    asked = {"saison": Season.objects.get(name="2023–2024").pk, "joueur": player(club, "Zoé").pk}

    def behind(**more):
        return {shown.play for shown in organiser.get(club.url("plays"), asked | more).context["shown"]}

    assert behind() == {won, lost}
    assert behind(victoires="") == {won}
    assert behind(cote="") == {won, lost, old}
    assert behind(contre=player(club, "Léa").pk) == {lost}


def test_exports_hold_the_standings_and_names_stay_text(club, organiser):
    record(club, "Zoé > +SOMME(A1) = <b Léa")
    lines = organiser.get(club.url("export", "csv")).content.decode("utf-8-sig").splitlines()
    assert lines[0].startswith("Rang;Joueur;Points;Parties;Victoires")
    assert lines[2].startswith('2;"\'+SOMME(A1)";1,5;1;0')
    cells = list(load_workbook(io.BytesIO(organiser.get(club.url("export", "xlsx")).content)).active.values)
    assert cells[2][:5] == (2, "+SOMME(A1)", 1.5, 1, 0)
    assert "<b Léa" not in organiser.get(club.url("standings")).text


def test_a_clubs_results_can_be_taken_to_another(club, organiser):
    record(club, "Zoé > Noé = Léa")
    record(club, "Léa > Zoé", day=DAY + timedelta(1))
    other = found_club(name="Autre")
    import_text(other, organiser.get(club.url("export_results")).content)
    assert figures(other) == figures(club)


def test_the_api(club, client, organiser):
    record(club, "Zoé > Noé = Léa")
    key = {"Authorization": f"Bearer {club.api_key}"}
    summary, standings, plays = (reverse(f"api:club{part}", args=[club.slug]) for part in ("", "_standings", "_plays"))
    season = client.get(summary, headers=key).json()["seasons"][-1]
    rows = client.get(standings, {"season": season["id"]}, headers=key).json()
    assert [(row["rank"], row["player"], row["points"]) for row in rows] == [
        (1, "Zoé", 3),
        (2, "Léa", 1.5),
        (2, "Noé", 1.5),
    ]
    assert organiser.get(plays).json()["results"][0]["players"][0]["points"] == 3
    organiser.post(club.url("settings"), {"act": "renew"})
    assert client.get(standings, headers=key).json()["errors"][0]["code"] == "not_found"


def test_a_night_seats_everyone_and_its_next_round_mixes_them(club, organiser):
    present = {"players": [player(club, name).pk for name in NAMES[:9]], "table_size": 3}

    def draw():
        rows = organiser.post(club.url("plan_night"), present, follow=True).context["rows"]
        return [row[0] for row in rows]

    first = draw()
    seated = [player.pk for player in first[0].players.all()]
    for _twice in range(2):
        organiser.post(f"{club.url('open_sheet')}?table={first[0].pk}", {"players": seated})
    assert club.sheets.count() == 1
    assert "déjà commencé" in organiser.post(club.url("redraw", first[0].night_id), follow=True).text
    second = draw()
    assert [len(set(a.players.all()) & set(b.players.all())) for a in first for b in second] == [1] * 9
    address = f"{club.url('record')}?table={second[0].pk}"
    data = as_shown(organiser, address) | {"other_title": "Azul", f"won-{second[0].players.first().pk}": "on"}
    assert organiser.post(address, data).url == second[0].night.get_absolute_url()
    assert set(table(club)) == {player.name for player in second[0].players.all()}


def test_a_night_of_demots_needs_three(club, organiser):
    asked = {"newcomers": "Zoé, Noé", "table_size": 4, "title": club.titles.get(kind="demots").pk}
    assert "de 3 à 8 joueurs" in organiser.post(club.url("plan_night"), asked).text


def test_the_front_page_shows_the_season_once_it_has_a_result(club, organiser):
    record(club, "Zoé > Noé")
    Season.objects.filter(pk=club.leagues.get().seasons.first().pk).update(first_day=timezone.localdate())
    assert organiser.get(club.get_absolute_url()).context["view"].season is None
    record(club, "Noé > Zoé", day=timezone.localdate())
    assert organiser.get(club.get_absolute_url()).context["view"].season == current_season(club)


def test_a_clubs_own_cards_come_and_go_with_it(club, organiser):
    record(club, "Zoé > Noé")
    organiser.post(club.url("new_deck"), {"name": "Nos défis", "kind": "defi"})
    club.decks.get().deck.cards.create(text="Écrivez sans la lettre e.")
    cards = {f"card_{n}": f"{card.key}:{card.colour}" for n, card in enumerate(Category.objects.first().cards(), 1)}
    organiser.post(club.url("new_category"), {"name": "Notre choix", **cards})
    assert "Nos défis" in organiser.get(club.url("open_table", "demots")).text
    assert "Notre choix" in organiser.get(club.url("open_table", "reterra")).text
    assert "pas le nom" in organiser.post(club.url("settings"), {"act": "delete", "deletion-name": "oui"}).text
    organiser.post(club.url("settings"), {"act": "delete", "deletion-name": "les des feles"})
    left = (
        Club.objects.all(),
        Shelf.objects.all(),
        Deck.objects.filter(listed=False),
        Category.objects.filter(listed=False),
    )
    assert not any(left)


@pytest.mark.parametrize(
    ("typed", "points"),
    [
        *((typed, [1000, 600, 300, 100]) for typed in ("10-6-3-1", "10 - 6 – 3- 1", "10,6,3,1", "10/6/3/1")),
        ("3-1,5", [300, 150]),
        ("3 1 -1", [300, 100, -100]),
        ("3 ; -1", [300, -100]),
        ("10+6+3", []),
    ],
)
def test_a_scale_by_place_is_read_as_a_list(club, organiser, typed, points):
    address = club.url("season", Season.objects.get().pk)
    answer = organiser.post(address, as_shown(organiser, address) | {"by_place": typed})
    assert (Season.objects.get().by_place, answer.status_code) == (points, 302 if points else 200)


def test_a_tie_leaves_an_open_season_its_podium(club, organiser):
    record(club, "Zoé > Noé > Léa = Tom > Inès")
    assert [row.rank for row in organiser.get(club.url("standings")).context["podium"]] == [1, 2, 3, 3]


def test_a_namesake_is_not_added_and_the_page_says_so(club, organiser):
    lea = player(club, "Léa")
    page = organiser.post(club.url("add_players"), {"names": "Lea, Tom"}, follow=True)
    added, known = (" ".join(str(message).split()) for message in page.context["messages"])
    assert (added, known.split(".")[0]) == ("Nouveaux dans la liste : Tom.", "Déjà dans la liste : Léa")
    page = organiser.post(club.url("open_sheet"), {"players": [lea.pk], "newcomers": "Lea, Malo"})
    assert ("figure deux fois" in page.text, club.players.count()) == (True, 2)


@pytest.mark.parametrize("answer", ["refuse", "approve"])
def test_whoever_is_not_given_a_name_is_told(club, organiser, answer):
    player(club, "Zoé")
    member, rival = member_of(club, "zoe"), member_of(club, "autre")
    claims = {
        "refuse": roster.take_name(member=member, name="Zoé"),
        "approve": roster.take_name(member=rival, name="Zoé"),
    }
    organiser.post(club.url("claim", claims[answer].pk), {answer: ""})
    client = signed_in(member.user)
    assert "n’a pas été acceptée" in client.get(club.url("club")).text
    assert "n’a pas été acceptée" not in signed_in(rival.user).get(club.url("club")).text
    assert "n’a pas été acceptée" not in client.post(club.url("own_name"), {"dismiss": ""}, follow=True).text


def test_a_claim_that_changed_meanwhile_is_not_approved(club, organiser):
    zoe, _noe, member = player(club, "Zoé"), player(club, "Noé"), member_of(club, "zoe")
    claim = roster.take_name(member=member, name="Zoé")
    roster.take_name(member=member, name="Noé")
    page = organiser.post(club.url("claim", claim.pk), {"approve": "", "player": zoe.pk}, follow=True)
    assert ("un autre nom" in page.text, member.user.players.exists()) == (True, False)
