import uuid
from typing import Any

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils.text import Truncator
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from cards.toolkit.text import fold


class Kind(models.TextChoices):
    IMAGE = "image", _("IMAGE")
    DEFI = "defi", _("DÉFI")
    SURPRISE = "surprise", _("SURPRISE")


class Level(models.IntegerChoices):
    EASY = 1, _("Facile")
    MEDIUM = 2, _("Moyen")
    HARD = 3, _("Corsé")


def new_card_id() -> str:
    # The letter keeps a spreadsheet from taking an id for a number.
    return f"c{uuid.uuid4().hex[:15]}"


class StarterItem(models.Model):
    """Marks a piece of starter content as loaded, so that an upgrade never brings it back."""

    key = models.CharField(max_length=120, primary_key=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.key


class Picture(models.Model):
    """A file stored under its content hash, which past games go on showing."""

    digest = models.CharField(max_length=64, primary_key=True)
    extension = models.CharField(max_length=4)
    in_a_game = models.BooleanField(default=False)
    # Starter pictures that are staged alike share one, and a game keeps them apart.
    layout = models.CharField(max_length=40, blank=True, default="", db_default="")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("cards:picture", args=[self.name])

    @property
    def name(self) -> str:
        return f"{self.digest}.{self.extension}"


class Deck(models.Model):
    kind = models.CharField(_("sorte"), max_length=10, choices=Kind)
    name = models.CharField(_("nom"), max_length=80)
    is_default = models.BooleanField(_("paquet par défaut"), default=False)
    listed = models.BooleanField(_("proposé à toutes les tables"), default=True)
    is_starter = models.BooleanField(default=False, editable=False)

    class Meta:
        verbose_name = _("paquet")
        verbose_name_plural = _("paquets")
        ordering = ["kind", "-is_default", "name"]
        constraints = [
            models.UniqueConstraint(fields=["kind"], condition=models.Q(is_default=True), name="one_default_deck")
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("cards:deck", args=[self.pk])


class CardContent(models.Model):
    title = models.CharField(_("titre"), max_length=120, blank=True)
    text = models.TextField(_("texte"), max_length=600, blank=True)
    picture = models.ForeignKey(Picture, null=True, blank=True, on_delete=models.PROTECT, related_name="%(class)ss")
    description = models.TextField(_("description"), max_length=600, blank=True)
    credit = models.CharField(_("crédit"), max_length=400, blank=True)
    family = models.CharField(_("famille"), max_length=60, blank=True)
    level = models.PositiveSmallIntegerField(_("niveau"), choices=Level, default=Level.EASY)
    constraints = models.JSONField(_("contraintes"), default=dict, blank=True)
    effect = models.JSONField(_("effet"), default=dict, blank=True)

    title_en = models.CharField(_("titre en anglais"), max_length=120, blank=True)
    text_en = models.TextField(_("texte en anglais"), max_length=600, blank=True)
    description_en = models.TextField(_("description en anglais"), max_length=600, blank=True)
    task_en = models.CharField(_("gage en anglais"), max_length=300, blank=True)
    # Those that impose words or letters. Counts hold for both languages.
    constraints_en = models.JSONField(_("contraintes en anglais"), default=dict, blank=True)
    same_task = models.BooleanField(_("même tâche dans les deux langues"), default=True)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.title or Truncator(self.text or self.description).chars(60) or gettext("Image sans titre")

    @property
    def english(self) -> dict[str, Any]:
        """What stands for the French fields in the English version. Empty if there is none, or half of one."""
        is_forfeit = "task" in self.effect
        if not (self.text_en or self.description_en) or (is_forfeit and not self.task_en):
            return {}
        counts = {name: value for name, value in self.constraints.items() if isinstance(value, int)}
        return {
            "title": self.title_en,
            "text": self.text_en,
            "description": self.description_en,
            "constraints": counts | self.constraints_en,
            "effect": self.effect | {"task": self.task_en} if is_forfeit else self.effect,
        }


class SearchText(models.TextField):
    """A card's words without case or accents, which SQLite cannot ignore by itself. Also set by `bulk_create`."""

    def pre_save(self, card: Any, add: bool) -> str:
        words = (card.title, card.text, card.description, card.family, card.credit, card.effect.get("task"), card.uid)
        english = (card.title_en, card.text_en, card.description_en, card.task_en)
        card.search_text = fold(" ".join(" ".join(filter(None, (*words, *english))).split()))
        return str(card.search_text)


class Card(CardContent):
    """What an editor changes. Games hold a `CardVersion` instead."""

    deck = models.ForeignKey(Deck, verbose_name=_("paquet"), on_delete=models.CASCADE, related_name="cards")
    uid = models.CharField(_("identifiant"), max_length=64, default=new_card_id)
    is_active = models.BooleanField(_("en jeu"), default=True)
    # A DÉFI whose French was rewritten after its English. Tables that play in both languages are not dealt it.
    english_outdated = models.BooleanField(_("anglais à relire"), default=False, db_default=False)
    times_drawn = models.PositiveIntegerField(_("tirages"), default=0, editable=False)
    search_text = SearchText(default="", editable=False)

    class Meta:
        verbose_name = _("carte")
        verbose_name_plural = _("cartes")
        constraints = [models.UniqueConstraint(fields=["deck", "uid"], name="card_id_is_unique_in_its_deck")]

    def get_absolute_url(self) -> str:
        return reverse("cards:card", args=[self.pk])


class ImageCard(Card):
    """This proxy and the next two give each kind its entry in the admin's menu."""

    class Meta:
        proxy = True
        default_permissions = ()
        verbose_name = _("carte IMAGE")
        verbose_name_plural = _("cartes IMAGE")


class DefiCard(Card):
    class Meta:
        proxy = True
        default_permissions = ()
        verbose_name = _("carte DÉFI")
        verbose_name_plural = _("cartes DÉFI")


class SurpriseCard(Card):
    class Meta:
        proxy = True
        default_permissions = ()
        verbose_name = _("carte SURPRISE")
        verbose_name_plural = _("cartes SURPRISE")


class Proposal(CardContent):
    class Status(models.TextChoices):
        PENDING = "pending", pgettext_lazy("proposal", "En attente")
        ACCEPTED = "accepted", pgettext_lazy("proposal", "Acceptée")
        DECLINED = "declined", pgettext_lazy("proposal", "Non retenue")

    kind = models.CharField(_("sorte"), max_length=10, choices=Kind)
    author = models.ForeignKey(settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="card_proposals")
    created_at = models.DateTimeField(auto_now_add=True)
    status = models.CharField(max_length=10, choices=Status, default=Status.PENDING)
    reply = models.CharField(max_length=300, blank=True)

    class Meta:
        default_permissions = ("change",)
        verbose_name = _("carte proposée")
        verbose_name_plural = _("cartes proposées")
        ordering = ["-pk"]


class Board(models.Model):
    name = models.CharField(_("nom"), max_length=80)
    layout = models.JSONField(_("plan"))
    is_default = models.BooleanField(_("plateau par défaut"), default=False)

    class Meta:
        verbose_name = _("plateau")
        verbose_name_plural = _("plateaux")
        ordering = ["-is_default", "name"]

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.clean()
        super().save(*args, **kwargs)

    def clean(self) -> None:
        from cards.boards.wording import validate_layout

        validate_layout(self.layout)


class CardVersion(models.Model):
    """A card as it was dealt. Never changed; `content` holds the fields of `cards.decks.faces.Face`."""

    digest = models.CharField(max_length=32, primary_key=True)
    card = models.ForeignKey(Card, null=True, on_delete=models.SET_NULL, related_name="versions")
    content = models.JSONField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.digest


class Edition(models.Model):
    """A board and three lists of card versions, frozen. All games dealt from the same content share one."""

    digest = models.CharField(max_length=32, primary_key=True)
    content = models.JSONField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.digest


class Changes(models.QuerySet["Change"]):
    def of(self, thing: Any) -> "Changes":
        return self.filter(subject=thing._meta.concrete_model._meta.model_name, object_id=thing.pk, is_gone=False)


class Change(models.Model):
    """One entry of the history, written by `cards.history.recording`."""

    class Action(models.TextChoices):
        CREATED = "created", _("Création")
        CHANGED = "changed", _("Modification")
        DELETED = "deleted", _("Suppression")
        RESTORED = "restored", _("Retour en arrière")

    class Source(models.TextChoices):
        PAGE = "page", _("Page du site")
        IMPORT = "import", _("Import")
        COMMAND = "command", _("Commande")

    subject = models.CharField(max_length=20)
    object_id = models.PositiveBigIntegerField()
    # A restored backup may give a deleted thing's id to another.
    is_gone = models.BooleanField(default=False)
    label = models.CharField(max_length=120)
    folded_label = models.TextField()
    action = models.CharField(_("action"), max_length=10, choices=Action)
    source = models.CharField(_("origine"), max_length=10, choices=Source)
    author = models.ForeignKey(settings.AUTH_USER_MODEL, null=True, on_delete=models.SET_NULL, related_name="+")
    at = models.DateTimeField(_("date"))
    # Every field as the change left it, or as a deletion found it; then the values that it replaced.
    state = models.JSONField()
    replaced = models.JSONField()
    listed = models.BooleanField()
    deck = models.ForeignKey(Deck, null=True, on_delete=models.CASCADE, related_name="changes")
    # The earlier version's, which the sweep must spare.
    picture = models.ForeignKey(Picture, null=True, on_delete=models.PROTECT, related_name="changes")

    objects = Changes.as_manager()

    class Meta:
        default_permissions = ()
        verbose_name = _("changement")
        verbose_name_plural = _("changements")
        ordering = ["-pk"]
        indexes = [models.Index(fields=["subject", "object_id"], name="changes_of_one_thing")]

    def __str__(self) -> str:
        return self.label

    @property
    def earlier_version(self) -> dict[str, Any] | None:
        """None if there was none, or if the card only changed decks."""
        differs = self.replaced.keys() - {"deck_id", "uid"}
        return self.state | self.replaced if differs or (self.action == self.Action.DELETED and self.is_gone) else None

    @property
    def signature(self) -> str:
        if self.source == self.Source.COMMAND:
            return gettext("Ligne de commande")
        name = str(self.author or gettext("Visiteur ou compte supprimé"))
        return gettext("%(name)s, par un import") % {"name": name} if self.source == self.Source.IMPORT else name

    def siblings(self) -> Changes:
        return Change.objects.filter(subject=self.subject, object_id=self.object_id, is_gone=self.is_gone)
