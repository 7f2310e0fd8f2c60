"""Draws every template a second time, by Django's own rendering, which must give the same bytes."""

import re
from contextlib import contextmanager
from copy import copy
from difflib import unified_diff

import pytest
from django.template import Engine, Template

# Drawn afresh each time.
RANDOM = re.compile(r'name="(?:submission|edit_state|csrfmiddlewaretoken)" value="[^"]*"')


def plain_engine(like):
    """With `debug`, nothing is compiled."""
    settings = {name: getattr(like, name) for name in ("dirs", "context_processors", "loaders", "libraries")}
    return Engine(
        debug=True, builtins=[name for name in like.builtins if name not in like.default_builtins], **settings
    )


@contextmanager
def compared_with_django():
    """Yields the differences by template name; an empty one means that it was compared."""
    ours, render, differences = Engine.get_default(), Template.render, {}
    plain = plain_engine(ours)

    def render_twice(template, context):
        if template.engine is not ours or context.template or not template.name:
            return render(template, context)
        twin = copy(context)
        twin.dicts = [dict(layer) for layer in context.dicts]
        drawn, expected = render(template, context), render(plain.get_template(template.name), twin)
        lines = [RANDOM.sub("", page).split("\n") for page in (expected, drawn)]
        differences[template.name] = differences.get(template.name) or "\n".join(unified_diff(*lines, n=0))
        return drawn

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Template, "render", render_twice)
        yield differences
