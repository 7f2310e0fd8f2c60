from django.utils.translation import gettext as _


def labelled(label: object, text: object) -> str:
    """A field and its fault, with the colon spaced as the language wants."""
    return _("%(label)s : %(text)s") % {"label": label, "text": text}


class Quoting(str):
    """A sentence in the page's language which quotes words that may be in another. `french_spacing` marks them."""

    quotes: tuple[str, ...] = ()
    quotes_language = ""


def quoting(sentence: str, language: str, *quotes: str) -> Quoting:
    marked = Quoting(sentence)
    marked.quotes, marked.quotes_language = tuple(filter(None, quotes)), language
    return marked
