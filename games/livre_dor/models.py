import secrets
from typing import Any

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _

from cards.decks.editions import digest_of
from cards.decks.faces import Face
from cards.models import Card, Kind, Picture
from cards.toolkit.text import fold
from games.accounts.models import Guest
from games.livre_dor.search.words import index_text
from games.models import Game
from games.writing.models import Text

LONGEST_SIGNATURE = 60
LONGEST_TITLE = 80
LONGEST_STREET = 60


def new_key() -> str:
    return "".join(secrets.choice("abcdefghijkmnpqrstuvwxyz23456789") for _letter in range(12))


class Audience(models.IntegerChoices):
    NOBODY = 0, _("Son auteur seulement")
    TABLE = 1, _("La table")
    CLUB = 2, _("Le club")
    EVERYONE = 3, _("Tout le monde")


class Consent(models.TextChoices):
    ASKED = "asked", _("En attente de l’auteur")
    GIVEN = "given", _("Accord donné")
    DECLINED = "declined", _("Gardé pour soi")
    WITHDRAWN = "withdrawn", _("Retiré du livre d’or")


class Signing(models.TextChoices):
    NAME = "name"
    PEN_NAME = "pen_name"
    NONE = "none"


class Review(models.TextChoices):
    WAITING = "waiting", _("À relire")
    APPROVED = "approved", _("Accepté pour le livre public")
    REFUSED = "refused", _("Refusé pour le livre public")


class ParentAnswer(models.TextChoices):
    AGREED = "agreed"
    REFUSED = "refused"


class Yearly(models.TextChoices):
    """What the club knows of an author, for the school year in which a text was written."""

    ADULT = "adult"
    CHILD = "child"  # and no parent has answered
    AGREED = "agreed"
    REFUSED = "refused"


class Hider(models.TextChoices):
    HOST = "host", _("Masqué par l’hôte de la table")
    CLUB = "club", _("Masqué par le club")
    SITE = "site", _("Masqué par la modération")


class Shelf(models.Model):
    """One group's own book. The group lives in a higher app, which says through `ports` who reads it."""

    key = models.CharField(max_length=12, unique=True, default=new_key)
    name = models.CharField(_("nom"), max_length=120)
    for_children = models.BooleanField(default=False)  # its texts then need a parent's agreement

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return f"{reverse('livre_dor:home')}?livre={self.key}"


class Prompt(models.Model):
    """The picture or the words that texts were written on, as they were. The key is a hash of them."""

    key = models.CharField(max_length=16, primary_key=True)
    kind = models.CharField(max_length=10, choices=Kind)
    text = models.TextField(blank=True)
    picture = models.ForeignKey(Picture, null=True, blank=True, on_delete=models.PROTECT, related_name="prompts")
    description = models.TextField(blank=True)
    credit = models.CharField(max_length=400, blank=True)
    language = models.CharField(max_length=2, default="fr", db_default="fr")

    def __str__(self) -> str:
        return self.text or self.description

    @property
    def face(self) -> Face:
        picture = self.picture.name if self.picture else ""
        return Face(
            self.kind,
            text=self.text,
            picture=picture,
            description=self.description,
            credit=self.credit,
            language=self.language,
        )


