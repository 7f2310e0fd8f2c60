"""The one page that asks before an act that is hard to undo."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

NOT_SENT_AGAIN = {"ask", "question", "csrfmiddlewaretoken"}


@dataclass(frozen=True)
class Question:
    title: str
    consequences: Sequence[str]
    action: str
    about: Sequence[object] = ()
    """The things at stake, as a list."""
    warnings: Sequence[str] = ()

    def __str__(self) -> str:
        """For `data-confirm`."""
        return " ".join([self.title, *self.consequences])


def must_ask(request: HttpRequest) -> bool:
    """A page's form sends `ask` when its user has yet to confirm. A script's post has nobody to ask."""
    return "ask" in request.POST


def ask(
    request: HttpRequest,
    question: Question,
    *,
    back: str,
    options: BaseForm | None = None,
    adding: Mapping[str, str] | None = None,
) -> HttpResponse:
    """Once its user agrees, the page posts the same fields to the same address, with `options` and `adding`."""
    fields = dict(request.POST.lists()) | {name: [value] for name, value in (adding or {}).items()}
    sent = [(name, value) for name, values in fields.items() if name not in NOT_SENT_AGAIN for value in values]
    return render(request, "site/confirm.html", {"question": question, "sent": sent, "back": back, "options": options})
