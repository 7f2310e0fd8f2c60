from games.writing.models import LONGEST_TEXT, Round, Text

__all__ = ["LONGEST_TEXT", "Round", "Text"]
