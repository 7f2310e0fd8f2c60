"""A compiled template gives what Django's own rendering gives, whatever is written in it."""

import datetime
import re
from decimal import Decimal
from typing import NamedTuple

import pytest
from django.core.exceptions import ObjectDoesNotExist
from django.db.models import TextChoices
from django.template import Context, Engine
from django.utils import translation
from django.utils.safestring import mark_safe
from django.utils.translation import gettext_lazy
from hypothesis import given, settings
from hypothesis import strategies as st

from config.templating.tags import compile_nodes
from tests.templating import plain_engine


class Shade(TextChoices):
    DARK = "<dark>", "Sombre & co"


class Pair(NamedTuple):
    left: str
    right: int


class Thing:
    name, nothing = "<b>Zoé</b>", None

    def __str__(self):
        return "a <thing>"

    def greet(self):
        return {"word": "l'<hello>", "items": "shadowed"}

    def needs(self, argument):
        raise AssertionError

    def erase(self):
        raise AssertionError

    erase.alters_data = True

    @property
    def gone(self):
        raise ObjectDoesNotExist

    @property
    def broken(self):
        return self.misspelt


def variables():
    return {
        "text": '<i>l\'été & "co"</i>',
        "safe": mark_safe("<br>"),
        "lazy": gettext_lazy("Pause"),
        "count": 12345,
        "one": 1,
        "ratio": 1.5,
        "price": Decimal("2.50"),
        "day": datetime.date(2026, 3, 1),
        "moment": datetime.datetime(2026, 3, 1, 23, 30, tzinfo=datetime.UTC),
        "flag": False,
        "empty": [],
        "words": ["<a>", "b", ""],
        "pairs": [Pair("x", 1), ("<y>", 2)],
        "table": {"key": "<v>", 0: "zero"},
        "stream": lambda: (number for number in range(2)),
        "thing": Thing(),
        "Shade": Shade,
        "shade": Shade.DARK,
        "part": "part.html",
    }


PATHS = """
    absent absent.more item other thing.name thing.nothing.more thing.absent thing.greet.word thing.greet.items
    thing.needs thing.erase thing.gone.more thing.broken words.0 words.9 words.absent pairs.0.left pairs.1.0
    table.key table.0 table.items table.absent text.upper text.0 Shade.DARK shade.label None True
    forloop.counter forloop.counter0 forloop.revcounter forloop.revcounter0 forloop.first forloop.last
    forloop.parentloop.counter
"""
NAMES = [*(name for name in variables() if name != "stream"), *PATHS.split()]
FILTERS = "upper safe escape length default:text default:absent default:'<d>' add:one join:text date:'H:i' yesno first"
# Each word in capitals stands for one of its lines.
GRAMMAR = {
    "NAME": [*NAMES, "0", "2.5", '"<q>"'],
    "FILTER": FILTERS.split(),
    "VALUE": ["NAME", "NAME", "NAME", "NAME|FILTER", "NAME|FILTER|FILTER", '_("Pause")'],
    "WORD": ["and", "or", "==", "!=", "<", ">=", "in", "not in", "is", "is not"],
    "TEST": ["VALUE", "not VALUE", "VALUE WORD VALUE", "VALUE WORD VALUE or not VALUE"],
    "SERIES": ["words", "words reversed", "empty", "absent", "stream", "table", "text|slice:':2'"],
    "LEAF": [
        "{{ VALUE }}",
        "{{ forloop.parentloop.counter }}{{ item }}{{ other }}{{ forloop.revcounter0 }}{{ forloop.last }}",
        " text\n{# note #}{% csrf_token %}",
        '{% translate "Pause" %}',
        "{% cycle 'a' 'b' %}",
        "{% firstof VALUE VALUE as other %}",
        "{% sprite_address as other %}",
        "{% include 'part.html' with item=VALUE %}",
        "{% include 'part.html' with item=VALUE only %}",
        "{% include part %}{% include 'child.html' %}",
        "{% blocktranslate with name=VALUE die=item %}{{ name }} fait {{ die }} !{% endblocktranslate %}",
        "{% blocktranslate with name=VALUE asvar other %}{{ name }} l’emporte{% endblocktranslate %}",
        "{% blocktranslate count count=NUMBER %}{{ count }} voix{% plural %}{{ count }} voix{% endblocktranslate %}",
    ],
    "NUMBER": ["one", "count", "text"],
    "BLOCK": [
        "{% if TEST %}BODY{% elif TEST %}BODY{% else %}BODY{% endif %}",
        "{% for item in SERIES %}BODY{% empty %}BODY{% endfor %}",
        "{% for item, other in pairs %}BODY{% endfor %}",
        "{% for item, other in SERIES %}BODY{% endfor %}",
        "{% with item=VALUE other=item %}BODY{% endwith %}",
        "{% autoescape off %}BODY{% endautoescape %}",
        "{% language 'en' %}BODY{% endlanguage %}",
        "{% localize off %}BODY{% endlocalize %}",
        "{% ifchanged %}BODY{% endifchanged %}",
        "{% kept VALUE %}BODY{% endkept %}",
        "{% region 'name' %}BODY{% endregion %}",
    ],
    "BODY": ["LEAF", "LEAF BLOCK", "BLOCK LEAF", "LEAF LEAF"],
}
SYMBOL = re.compile("|".join(GRAMMAR))


@st.composite
def sources(draw):
    def spelt(line, depth):
        def choose(symbol):
            lines = ["LEAF"] if depth > 5 and symbol[0] == "BODY" else GRAMMAR[symbol[0]]
            return spelt(draw(st.sampled_from(lines)), depth + 1)

        return SYMBOL.sub(choose, line)

    return spelt("BLOCK LEAF", 0)


OTHERS = {
    "part.html": "[{{ item }} {% translate 'Pause' %} {% cycle 1 2 %}{% firstof text as other %}]",
    "parent.html": "{% for item in words %}{% block body %}({{ item }}){% endblock %}{% endfor %}",
    "child.html": "{% extends 'parent.html' %}{% block body %}{{ block.super }}{{ other }}{% endblock %}",
}


@pytest.fixture(scope="module")
def engines():
    plain, compiling = plain_engine(Engine.get_default()), plain_engine(Engine.get_default())
    compiling.debug = False
    for engine in (plain, compiling):
        engine.loaders = [("config.templating.loader.Loader", [("django.template.loaders.locmem.Loader", OTHERS)])]
    assert "render" in vars(compiling.get_template("part.html").nodelist)
    assert "render" not in vars(plain.get_template("part.html").nodelist)
    return plain, compiling


def outcome(template, language):
    try:
        with translation.override(language):
            return template.render(Context(variables()))
    except Exception as error:
        return ValueError if isinstance(error, TypeError) else type(error)


@settings(max_examples=400)
@given(sources())
def test_any_template_gives_the_same_bytes_or_the_same_error(engines, source):
    plain, compiled = (engine.from_string(f"{{% load l10n tables %}}{source}{{{{ other }}}}") for engine in engines)
    compile_nodes(compiled.nodelist)
    for language in ("fr", "en"):
        assert outcome(compiled, language) == outcome(plain, language)


@pytest.mark.parametrize("path", NAMES)
def test_each_kind_of_lookup_gives_the_same(engines, path):
    plain, compiled = (
        engine.from_string(f"{{{{ {path} }}}} {{% if {path} is None %}}!{{% endif %}}") for engine in engines
    )
    compile_nodes(compiled.nodelist)
    assert outcome(compiled, "fr") == outcome(plain, "fr")
