from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from games.livre_dor.search.words import Query
from games.livre_dor.services.moderating import standing_of
from games.livre_dor.typography import lay_out, polish

register = template.Library()
register.filter(standing_of)
DROP_CAP_FROM = 220
MAXIM_UNDER = 130


class Worded(str):
    language = "fr"


@register.filter
def in_language(text: object, language: str) -> Worded:
    """The filters below set words as French, unless they have a `language` as these do, or an entry."""
    worded = Worded(text)
    worded.language = language
    return worded


@register.filter
def polished(text: object) -> str:
    return polish(str(text), _language(text))


@register.filter
def marked(line: object, query: Query | None = None) -> SafeString:
    """One line, polished, with the words that a search found highlighted."""
    return _highlight(polished(line), query)


@register.filter
def written(body: str, query: Query | None = None) -> SafeString:
    """A whole text, as stanzas of lines. Valid as XHTML too."""
    layout = lay_out(body, _language(body))
    stanzas = (
        format_html_join("\n", '<span class="line">{}</span>', ([_highlight(line, query)] for line in stanza))
        for stanza in layout.stanzas
    )
    if layout.is_verse:
        shape = "verse"
    elif len(body) < MAXIM_UNDER:
        shape = "maxim"
    else:
        opens_well = body[:1].isalpha() and len(layout.stanzas[0][0]) >= DROP_CAP_FROM
        shape = "paragraphs drop-cap" if opens_well else "paragraphs"
    content = format_html_join("\n", '<p class="stanza">{}</p>', ([stanza] for stanza in stanzas))
    return format_html('<div class="set-text {}" lang="{}">{}</div>', shape, _language(body), content)


def _language(words: object) -> str:
    return getattr(words, "language", "") or "fr"


def _highlight(line: str, query: Query | None) -> SafeString:
    pieces = (query or Query()).pieces(line)
    return format_html_join("", "{}", ([format_html("<mark>{}</mark>", p) if hit else p] for p, hit in pieces))
