"""An edit writes only what its author changed, and never replaces someone else's change in silence."""

import hashlib
import json
from collections.abc import Hashable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, TypeVar

from django import forms
from django.core.exceptions import ValidationError
from django.db.models import Model, QuerySet
from django.template.loader import render_to_string
from django.utils.choices import flatten_choices
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from cards.toolkit.text import clean_text

K = TypeVar("K", bound=Hashable)
V = TypeVar("V")
STATE_FIELD = "started_from"


@dataclass(frozen=True)
class Merged(Generic[K, V]):
    values: dict[K, V]
    """Theirs, with my changes. Where both changed, theirs stands."""
    clashes: list[K]


def merge(base: Mapping[K, V], mine: Mapping[K, V], theirs: Mapping[K, V]) -> Merged[K, V]:
    """Two edits of one `base`. A key that an edit lacks was removed by it."""
    values, clashes = dict(theirs), []
    for key in {**base, **mine}:
        started, wanted, stored = (side.get(key, ...) for side in (base, mine, theirs))
        if wanted in (started, stored):
            continue
        if stored != started:
            clashes.append(key)
        elif key in mine:
            values[key] = mine[key]
        else:
            del values[key]
    return Merged(values, clashes)


@dataclass(frozen=True)
class Clash:
    """One question of `site/clashes.html`. `mine` and `theirs` are shown as text, or as HTML if marked safe."""

    key: str
    label: object
    mine: object
    theirs: object
    stored: object
    """Plain data for their value: a choice holds against that value alone, so a third edit is asked about again."""

    @property
    def name(self) -> str:
        return f"keep-{self.key}-{_digest(self.stored)}"

    def choice(self, posted: Mapping[str, Any]) -> str:
        """`mine`, `theirs`, or nothing yet."""
        choice = posted.get(self.name)
        return str(choice) if choice in ("mine", "theirs") else ""


def render_clashes(clashes: list[Clash], posted: Mapping[str, Any]) -> SafeString:
    return render_to_string("site/clashes.html", {"clashes": [(clash, clash.choice(posted)) for clash in clashes]})


class EditForm(forms.BaseForm):
    """Carries a fingerprint of each value that it started from. Give it the stored values, when it is posted too."""

    def edit_state(self) -> SafeString:
        """Goes inside the `<form>`: the starting point, and the questions that a clash raises."""
        started = self._started_from or {
            name: _digest(self._stored(name)) for name in self.fields if self._is_tracked(name)
        }
        state = forms.HiddenInput().render(self.add_prefix(STATE_FIELD), json.dumps(started, separators=(",", ":")))
        return state + render_clashes(self.clashes, self.data) if self.clashes else state

    @cached_property
    def clashes(self) -> list[Clash]:
        return list(self._comparison[1].values())

    @cached_property
    def changed_data(self) -> list[str]:
        return [name for name in self.fields if name not in self._left_to_others and self[name]._has_changed()]  # type: ignore[attr-defined]

    def _clean_fields(self) -> None:
        with self._stored_values_standing():
            super()._clean_fields()  # type: ignore[misc]
        if not all(clash.choice(self.data) for clash in self.clashes):
            reason = _("Quelqu’un a modifié la même chose que vous. Rien n’est enregistré : choisissez quoi garder.")
            self.add_error(None, ValidationError(reason, code="clash"))

    @contextmanager
    def _stored_values_standing(self) -> Iterator[None]:
        """Django cleans a disabled field from its initial value, whatever its widget."""
        fields = [self.fields[name] for name in self._left_to_others]
        for field in fields:
            field.disabled = True
        try:
            yield
        finally:
            for field in fields:
                field.disabled = False

    @cached_property
    def _left_to_others(self) -> list[str]:
        untouched, clashes = self._comparison
        return untouched + [name for name, clash in clashes.items() if clash.choice(self.data) == "theirs"]

    @cached_property
    def _comparison(self) -> tuple[list[str], dict[str, Clash]]:
        """Among the fields that someone else has changed: those that this user left alone, and the clashes."""
        untouched, clashes = [], {}
        for name, started in self._started_from.items():
            if not self._is_tracked(name) or _digest(stored := self._stored(name)) == started:
                continue
            field, typed = self[name], self._typed(name)
            if _digest(typed) == started:
                untouched.append(name)
            elif typed != stored:
                mine, theirs = self.shown(name, typed), self.shown(name, stored)
                clashes[name] = Clash(field.html_name, field.label, mine, theirs, stored)
        return untouched, clashes

    @cached_property
    def _started_from(self) -> dict[str, Any]:
        if isinstance(self, forms.BaseModelForm) and self.instance.pk is None:
            return {}  # Nobody else can have changed what does not exist yet.
        try:
            started = json.loads(self.data.get(self.add_prefix(STATE_FIELD), ""))
        except (ValueError, RecursionError):
            return {}
        return {name: mark for name, mark in started.items() if name in self.fields} if type(started) is dict else {}

    def _is_tracked(self, name: str) -> bool:
        field = self.fields[name]
        return not (field.disabled or isinstance(field, forms.FileField) or self[name].widget_type == "password")

    def _stored(self, name: str) -> Any:
        field = self.fields[name]
        return comparable(field, field.prepare_value(self[name].initial))

    def _typed(self, name: str) -> Any:
        return comparable(self.fields[name], self[name].data)

    def shown(self, name: str, value: Any) -> object:
        """A comparable value in a person's words. Override it for a field that reads badly as text."""
        field = self.fields[name]
        if isinstance(value, bool):
            return _("oui") if value else _("non")
        choices: Any = getattr(field, "choices", ())
        pairs: list[tuple[Any, Any]] = list(flatten_choices(choices))
        labels = {str(key): label for key, label in pairs}
        parts = value if isinstance(value, list) else [value]
        return ", ".join(str(labels.get(str(part), part)) for part in parts if part != "")


def comparable(field: forms.Field, value: Any) -> Any:
    """The same plain data for a stored value and for that value as a browser sends it back."""
    if isinstance(field, forms.MultiValueField):
        parts = value if isinstance(value, list) else field.widget.decompress(value)
        return [comparable(inner, part) for inner, part in zip(field.fields, parts, strict=False)]
    if not isinstance(field, forms.ChoiceField):
        # What cannot be read is compared as typed: the form refuses it anyway.
        with suppress(ValidationError, TypeError, AttributeError):
            value = field.to_python(value)
    elif isinstance(value, bool):
        value = str(value)
    return _plain(value)


def _plain(value: Any) -> Any:
    if isinstance(value, Model):
        return str(value.pk)
    if isinstance(value, list | tuple | set | frozenset | QuerySet):
        return sorted(map(_plain, value), key=str) or ""
    if isinstance(value, dict):
        return json.dumps(value, sort_keys=True, default=str, ensure_ascii=False)
    return value if isinstance(value, bool) else "" if value is None else clean_text(str(value)).strip()


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True, default=str).encode()).hexdigest()[:12]