class Entry(models.Model):
    """A nominated text. It holds a copy of all it shows, and so outlives its card and its game."""

    key = models.CharField(max_length=12, unique=True, default=new_key)
    title = models.CharField(_("titre"), max_length=LONGEST_TITLE, blank=True)
    body = models.TextField(_("texte"), blank=True)
    photo = models.CharField(max_length=40, blank=True)
    prompt = models.ForeignKey(Prompt, on_delete=models.PROTECT, related_name="entries")
    street = models.CharField(_("rue"), max_length=LONGEST_STREET, blank=True)
    written_on = models.DateField(_("écrit le"), default=timezone.localdate)
    votes = models.PositiveSmallIntegerField(null=True, blank=True)
    won = models.BooleanField(default=False)
    on_paper = models.BooleanField(default=False)

    source = models.OneToOneField(Text, null=True, blank=True, on_delete=models.SET_NULL, related_name="entry")
    game = models.ForeignKey(Game, null=True, blank=True, on_delete=models.SET_NULL, related_name="entries")
    sitting = models.CharField(max_length=16, blank=True, db_index=True)  # names the game without giving its code
    card = models.ForeignKey(Card, null=True, blank=True, on_delete=models.SET_NULL, related_name="entries")
    shelf = models.ForeignKey(
        Shelf, verbose_name=_("club"), null=True, blank=True, on_delete=models.SET_NULL, db_index=False
    )

    consent = models.CharField(max_length=10, choices=Consent, default=Consent.ASKED)
    consented_at = models.DateTimeField(_("accord donné le"), null=True, blank=True)
    recorded_by = models.CharField(_("accord recueilli par"), max_length=150, blank=True)
    signing = models.CharField(max_length=8, choices=Signing, default=Signing.NAME)
    signature = models.CharField(_("signature"), max_length=LONGEST_SIGNATURE, blank=True)
    audience = models.PositiveSmallIntegerField(_("lecteurs voulus"), choices=Audience, default=Audience.TABLE)
    by_child = models.BooleanField(default=True)
    parent = models.CharField(_("accord parental de"), max_length=150, blank=True)
    parent_agreed_at = models.DateTimeField(null=True, blank=True)  # to the text as it stands
    # A parent's last word, on any version. Nothing that the author does erases it.
    parent_answer = models.CharField(max_length=8, choices=ParentAnswer, blank=True)
    # `by_child` also covers an author whose age nobody asked.
    declared_child = models.BooleanField(default=False, db_default=False)
    yearly = models.CharField(max_length=8, choices=Yearly, blank=True, default="", db_default="")  # the club's copy

    review = models.CharField(_("relecture"), max_length=8, choices=Review, default=Review.WAITING)
    hidden = models.CharField(_("masqué"), max_length=4, choices=Hider, blank=True)
    published_at = models.DateTimeField(null=True, blank=True)
    featured_at = models.DateTimeField(_("à la une depuis"), null=True, blank=True)
    updated_at = models.DateTimeField(default=timezone.now)

    # `derive` computes these from the fields above.
    reach = models.PositiveSmallIntegerField(_("lecteurs actuels"), choices=Audience, default=Audience.NOBODY)
    # Offered to its club when no yearly consent was due: it stays in the club's book until a parent refuses.
    shelved_freely = models.BooleanField(default=False, db_default=False)
    author_key = models.CharField(max_length=LONGEST_SIGNATURE, blank=True, db_index=True)
    words = models.TextField(blank=True)

    class Meta:
        verbose_name = _("texte du livre d’or")
        verbose_name_plural = _("textes du livre d’or")
        indexes = [
            models.Index(fields=["reach", "written_on", "id"], name="livre_dor_public"),
            models.Index(fields=["shelf", "written_on", "id"], name="livre_dor_shelved"),
            models.Index(fields=["published_at"], name="livre_dor_feed"),
            models.Index(fields=["featured_at"], name="livre_dor_featured"),
        ]

    def __str__(self) -> str:
        return self.title or opening_words(self.body)

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.derive()
        super().save(*args, **kwargs)

    def get_absolute_url(self) -> str:
        return reverse("livre_dor:entry", args=[self.key])

    def derive(self) -> None:
        self.by_child = self.by_child or bool(self.parent_answer) or self.yearly not in {"", Yearly.ADULT}
        self.shelved_freely = self._is_for_club and (self.shelved_freely or not self._needs_yearly)
        self.reach = self._allowed_reach()
        public = self.reach == Audience.EVERYONE
        self.published_at = (self.published_at or timezone.now()) if public else None
        self.featured_at = self.featured_at if public else None
        self.author_key = fold(self.signature)[:LONGEST_SIGNATURE]
        searched = (self.title, self.body, self.signature, self.street, self.prompt.text)
        self.words = index_text(*searched) if self.is_given else ""

    def _allowed_reach(self) -> int:
        """Until a parent and a moderator have agreed, a text meant for everyone stays in its club or at its table."""
        if self.consent != Consent.GIVEN or self.hidden:
            return Audience.NOBODY
        if self.kept_from_club:
            return Audience.TABLE
        if self.audience == Audience.EVERYONE and self.review == Review.APPROVED and not self.awaits_parent:
            return Audience.EVERYONE
        return min(self.audience, Audience.CLUB if self.shelf_id else Audience.TABLE)

    @property
    def _is_for_club(self) -> bool:
        return self.is_given and self.audience >= Audience.CLUB and self.shelf_id is not None

    @property
    def _needs_yearly(self) -> bool:
        return self.yearly != Yearly.ADULT and bool(self.yearly or (self.shelf and self.shelf.for_children))

    @property
    def refused_for_year(self) -> bool:
        return self.yearly == Yearly.REFUSED

    @property
    def kept_from_club(self) -> bool:
        """Its author offers it to the club, but a parent has refused for that year, or has yet to answer."""
        has_agreement = self.yearly == Yearly.AGREED or self.parent_agreed_at or self.shelved_freely
        return self._is_for_club and (self.refused_for_year or (not has_agreement and self._needs_yearly))

    @property
    def fingerprint(self) -> str:
        """Changes with what readers see, so that a moderator or a parent accepts only the version they read."""
        return digest_of([self.title, self.body, self.signature, self.photo, self.street])[:12]

    @property
    def language(self) -> str:
        return self.prompt.language

    @property
    def is_given(self) -> bool:
        return self.consent == Consent.GIVEN

    @property
    def is_public(self) -> bool:
        return self.reach == Audience.EVERYONE

    @property
    def needs_parent(self) -> bool:
        return self.is_given and self.audience == Audience.EVERYONE and self.by_child

    @property
    def awaits_parent(self) -> bool:
        return self.needs_parent and not self.parent_agreed_at

    @property
    def parent_refused(self) -> bool:
        return self.parent_answer == ParentAnswer.REFUSED

    @property
    def asks_parent(self) -> bool:
        return self.awaits_parent and not self.parent_refused and not self.refused_for_year and not self.hidden

    @property
    def shows_to_parent(self) -> bool:
        """What is meant for everyone, or what they have already read."""
        return self.is_given and (self.audience == Audience.EVERYONE or self.parent_agreed_at is not None)


