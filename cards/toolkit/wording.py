from django.utils.translation import gettext as _


def labelled(label: object, text: object) -> str:
    """A field and its fault, with the colon spaced as the language wants."""
    return _("%(label)s : %(text)s") % {"label": label, "text": text}
