from typing import Any

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from cards.toolkit.secret_links import Secret
from games.accounts.models import User
from games.clubs.rules.names import LONGEST_KEY, LONGEST_PLAYER_NAME, LONGEST_TITLE
from games.livre_dor.models import Shelf

LONGEST_SLUG = 60
WRITE_KEY = Secret("clubs.write")


class Policy(models.Model):
    """The site's one row of settings for clubs."""

    anyone_founds = models.BooleanField(
        _("tout compte peut fonder un club"),
        default=True,
        help_text=_("Sinon, seuls les comptes qui ont la permission d’ajouter un club le peuvent."),
    )

    class Meta:
        verbose_name = verbose_name_plural = _("droit de fonder un club")

    def __str__(self) -> str:
        return gettext("Droit de fonder un club")


class Club(models.Model):
    slug = models.SlugField(_("nom dans l’adresse"), max_length=LONGEST_SLUG, unique=True)
    name = models.CharField(_("nom du club"), max_length=80)
    description = models.TextField(_("présentation"), max_length=600, blank=True)
    is_public = models.BooleanField(_("club public"), default=False)
    proofreads = models.BooleanField(default=False, db_default=False, editable=False)
    shelf = models.OneToOneField(Shelf, models.PROTECT, editable=False, related_name="club")
    invitation_version = models.PositiveIntegerField(default=0, editable=False)
    api_key_version = models.PositiveIntegerField(default=0, editable=False)
    write_key_version = models.PositiveIntegerField(default=0, editable=False)  # 0 until one is asked for
    revision = models.PositiveIntegerField(default=0, editable=False)  # grows with every change to its results
    created_at = models.DateTimeField(_("fondé le"), default=timezone.now, editable=False)

    class Meta:
        verbose_name = _("club")
        verbose_name_plural = _("clubs")
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        """Its livre d'or bears its name. Counters change by their own statements, never from a stale instance."""
        if self._state.adding:
            self.shelf = Shelf.objects.create(name=self.name)
        else:
            Shelf.objects.filter(pk=self.shelf_id).update(name=self.name)
            kwargs.setdefault("update_fields", ["slug", "name", "description", "is_public"])
        super().save(*args, **kwargs)

    def get_absolute_url(self) -> str:
        return self.url("club")

    def url(self, page: str, *arguments: object) -> str:
        return reverse(f"clubs:{page}", args=[self.slug, *arguments])

    @property
    def tells_writers(self) -> bool:
        """That its organisers will read and correct what they write."""
        return self.proofreads and self.shelf.for_children

    @property
    def invitation_key(self) -> str:
        return self._key("invitation", self.invitation_version, 20)

    @property
    def invitation_path(self) -> str:
        return self.url("join", self.invitation_key)

    @property
    def api_key(self) -> str:
        return self._key("api", self.api_key_version, 40)

    @property
    def write_key(self) -> str:
        subject = f"{self.pk}-{int(self.created_at.timestamp())}-{self.write_key_version}"
        return WRITE_KEY.token(subject) if self.write_key_version else ""

    @property
    def topic(self) -> str:
        """Of the news that its revision has grown."""
        return f"club:{self.pk}"

    def _key(self, purpose: str, version: int, length: int) -> str:
        value = f"{self.pk}/{int(self.created_at.timestamp())}/{version}"
        return Secret(f"clubs.{purpose}").key(value, length)


class Role(models.TextChoices):
    ORGANISER = "organiser", _("Organisateur")
    MEMBER = "member", _("Membre")


class Member(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="members")
    user = models.ForeignKey(User, models.CASCADE, related_name="memberships", verbose_name=_("compte"))
    role = models.CharField(_("rôle"), max_length=10, choices=Role, default=Role.MEMBER)
    # The name that they asked for in vain, until they have been told.
    refused_name = models.ForeignKey("Player", models.SET_NULL, null=True, editable=False, related_name="+")

    class Meta:
        verbose_name = _("membre")
        verbose_name_plural = _("membres")
        constraints = [models.UniqueConstraint(fields=["club", "user"], name="one_membership_a_club")]

    def __str__(self) -> str:
        return str(self.user)


class Named(models.Model):
    """Something that files and forms call by name. `aliases` are its former keys and its ids in BG Stats."""

    name: "models.CharField[str, str]"
    club = models.ForeignKey(Club, models.CASCADE, related_name="%(class)ss")
    key = models.CharField(max_length=LONGEST_KEY)
    aliases = models.JSONField(default=list)

    class Meta:
        abstract = True
        ordering = ["key"]
        constraints = [models.UniqueConstraint(fields=["club", "key"], name="one_%(class)s_for_each_name")]

    def __str__(self) -> str:
        return self.name


class Age(models.TextChoices):
    CHILD = "child", _("Moins de 18 ans")
    ADULT = "adult", _("18 ans ou plus")


class Player(Named):
    """A name on the roster, with or without an account."""

    name = models.CharField(_("nom"), max_length=LONGEST_PLAYER_NAME)
    user = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="players")
    is_active = models.BooleanField(default=True)
    age = models.CharField(max_length=5, choices=Age, blank=True, default="", db_default="")
    parent_link_version = models.PositiveIntegerField(default=0, db_default=0, editable=False)

    class Meta(Named.Meta):
        verbose_name = _("joueur du club")
        verbose_name_plural = _("joueurs du club")
        constraints = [
            *Named.Meta.constraints,
            models.UniqueConstraint(fields=["club", "user"], name="one_player_for_each_member"),
        ]


class Title(Named):
    """A board game that the club plays. `kind` is set for the two that the site knows."""

    name = models.CharField(_("nom"), max_length=LONGEST_TITLE)
    kind = models.CharField(max_length=12, blank=True)
    lowest_wins = models.BooleanField(_("le plus petit score gagne"), default=False)

    class Meta(Named.Meta):
        verbose_name = _("jeu du club")
        verbose_name_plural = _("jeux du club")


class Claim(models.Model):
    """A member says that a name on the roster is theirs, and waits for an organiser."""

    member = models.OneToOneField(Member, models.CASCADE, related_name="claim")
    player = models.ForeignKey(Player, models.CASCADE, related_name="claims")

    class Meta:
        verbose_name = _("demande de nom")
        verbose_name_plural = _("demandes de nom")

    def __str__(self) -> str:
        return f"{self.member} → {self.player}"
