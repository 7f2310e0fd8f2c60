from django.test import Client
from django.urls import reverse

from games.livre_dor.models import Audience, Entry, Report
from tests.games.livre_dor.people import SECRET, answers, form_fields, url
from tests.games.livre_dor.samples import approve, write_entry

QUEUE = reverse("admin:livre_dor_queuedentry_changelist")


def decide(moderator, entry, act, **fields):
    response = moderator.post(QUEUE, {"entry": entry.pk, "act": act, "seen": entry.fingerprint} | fields, follow=True)
    entry.refresh_from_db()
    return response.text


def test_a_moderator_publishes_features_and_hides(moderator):
    entry = write_entry(SECRET, approved=False)
    assert "Seul un texte public" in decide(moderator, entry, "feature")
    assert url("photo", entry.key) not in moderator.get(QUEUE).text
    assert list(moderator.get(QUEUE).context["page"]) == [entry]
    decide(moderator, entry, "approve")
    assert entry.is_public
    assert list(moderator.get(QUEUE).context["page"]) == []
    assert SECRET not in Client().get("/").text
    decide(moderator, entry, "feature")
    assert SECRET in Client().get("/").text
    decide(moderator, entry, "hide")
    assert SECRET not in Client().get("/").text
    decide(moderator, entry, "show")
    assert entry.is_public


def test_a_moderator_publishes_only_the_version_they_read(moderator):
    entry = write_entry(approved=False)
    assert "vient d’être modifié" in decide(moderator, entry, "approve", seen="older")
    assert not entry.is_public


def test_a_childs_text_reaches_the_queue_only_after_a_parent(sitting, moderator):
    entry = sitting.consent(audience=Audience.EVERYONE, age="child")
    assert list(moderator.get(QUEUE).context["page"]) == []
    assert "Il manque l’accord" in decide(moderator, entry, "approve")
    assert not entry.is_public


def test_a_refused_text_stays_in_its_club_and_its_author_is_told(club, sitting, moderator):
    entry = sitting.consent(audience=Audience.EVERYONE, age="adult")
    decide(moderator, entry, "refuse")
    assert entry.reach == Audience.CLUB
    assert "Refusé pour le livre public" in sitting.author.get(url("notebook")).text


def test_a_report_counts_once_and_waits_in_the_queue(moderator):
    entry, reader = write_entry(), Client()
    for reason in ("Copié", "Copié <b>d’un livre</b>"):
        reader.post(url("report", entry.key), {"reason": reason})
    assert Report.objects.count() == 1
    assert "Copié &lt;b&gt;d’un livre" in moderator.get(QUEUE).text
    decide(moderator, entry, "dismiss")
    assert (entry.is_public, Report.objects.count()) == (True, 0)


def test_the_admins_list_searches_and_acts_in_bulk(moderator):
    wanted, _other = write_entry(SECRET), write_entry("Autre")
    listing = reverse("admin:livre_dor_entry_changelist")
    assert list(moderator.get(listing, {"q": "HERISSON"}).context["cl"].result_list) == [wanted]
    moderator.post(listing, {"action": "hide", "_selected_action": [wanted.pk]})
    assert list(Entry.objects.filter(reach=Audience.NOBODY)) == [wanted]


def test_organisers_hide_on_their_shelf_but_never_publish_or_overrule_the_site(club, sitting, moderator):
    entry = sitting.consent(audience=Audience.EVERYONE, age="adult")
    act = url("moderate", entry.key)
    assert club.member.post(act, {"act": "hide"}).status_code == 404
    assert club.organiser.post(act, {"act": "approve", "seen": entry.fingerprint}).status_code == 403
    club.member.post(url("report", entry.key), {"reason": "Moqueur"})
    assert "Moqueur" in club.organiser.get(url("moderation", club.shelf.key)).text
    club.organiser.post(act, {"act": "hide"})
    assert (Entry.objects.get().reach, Report.objects.count()) == (Audience.NOBODY, 1)
    club.organiser.post(act, {"act": "show"})
    assert Entry.objects.get().reach == Audience.CLUB
    decide(moderator, entry, "hide")
    assert club.organiser.post(act, {"act": "show"}).status_code == 403


def test_withdrawing_and_offering_again_does_not_undo_a_hiding(club, sitting):
    entry = sitting.consent(audience=Audience.CLUB)
    club.organiser.post(url("moderate", entry.key), {"act": "hide"})
    sitting.author.post(url("choices", entry.key), {"refuse": "yes"})
    assert sitting.consent(audience=Audience.CLUB).reach == Audience.NOBODY


def test_in_a_childrens_club_no_declared_age_replaces_a_parent(club, sitting):
    adult = {"audience": Audience.EVERYONE, "age": "adult"}
    entry = sitting.consent(**adult)
    approve(entry)
    club.organiser.post(url("moderation", club.shelf.key), {"for_children": "on"})
    assert Entry.objects.get().reach == Audience.CLUB
    assert "age" in sitting.author.post(url("choices", entry.key), answers(**adult)).context["form"].errors
    assert "/livre-dor/parent/" in club.organiser.get(url("moderation", club.shelf.key)).text


def test_a_stale_page_neither_undoes_a_colleagues_decision_nor_closes_a_new_report(moderator):
    entry = write_entry(approved=False)
    stale = {"standing": form_fields(moderator.get(QUEUE), "standing")["standing"]}
    for _tap in range(2):
        assert "c’est noté" in decide(moderator, entry, "refuse", **stale)
    assert "Une autre décision" in decide(moderator, entry, "approve", **stale)
    assert not entry.is_public
    approve(entry)
    Client().post(url("report", entry.key), {"reason": "Copié"})
    stale = {"standing": form_fields(moderator.get(QUEUE), "standing")["standing"]}
    Client().post(url("report", entry.key), {"reason": "Donne une adresse"})
    assert "Une autre décision" in decide(moderator, entry, "dismiss", **stale)
    decide(moderator, entry, "hide", **stale)
    assert (entry.reach, Report.objects.count()) == (Audience.NOBODY, 2)
