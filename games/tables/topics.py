"""What the news of tables is called."""

from typing import Any

from cards.toolkit import news


def of_table(pk: int) -> str:
    return f"table:{pk}"


def of_reactions(pk: int) -> str:
    return f"reactions:{pk}"


def of_guest(pk: int) -> str:
    return f"guest:{pk}"


def announce_new_seat(*, action: str, instance: Any, reverse: bool, pk_set: set[int], **signal: Any) -> None:
    """A browser has been given a seat, at a table that its lists are not yet waiting on."""
    if action == "post_add":
        for pk in [instance.pk] if reverse else pk_set:
            news.publish(of_guest(pk))
