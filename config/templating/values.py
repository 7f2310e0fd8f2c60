"""What stands inside a tag: variables, filters and conditions."""

import datetime
import operator
from collections.abc import Callable
from decimal import Decimal
from html import escape
from inspect import signature
from typing import Any

from django.template import Context
from django.template.base import FilterExpression, Variable, VariableDoesNotExist, render_value_in_context
from django.template.defaulttags import TemplateLiteral
from django.utils.html import conditional_escape
from django.utils.safestring import SafeData, SafeString, mark_safe
from django.utils.timezone import template_localtime  # type: ignore[attr-defined]

Scope = dict[str, Any]
"""Every variable in sight, where Django would search a stack of dictionaries."""
Value = Callable[[Scope, Context], Any]

MISSING = object()
LOCALISED = (int, float, Decimal, datetime.date, datetime.time)
COMPARISONS: dict[str, Callable[[Any, Any], Any]] = {
    "in": lambda item, among: item in among,
    "not in": lambda item, among: item not in among,
    "is": operator.is_,
    "is not": operator.is_not,
    "==": operator.eq,
    "!=": operator.ne,
    ">": operator.gt,
    ">=": operator.ge,
    "<": operator.lt,
    "<=": operator.le,
}
_takes_items: dict[type, bool] = {}


def shown(value: Any, context: Context) -> str:
    kind = type(value)
    if kind is SafeString:
        return value  # type: ignore[no-any-return]
    if kind is int:
        return str(value)
    if context.autoescape:
        if kind is str:
            return escape(value)
        if not isinstance(value, LOCALISED):
            return escaped(value if isinstance(value, str) else str(value))
    return render_value_in_context(value, context)


def escaped(value: Any) -> str:
    return escape(value) if type(value) is str else conditional_escape(value)


def expression(written: FilterExpression, missing: Any = "") -> Value:
    """`missing` stands for a variable that does not exist."""
    if not isinstance(start := written.var, Variable):
        value = _constant(start)
    elif start.lookups is None or start.translate:
        value = _resolved_by_django(start)
    else:
        value = _variable(start.lookups, missing)
    for function, arguments in written.filters:
        value = _filtered(value, function, [_argument(*argument) for argument in arguments])
    return value


def condition(written: Any) -> Value:
    if isinstance(written, TemplateLiteral):
        return expression(written.value, missing=None)  # type: ignore[arg-type]
    first, second = condition(written.first), written.second and condition(written.second)
    compare, word = COMPARISONS.get(written.id), written.id

    def holds(scope: Scope, context: Context) -> Any:
        try:
            if compare:
                return compare(first(scope, context), second(scope, context))
            if word == "not":
                return not first(scope, context)
            if word == "and":
                return first(scope, context) and second(scope, context)
            return first(scope, context) or second(scope, context)
        except Exception:
            return False

    return holds


def _constant(value: Any) -> Value:
    return lambda _scope, _context: value


def _resolved_by_django(variable: Variable) -> Value:
    return lambda _scope, context: variable.resolve(context)


def _argument(is_variable: bool, written: Any) -> Value:
    if not is_variable:
        return _constant(mark_safe(written))
    if written.lookups is None or written.translate:
        return _resolved_by_django(written)
    look_up = _variable(written.lookups, MISSING)

    def required(scope: Scope, context: Context) -> Any:
        if (value := look_up(scope, context)) is MISSING:
            raise VariableDoesNotExist("Failed lookup for [%s]", (written.var,))
        return value

    return required


def _filtered(source: Value, function: Any, arguments: list[Value]) -> Value:
    wants_local_time = getattr(function, "expects_localtime", False)
    wants_autoescape = getattr(function, "needs_autoescape", False)
    keeps_safety = getattr(function, "is_safe", False)

    def filtered(scope: Scope, context: Context) -> Any:
        value = source(scope, context)
        given = [argument(scope, context) for argument in arguments] if arguments else ()
        if wants_local_time:
            value = template_localtime(value, context.use_tz)
        result = function(value, *given, autoescape=context.autoescape) if wants_autoescape else function(value, *given)
        return mark_safe(result) if keeps_safety and isinstance(value, SafeData) else result

    return filtered


def _variable(lookups: tuple[str, ...], missing: Any) -> Value:
    name, *parts = lookups

    def look_up(scope: Scope, _context: Context) -> Any:
        value = scope.get(name, MISSING)
        try:
            if callable(value):
                value = _called(value)
            for part in parts:
                if value is MISSING:
                    break
                kind = type(value)
                found = MISSING if _takes_items.get(kind, True) else getattr(value, part, MISSING)
                value = _part_of(value, part) if found is MISSING else found
                if callable(value):
                    value = _called(value)
        except Exception as error:
            if getattr(error, "silent_variable_failure", False):
                return ""
            raise
        return missing if value is MISSING else value

    return look_up


def _part_of(value: Any, part: str) -> Any:
    """An item, or else an attribute, or else the item at that number."""
    kind = type(value)
    if kind not in _takes_items and not isinstance(value, type):
        _takes_items[kind] = hasattr(kind, "__getitem__")
    if hasattr(kind, "__getitem__") and not (kind in {tuple, list} or (kind is dict and part not in value)):
        try:
            return value[part]
        except (TypeError, AttributeError, KeyError, ValueError, IndexError):
            pass
    try:
        return getattr(value, part)
    except (TypeError, AttributeError):
        # A property that failed is a fault, not a missing value.
        if value is not None and not part.isdecimal() and part in dir(value):
            raise
    try:
        return value[int(part)] if part.isdecimal() else MISSING
    except (IndexError, ValueError, KeyError, TypeError):
        return MISSING


def _called(function: Any) -> Any:
    if getattr(function, "do_not_call_in_templates", False):
        return function
    if getattr(function, "alters_data", False):
        return ""
    try:
        return function()
    except TypeError:
        try:
            signature(function).bind()
        except (TypeError, ValueError):
            return ""
        raise
