"""The commonest tags. Any other is left to Django, and only what it encloses is compiled."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

from django.template import Context, Node, NodeList, defaulttags, library, loader_tags
from django.template.base import FilterExpression, TextNode, Variable, VariableDoesNotExist, VariableNode
from django.templatetags import i18n
from django.utils import translation
from django.utils.safestring import SafeString

from cards.toolkit import csrf
from cards.toolkit.kept_parts import KeptNode, shelf
from config.templating.values import Scope, Value, condition, escaped, expression, shown

Draw = Callable[[Scope, Context], str]
# No template can name this variable. It also tells a scope from the dictionaries that Django's own tags push.
LANGUAGE = "_language"
CSRF_FIELD = f'<input type="hidden" name="csrfmiddlewaretoken" value="{csrf.MARK}">'


def compile_nodes(nodes: NodeList) -> None:
    """From now on, `nodes.render` runs compiled, whoever calls it."""
    draw = vars(nodes)["draw"] = _sequence(nodes)

    def render(context: Context) -> SafeString:
        stack = context.dicts
        if LANGUAGE not in stack[-1]:
            start = next((place for place in range(len(stack) - 1, 0, -1) if LANGUAGE in stack[place]), 0)
            whole: Scope = {}
            for layer in stack[start:]:
                whole.update(layer)
            stack[-1] = whole
        scope, language = stack[-1], translation.get_language()
        outer, scope[LANGUAGE] = scope.get(LANGUAGE, language), language
        try:
            return SafeString(draw(scope, context))
        finally:
            scope[LANGUAGE] = outer

    vars(nodes)["render"] = render


def _sequence(nodes: NodeList) -> Draw:
    # Each step is a tag, with the text that follows it.
    opening, steps = "", list[tuple[Draw, str]]()
    for node in nodes:
        if type(node) is TextNode and steps:
            steps[-1] = steps[-1][0], steps[-1][1] + node.s
        elif type(node) is TextNode:
            opening += node.s
        elif type(node) not in {defaulttags.LoadNode, defaulttags.CommentNode}:
            steps.append((TAGS.get(type(node), _left_to_django)(node), ""))

    def draw(scope: Scope, context: Context) -> str:
        drawn = opening
        for tag, text in steps:
            drawn = f"{drawn}{tag(scope, context)}{text}"
        return drawn

    return draw


def _left_to_django(node: Node) -> Draw:
    for enclosed in vars(node).values():
        if isinstance(enclosed, NodeList):
            compile_nodes(enclosed)
    return lambda _scope, context: node.render(context)


def _variable(node: VariableNode) -> Draw:
    value = expression(node.filter_expression)
    return lambda scope, context: shown(value(scope, context), context)


def _if(node: defaulttags.IfNode) -> Draw:
    branches = [(condition(test) if test else None, _sequence(nodes)) for test, nodes in node.conditions_nodelists]

    def draw(scope: Scope, context: Context) -> str:
        for test, branch in branches:
            try:
                holds = test is None or test(scope, context)
            except VariableDoesNotExist:
                continue
            if holds:
                return branch(scope, context)
        return ""

    return draw


def _for(node: Any) -> Draw:
    values, names = expression(node.sequence, missing=None), node.loopvars
    body, otherwise = _sequence(node.nodelist_loop), _sequence(node.nodelist_empty)

    def draw(outer: Scope, context: Context) -> str:
        items = values(outer, context)
        items = () if items is None else items if hasattr(items, "__len__") else list(items)
        if not (count := len(items)):
            return _within(outer.copy(), context, otherwise)
        loop = {"parentloop": outer.get("forloop", {})}
        scope, drawn = {**outer, "forloop": loop}, []
        for place, item in enumerate(reversed(items) if node.is_reversed else items):
            left = count - place
            loop.update(counter0=place, counter=place + 1, first=not place)
            loop.update(revcounter0=left - 1, revcounter=left, last=left == 1)
            if len(names) == 1:
                scope[names[0]] = item
                drawn.append(_within(scope, context, body))
            else:
                drawn.append(_within(scope | dict(zip(names, item, strict=True)), context, body))
        return "".join(drawn)

    return draw


def _with(node: defaulttags.WithNode) -> Draw:
    inner, body = _inner_scope(node.extra_context), _sequence(node.nodelist)
    return lambda scope, context: _within(inner(scope, context), context, body)


def _include(node: loader_tags.IncludeNode) -> Draw:
    if node.isolated_context:
        return _left_to_django(node)
    named, inner = expression(node.template), _inner_scope(node.extra_context)
    found: dict[str, Draw] = {}

    def draw(scope: Scope, context: Context) -> str:
        name = named(scope, context)
        if not isinstance(name, str) or not name or name[0] == ".":
            return node.render(context)
        if name not in found:
            assert context.template
            nodes = context.template.engine.get_template(name).nodelist
            found[name] = vars(nodes).get("draw") or (lambda _scope, context: nodes.render(context))
        # An included template has blocks and cycles of its own.
        (states := context.render_context.dicts).append({})
        try:
            return _within(inner(scope, context), context, found[name])
        finally:
            states.pop()

    return draw


def _simple_tag(node: Any) -> Draw:
    body = _sequence(node.nodelist) if isinstance(node, library.SimpleBlockNode) else None
    arguments = [expression(argument) for argument in node.args]
    named = [(name, expression(argument)) for name, argument in node.kwargs.items()]

    def draw(scope: Scope, context: Context) -> str:
        given = [argument(scope, context) for argument in arguments]
        options = {name: argument(scope, context) for name, argument in named}
        if body:
            given.insert(0, SafeString(body(scope, context)))
        result = node.func(context, *given, **options) if node.takes_context else node.func(*given, **options)
        if node.target_var is not None:
            scope[node.target_var] = result
            return ""
        return result if type(result) is SafeString or not context.autoescape else escaped(result)

    return draw


def _csrf_token(node: defaulttags.CsrfTokenNode) -> Draw:
    def draw(scope: Scope, context: Context) -> str:
        return CSRF_FIELD if scope.get("csrf_token") is csrf.MARK else node.render(context)

    return draw


def _kept(node: KeptNode) -> Draw:
    keys, body = [expression(key) for key in node.keys], _sequence(node.nodelist)

    def draw(scope: Scope, context: Context) -> str:
        key = (node, scope[LANGUAGE], *[str(key(scope, context)) for key in keys])
        return shelf.fetch(key, lambda: body(scope, context))

    return draw


def _translate(node: i18n.TranslateNode) -> Draw:
    message = node.filter_expression
    is_fixed = isinstance(message.var, Variable) and message.var.lookups is None and not message.filters
    if not is_fixed or node.asvar or (node.message_context and node.message_context.is_var):
        return _left_to_django(node)
    said: dict[tuple[str, bool], str] = {}

    def draw(scope: Scope, context: Context) -> str:
        if (key := (scope[LANGUAGE], context.autoescape)) not in said:
            said[key] = node.render(context)
        return said[key]

    return draw


def _translate_block(node: Any) -> Draw:
    if node.message_context:
        return _left_to_django(node)
    singular, names = node.render_token_list(node.singular)
    plural, more_names = node.render_token_list(node.plural or ())
    inner, counter = _inner_scope(node.extra_context), node.plural and expression(node.counter)
    translated = cache(lambda _language: translation.gettext(singular))

    def draw(outer: Scope, context: Context) -> str:
        scope = inner(outer, context)
        if not counter:
            message = translated(scope[LANGUAGE])
        elif isinstance(count := counter(scope, context), int):
            scope[node.countervar], message = count, translation.ngettext(singular, plural, count)
        else:
            return str(node.render(context))
        try:
            sentence: str = message % {name: shown(scope.get(name, ""), context) for name in (*names, *more_names)}
        except (KeyError, ValueError):
            return str(node.render(context))
        if not node.asvar:
            return sentence
        outer[node.asvar] = SafeString(sentence)
        return ""

    return draw


def _inner_scope(added: Mapping[str, FilterExpression]) -> Value:
    values = [(name, expression(written)) for name, written in added.items()]

    def inner(outer: Scope, context: Context) -> Scope:
        scope = outer.copy()
        for name, value in values:
            scope[name] = value(outer, context)
        return scope

    return inner


def _within(scope: Scope, context: Context, draw: Draw) -> str:
    context.dicts.append(scope)
    try:
        return draw(scope, context)
    finally:
        context.dicts.pop()


TAGS: dict[type, Callable[[Any], Draw]] = {
    VariableNode: _variable,
    defaulttags.IfNode: _if,
    defaulttags.ForNode: _for,
    defaulttags.WithNode: _with,
    loader_tags.IncludeNode: _include,
    library.SimpleNode: _simple_tag,
    library.SimpleBlockNode: _simple_tag,
    defaulttags.CsrfTokenNode: _csrf_token,
    KeptNode: _kept,
    i18n.TranslateNode: _translate,
    i18n.BlockTranslateNode: _translate_block,
}