def opening_words(body: str) -> str:
    """What names a text without a title: the start of its first line."""
    line = " ".join(body.strip().partition("\n")[0].split())
    if len(line) > 48 and " " in line[20:48]:
        return line[:48].rpartition(" ")[0].rstrip(",;:. ") + "…"
    return Truncator(line.rstrip(",;: ")).chars(48, truncate="…")


class QueuedEntry(Entry):
    """Gives the moderation queue its own line in the admin."""

    class Meta:
        proxy = True
        default_permissions = ()
        verbose_name = _("file de modération")
        verbose_name_plural = _("file de modération")


class Bond(models.Model):
    """Ties a person to an entry where no seat does: a text from paper, or one whose game has been deleted."""

    class Role(models.TextChoices):
        AUTHOR = "author"
        SCRIBE = "scribe"  # recorded the author's consent, and acts for them
        TABLEMATE = "tablemate"

    entry = models.ForeignKey(Entry, on_delete=models.CASCADE, related_name="bonds")
    guest = models.ForeignKey(Guest, on_delete=models.CASCADE, related_name="bonds")
    role = models.CharField(max_length=10, choices=Role)

    def __str__(self) -> str:
        return f"{self.role} of {self.entry_id}"


class Favourite(models.Model):
    entry = models.ForeignKey(Entry, on_delete=models.CASCADE, related_name="favourites")
    guest = models.ForeignKey(Guest, on_delete=models.CASCADE, related_name="favourites", db_index=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["guest", "entry"], name="one_favourite_mark")]

    def __str__(self) -> str:
        return f"{self.guest_id} likes {self.entry_id}"


class Report(models.Model):
    """A reader's complaint, kept until a moderator has dealt with it."""

    entry = models.ForeignKey(Entry, on_delete=models.CASCADE, related_name="reports", db_index=False)
    guest = models.ForeignKey(Guest, null=True, on_delete=models.SET_NULL, related_name="reports")
    reason = models.TextField(max_length=600)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["entry", "guest"], name="one_report_for_each_reader")]

    def __str__(self) -> str:
        return self.reason


class Recueil(models.Model):
    """A choice of entries. Each download checks anew that their authors accept its `audience`."""

    key = models.CharField(max_length=12, unique=True, default=new_key)
    editor = models.ForeignKey(Guest, null=True, on_delete=models.SET_NULL, related_name="recueils")
    shelf = models.ForeignKey(Shelf, null=True, blank=True, on_delete=models.CASCADE, related_name="recueils")
    audience = models.PositiveSmallIntegerField(choices=Audience, default=Audience.TABLE)
    title = models.CharField(_("titre"), max_length=LONGEST_TITLE)
    subtitle = models.CharField(_("sous-titre"), max_length=120, blank=True)
    foreword = models.TextField(_("avant-propos"), max_length=10_000, blank=True)
    cover = models.ForeignKey(Entry, null=True, blank=True, on_delete=models.SET_NULL, related_name="+")

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("livre_dor:recueil", args=[self.key])


class Leaf(models.Model):
    """An entry's place in a recueil."""

    recueil = models.ForeignKey(Recueil, on_delete=models.CASCADE, related_name="leaves", db_index=False)
    entry = models.ForeignKey(Entry, on_delete=models.CASCADE, related_name="leaves")
    position = models.PositiveIntegerField()

    class Meta:
        ordering = ["position", "pk"]
        constraints = [models.UniqueConstraint(fields=["recueil", "entry"], name="once_in_a_recueil")]

    def __str__(self) -> str:
        return f"{self.recueil_id}:{self.position}"
