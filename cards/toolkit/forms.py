"""What the forms of every app share: showing a refusal, and the general fields."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django import forms
from django.db import transaction
from django.db.models import Model
from django.http import HttpRequest, QueryDict

from cards.toolkit.refusals import Refusal
from cards.toolkit.text import clean_line, clean_text, is_blank

# Cleaning composes accents and line breaks, so a text that fits may arrive somewhat longer.
SLACK = 4


def posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


def show_refusal(form: forms.BaseForm, refusal: Refusal, field: str | None = None) -> None:
    form.add_error(field, [fault.message for fault in refusal.faults])


@contextmanager
def refusals_in(form: forms.BaseForm, field: str | None = None) -> Iterator[None]:
    """A service's refusal becomes the form's error, and what was typed stays."""
    try:
        yield
    except Refusal as refusal:
        show_refusal(form, refusal, field)


@contextmanager
def saving(form: forms.BaseForm) -> Iterator[None]:
    """All or nothing."""
    with refusals_in(form), transaction.atomic():
        yield


class TypedField(forms.CharField):
    """What is far past the limit is refused as it came, before any work on it."""

    def to_python(self, value: Any) -> str:
        typed = str(value or "")
        if self.max_length and len(typed) > SLACK * self.max_length:
            return typed
        cleaned = self.tidy(typed)
        return "" if is_blank(cleaned) else cleaned

    def tidy(self, typed: str) -> str:
        raise NotImplementedError


class LineField(TypedField):
    def tidy(self, typed: str) -> str:
        return clean_line(typed)


class ParagraphsField(TypedField):
    def tidy(self, typed: str) -> str:
        return clean_text(typed.strip())


class ByIdMixin:
    """Choices are loaded once and matched as text, so that no typed value reaches the database."""

    def offer(self, items: list[Any], blank: object = None) -> None:
        self.items: dict[str, Model] = {str(item.pk): item for item in items}
        self.choices = [*([("", blank)] if blank else []), *((key, str(item)) for key, item in self.items.items())]


class OneField(ByIdMixin, forms.ChoiceField):  # type: ignore[misc]
    def clean(self, value: Any) -> Any:
        return self.items.get(super().clean(value))


class SeveralField(ByIdMixin, forms.MultipleChoiceField):  # type: ignore[misc]
    widget = forms.CheckboxSelectMultiple({"class": "name-chips"})

    def clean(self, value: Any) -> list[Any]:
        return [self.items[key] for key in dict.fromkeys(super().clean(value))]


def offer(form: forms.BaseForm, name: str, items: Any, blank: object = None) -> None:
    field = form.fields[name]
    assert isinstance(field, ByIdMixin)
    field.offer(list(items), blank)
