from django.dispatch import Signal

sheet_changed = Signal()
"""Sent inside the transaction with `sheet` and `change`.

`change` is "completed" when the last column is entered, "corrected" when a complete sheet changes, "reopened" when
it gains an empty column, and "deleted" just before it goes.
"""
