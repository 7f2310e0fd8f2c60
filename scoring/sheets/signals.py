from django.dispatch import Signal

sheet_changed = Signal()
"""Sent inside the transaction with `sheet`, `change` and `by`, who is None when the site itself acts.

`change` is "completed" when the last column is entered, "corrected" when a complete sheet changes, "reopened" when
it gains an empty column, and "deleted" just before it goes.
"""

columns_named = Signal()
"""Sent before `sheet_changed`, with `sheet` and the `entries` that are new or renamed. A receiver may refuse."""
